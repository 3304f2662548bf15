"""A run's results are all by the judge that it names, also after an upgrade has changed the built-in one."""

from apps.core.database import writing
from apps.core.errors import RefusedError
from apps.runs.models import Run, State
from evalconsole.engine.judges import judge_name


def judge_is_gone(run: Run) -> bool:
    """Some of its verdicts are by a version that can give no more."""
    if run.setup.judge or run.judge_name == judge_name(None):
        return False
    return run.results.filter(judged_state__in=[State.PASS, State.FAIL]).exists()


def run_adopt_judge(run: Run) -> None:
    """Call this before more of a run is judged. One that has no verdict yet takes the present version's name."""
    present = judge_name(None)
    if judge_is_gone(run):
        raise RefusedError(
            f"{run} was judged by “{run.judge_name}”, which “{present}” has replaced, and one run cannot mix the two. "
            f"{'Cancel it, then use' if run.open else 'Use'} “Judge again” to score its conversations anew, "
            "or “Run again”."
        )
    if not run.setup.judge and run.judge_name != present:
        run.judge_name = present
        with writing():
            Run.objects.filter(pk=run.pk).update(judge_name=present)
