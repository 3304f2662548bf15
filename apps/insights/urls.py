from django.urls import path

from apps.insights.views import calibration, compare, helper, improvements, issues, release, review, trends

urlpatterns = [
    path("agents/<int:agent_id>/trends/", trends.trends_page, name="trends"),
    path("agents/<int:agent_id>/compare/", compare.compare_page, name="compare"),
    path("agents/<int:agent_id>/coverage/", trends.coverage_page, name="coverage"),
    path("agents/<int:agent_id>/review/", review.review_queue, name="review"),
    path("agents/<int:agent_id>/review/<int:result_id>/", review.blind_review, name="review-blind"),
    path("agents/<int:agent_id>/judges/", review.judges_page, name="judges"),
    path("agents/<int:agent_id>/judges/trial/", review.judge_trial, name="judge-trial"),
    path("agents/<int:agent_id>/calibrate/", calibration.start_dialog, name="calibrate"),
    path("runs/<int:run_id>/calibration/", calibration.calibration_page, name="calibration"),
    path("runs/<int:run_id>/calibration/apply/", calibration.apply, name="calibration-apply"),
    path("results/<int:after_id>/beside/<int:before_id>/", compare.transcripts_page, name="transcripts"),
    path("runs/<int:run_id>/issues/", issues.find_issues, name="find-issues"),
    path("runs/<int:run_id>/issues/<int:number>/", issues.examples_part, name="loss-examples"),
    path("runs/<int:run_id>/loss_report.json", issues.download, name="loss-report"),
    path("runs/<int:run_id>/report/", release.report_page, name="release-report"),
    path("runs/<int:run_id>/helper/", helper.helper_page, name="helper"),
    path("runs/<int:run_id>/helper/reruns/<int:rerun_id>/", helper.rerun_part, name="helper-rerun"),
    path("runs/<int:run_id>/improve/", improvements.improve_dialog, name="improve"),
    path("improvements/<int:improvement_id>/", improvements.improvement_page, name="improvement"),
    path("improvements/<int:improvement_id>/stop/", improvements.stop, name="improvement-stop"),
]
