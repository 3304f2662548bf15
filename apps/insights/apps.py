from typing import Any

from django.apps import AppConfig


class InsightsConfig(AppConfig):
    name = "apps.insights"

    def ready(self) -> None:
        from apps.runs.signals import result_reviewed, run_ended

        run_ended.connect(_after_run)
        result_reviewed.connect(_after_review)


def _after_run(run_id: int, **_: Any) -> None:
    """The modules that do the work are slow to load, so only a run that needs them does."""
    from apps.insights.models import Calibration, Round
    from apps.runs.models import Run, RunReport

    run = Run.objects.only("agent", "name", "choices", "started_by").get(pk=run_id)
    if run.choices.find_issues or RunReport.objects.filter(run=run).exists():
        from apps.insights.reports import report_queue

        report_queue(run)
    if calibration := Calibration.objects.filter(run=run).first():
        from apps.insights.calibrating import analysis_queue

        analysis_queue(calibration)
    if ended := Round.objects.filter(run=run).first():
        from apps.insights.improving import step_queue

        step_queue(ended)


def _after_review(run_id: int, **_: Any) -> None:
    from apps.runs.models import RunReport

    if stored := RunReport.objects.filter(run=run_id).select_related("run").defer("document").first():
        from apps.insights.reports import report_queue

        report_queue(stored.run, regroup=True)
