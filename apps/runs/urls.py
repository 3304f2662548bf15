from django.urls import path

from apps.runs.views import accepting, calls, differences, quarantine, results, runs, start, triage

urlpatterns = [
    path("activity/", runs.activity, name="activity"),
    path("agents/<int:agent_id>/runs/", runs.run_list, name="runs"),
    path("agents/<int:agent_id>/runs/delete/", runs.delete_dialog, name="runs-delete"),
    path("agents/<int:agent_id>/runs/new/", start.run_dialog, name="run-start"),
    path("agents/<int:agent_id>/runs/<int:run_id>/", runs.run_page, name="run"),
    path("agents/<int:agent_id>/runs/<int:run_id>/cancel/", runs.cancel, name="run-cancel"),
    path("agents/<int:agent_id>/runs/<int:run_id>/resume/", runs.resume, name="run-resume"),
    path("agents/<int:agent_id>/runs/<int:run_id>/retry-errors/", runs.retry_errors, name="run-retry-errors"),
    path("agents/<int:agent_id>/runs/<int:run_id>/again/", start.repeat_dialog, {"which": "all"}, name="run-again"),
    path(
        "agents/<int:agent_id>/runs/<int:run_id>/failed/", start.repeat_dialog, {"which": "failed"}, name="run-failed"
    ),
    path("agents/<int:agent_id>/runs/<int:run_id>/baseline/", triage.pin_baseline, name="run-baseline"),
    path("agents/<int:agent_id>/runs/<int:run_id>/keep/", triage.keep, name="run-keep"),
    path("agents/<int:agent_id>/runs/<int:run_id>/judge-again/", triage.judge_again_dialog, name="run-judge-again"),
    path("agents/<int:agent_id>/cases/<int:case_id>/note/", triage.note_dialog, name="case-note"),
    path("agents/<int:agent_id>/cases/quarantine/", quarantine.quarantine_dialog, name="cases-quarantine"),
    path("agents/<int:agent_id>/cases/release/", quarantine.release_dialog, name="cases-release"),
    path("agents/<int:agent_id>/runs/<int:run_id>/accept/", accepting.accept_dialog, name="run-accept"),
    path(
        "agents/<int:agent_id>/runs/<int:run_id>/differences/", differences.differences_dialog, name="run-differences"
    ),
    path("results/<int:result_id>/turns/<int:number>/raw/", results.raw_dialog, name="turn-raw"),
    path("results/<int:result_id>/recording.wav", calls.call_recording, name="result-recording"),
    path("results/<int:result_id>/turns/<int:number>/<int:part>.wav", calls.turn_recording, name="turn-recording"),
    path("results/<int:result_id>/again/", start.repeat_result_dialog, name="result-again"),
    path("results/<int:result_id>/golden/", accepting.golden_dialog, name="result-to-golden"),
    path("results/<int:result_id>/review/", triage.review_dialog, name="result-review"),
    path("results/<int:result_id>/", results.result_page, name="result"),
]
