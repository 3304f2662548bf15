"""Judging a run's stored conversations again, as a new run, so that both sets of scores are kept."""

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.model_connections.roles import model_chosen
from apps.core.database import batches
from apps.core.errors import RefusedError
from apps.core.wake import wake_on_commit
from apps.runs.keys import without_keys
from apps.runs.models import DECIDED, Result, Run, RunCase
from apps.runs.services.runs import WORK_TASK
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.judges import judge_name
from evalconsole.engine.schema.settings import Settings

SUFFIX = ", judged again"
CARRIED = ["case_id", "repeat", "persona", "persona_name", "outline", "broken_off", "goals_completed", "goals_total"]
CARRIED += ["is_quarantined", "row"]


def run_judge_again(*, run: Run, settings: Settings, user: User) -> Run:
    """`settings` gives the judge and the thresholds. The agent is not called."""
    setup = run.setup.model_copy(update={"settings": settings, "judge": model_chosen(settings.models.judge)})
    setup.agent = setup.agent.tested_as(run.agent.draft)
    with audited("Judged a run again", run):
        run.refresh_from_db()
        if run.open:
            raise RefusedError(f"{run} has not ended yet.")
        held = run.results.filter(state__in=DECIDED).exclude(outline=None)
        case_ids = list(held.order_by("run_case").values_list("run_case", flat=True).distinct())
        if not case_ids:
            raise RefusedError(f"{run} has no conversations to judge.")
        again = Run.objects.create(
            agent=run.agent,
            judged_from=run,
            name=str(run).removesuffix(SUFFIX)[: MAX_NAME_LENGTH - len(SUFFIX)] + SUFFIX,
            build_label=run.build_label,
            version_name=run.version_name,
            environment_name=run.environment_name,
            choices=run.choices,
            gate_baseline=run.gate_baseline,
            setup=without_keys(setup),
            is_audio=run.is_audio,
            is_imported=run.is_imported,
            judge_name=judge_name(setup.judge),
            repeats=run.repeats,
            concurrency=run.concurrency,
            started_by=user,
            started_by_name=user.get_username(),
        )
        for batch in batches(case_ids):
            copies = RunCase.objects.in_bulk(batch)
            for copy in copies.values():
                copy.pk, copy.run = None, again
            RunCase.objects.bulk_create(copies.values())
            Result.objects.bulk_create(
                Result(
                    run=again,
                    run_started_at=again.created_at,
                    run_case=copies[result.run_case_id],
                    source=result,
                    **{name: getattr(result, name) for name in CARRIED},
                )
                for result in held.filter(run_case__in=batch).defer(None).order_by("pk")
            )
        wake_on_commit(WORK_TASK)
    return again
