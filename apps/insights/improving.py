"""*Improve*: propose, run and compare on candidate versions. Neither the draft nor a test case is ever changed."""

import random
from dataclasses import dataclass

from django.db.models import Count, F, QuerySet

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.model_connections.roles import consult
from apps.agents.services import AGENTS_LOCK, version_create
from apps.cases.services import free_name
from apps.core.database import storable, writing
from apps.core.errors import RefusedError
from apps.core.jobs import job_finish, job_start
from apps.core.models import Job
from apps.insights.helping import draft_kept, only_the_starter, required_helper, run_like, version_names
from apps.insights.models import Improvement, Round
from apps.insights.reports import failures_among
from apps.runs.models import Result, Run, RunState, State
from apps.runs.services.runs import run_cancel
from apps.runs.summaries import tally_of
from evalconsole.engine.analysis.issues.advice import next_change
from evalconsole.engine.analysis.issues.briefing import is_editable
from evalconsole.engine.analysis.issues.edits import edited
from evalconsole.engine.analysis.issues.grouping import groups_of
from evalconsole.engine.analysis.statistics import Tally
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.usage import Spending, metering

USUAL_ROUNDS, MOST_ROUNDS = 3, 20
USUAL_TOKENS, MOST_TOKENS = 2_000_000, 10**12
ONE_HELD_OUT_IN = 3


@dataclass(frozen=True)
class Score:
    seen: Tally  # of the cases that the proposer is shown
    held_out: Tally


def improvement_start(*, run: Run, most_rounds: int, most_tokens: int, user: User) -> Improvement:
    only_the_starter(run, user)
    required_helper(run)
    if not is_editable(run.agent.draft):
        raise RefusedError("Improve needs a hosted agent, whose instructions the console can change and run.")
    if run.state != RunState.COMPLETED:
        raise RefusedError("Improve starts from a completed run.")
    with audited("Started an improvement", run, lock=AGENTS_LOCK):
        if going := run.improvements.filter(ending="").first():
            raise RefusedError(f"{going} is still going on.")
        improvement = run.improvements.create(most_rounds=most_rounds, most_tokens=most_tokens, held_out=_held_out(run))
        version = draft_kept(run, f"{improvement}, start", user)
        improvement.rounds.create(number=0, version=version, run=run_like(run, version, f"{improvement}, start", user))
    return improvement


def improvement_stop(*, improvement: Improvement, user: User) -> None:
    only_the_starter(improvement.run, user)
    _end(improvement, f"{user} stopped it.")
    for one in improvement.rounds.filter(kept=None):
        if one.run:
            run_cancel(run=one.run)


def score_of(one: Round) -> Score | None:
    if one.run is None:
        return None
    results = one.run.results.filter(is_quarantined=False)
    return Score(_tally(_seen(one.improvement, one.run)), _tally(results.filter(case__in=one.improvement.held_out)))


def tokens_of(improvement: Improvement) -> int:
    return improvement.helper_tokens + sum(map(_tokens_of_round, improvement.rounds.select_related("run")))


def best_of(improvement: Improvement) -> Round | None:
    return improvement.rounds.filter(kept=True).last()


def step_queue(ended: Round) -> None:
    improvement = ended.improvement
    job_start(
        step_job,
        {"round_id": ended.pk},
        title=str(improvement),
        return_to=improvement.get_absolute_url(),
        user_id=improvement.run.started_by_id,
        quick=False,
    )


def step_job(job: Job) -> None:
    """Weigh the round whose run has ended, and begin the next or end the improvement."""
    ended = Round.objects.filter(pk=job.arguments["round_id"], improvement__ending="").first()
    if ended is None or ended.improvement.rounds.filter(number__gt=ended.number).exists():
        return job_finish(job, message="")
    improvement = ended.improvement
    try:
        _weigh(ended)
        change, spec = _candidate(improvement, ended)
        with writing(lock=AGENTS_LOCK):
            job_finish(job, message="")
            if Improvement.objects.filter(pk=improvement.pk, ending="").exists():
                _begin_round(improvement, ended.number + 1, change, spec)
    except RefusedError as refusal:
        _end(improvement, str(refusal))
        job_finish(job, message="")
    return None


def _held_out(run: Run) -> list[int]:
    """A third of the failing cases and a third of the others, but never all that fail."""
    deciding = run.results.filter(is_quarantined=False).values("case")
    cases = run.agent.cases.filter(pk__in=deciding).order_by("pk").values_list("pk", flat=True)
    failing = list(cases.filter(pk__in=run.results.filter(state=State.FAIL).values("case")))
    others = sorted(set(cases) - set(failing))
    if not failing:
        raise RefusedError("No test case failed in this run, so there is nothing to improve.")
    if len(failing) + len(others) < 2:
        raise RefusedError("Improve needs a run of two test cases or more, so that it can keep some aside.")
    chance = random.Random(run.pk)
    held_out = chance.sample(failing, (len(failing) + 1) // ONE_HELD_OUT_IN)
    return held_out + chance.sample(others, -(-len(others) // ONE_HELD_OUT_IN))


def _seen(improvement: Improvement, run: Run) -> QuerySet[Result]:
    return run.results.filter(is_quarantined=False).exclude(case=None).exclude(case__in=improvement.held_out)


def _tally(results: QuerySet[Result]) -> Tally:
    return tally_of(dict(results.values_list("state").annotate(Count("pk"))))


def _weigh(ended: Round) -> None:
    """The held-out cases have no say, or they would no longer be a fair check."""
    score, best = score_of(ended), ended.improvement.rounds.filter(kept=True, number__lt=ended.number).last()
    if score is None or ended.run is None or ended.run.state != RunState.COMPLETED:
        raise RefusedError(f"The run of round {ended.number} was cancelled or deleted.")
    to_beat = score_of(best) if best else None
    with writing():
        ended.kept = to_beat is None or score.seen.passed > to_beat.seen.passed
        ended.save(update_fields=["kept"])


def _candidate(improvement: Improvement, ended: Round) -> tuple[str, AgentSpec]:
    best = best_of(improvement)
    if not best or not best.run or not best.version:
        raise RefusedError("The best version so far, or its run, was deleted.")
    groups = [
        one for one in groups_of(failures_among(_seen(improvement, best.run)), best.run.setup) if one.blame == "agent"
    ]
    if not groups:
        raise RefusedError("No test case that the proposer may see fails through the agent's fault any more.")
    if ended.number >= improvement.most_rounds:
        raise RefusedError("All its rounds are used.")
    _refuse_overspending(improvement, ended)
    rejected, spec = list(improvement.rounds.filter(kept=False).values_list("change", flat=True)), best.version.spec
    spending: Spending = {}
    try:
        with metering(spending):
            change, edits = consult(
                required_helper(improvement.run), lambda model: next_change(groups, spec, rejected, model)
            )
    finally:
        with writing():
            Improvement.objects.filter(pk=improvement.pk).update(helper_tokens=F("helper_tokens") + _tokens(spending))
    if not edits:
        raise RefusedError(f"The model proposes no further change. {change}")
    _refuse_overspending(improvement, ended)
    return change, edited(spec, edits)


def _refuse_overspending(improvement: Improvement, ended: Round) -> None:
    improvement.refresh_from_db()
    if tokens_of(improvement) + _tokens_of_round(ended) > improvement.most_tokens:
        raise RefusedError("Another round would go over the budget of tokens.")


def _begin_round(improvement: Improvement, number: int, change: str, spec: AgentSpec) -> None:
    run, user = improvement.run, improvement.run.started_by
    if user is None or not user.is_active:
        raise RefusedError("The account that started it is gone.")
    name = free_name(f"{improvement}, round {number}", version_names(run))
    version = version_create(agent=run.agent, name=name, user=user, spec=spec)
    improvement.rounds.create(
        number=number, change=storable(change), version=version, run=run_like(run, version, name, user)
    )


def _end(improvement: Improvement, reason: str) -> None:
    with audited("Stopped an improvement", improvement, lock=AGENTS_LOCK):
        Improvement.objects.filter(pk=improvement.pk, ending="").update(ending=storable(reason))


def _tokens_of_round(one: Round) -> int:
    return _tokens(one.run.summary.spending) if one.run and one.run.summary else 0


def _tokens(spending: Spending) -> int:
    return sum(spent.input_tokens + spent.output_tokens for spent in spending.values())
