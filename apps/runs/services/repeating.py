from django.db.models import QuerySet

from apps.cases.models import TestCase
from apps.core.errors import RefusedError
from apps.runs.choices import RunChoices
from apps.runs.models import Run, State


def repetition_of(run: Run, *, only_failed: bool) -> tuple[QuerySet[TestCase], RunChoices]:
    """The cases and choices that run it again, with the same random personas."""
    results = run.results.filter(state=State.FAIL) if only_failed else run.results.all()
    if only_failed and not results.exists():
        raise RefusedError(f"Nothing failed in {run}.")
    cases = run.agent.cases.filter(pk__in=results.values("case"))
    if not cases.exists():
        raise RefusedError("Those test cases have been deleted.")
    renewed = {"name": "", "build_label": "", "replay": run.setup.settings.goldens.replay}
    return cases, run.choices.model_copy(update=renewed)
