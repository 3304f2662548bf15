"""Taking results from the queue, and keeping or losing the leases on them."""

import logging
from collections import Counter, deque
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from django.db.models.lookups import IsNull

from apps.core.database import is_outage, lease_end, writing
from apps.runs.models import ACTIVE, IN_FLIGHT, OPEN, UNFINISHED, Result, Run, RunState, State
from apps.runs.services.runs import QUEUE_LOCK, run_close
from apps.runs.worker.store import Claim, save_verdict
from evalconsole.engine.common.faults import Fault, Party
from evalconsole.engine.schema.verdicts import Verdict, execution_error

log = logging.getLogger(__name__)

MAX_LEASES_LOST = 3


@dataclass
class _Candidate:
    run_id: int
    agent_id: int
    concurrency: int
    waiting: deque[Claim] = field(default_factory=deque)


def has_work(only_run: int | None) -> bool:
    return _runs(only_run).exists()


def claim(most: int, only_run: int | None, but_for: Collection[int] = ()) -> list[Claim]:
    """Take up to `most` results, within each agent's concurrency, the run with the fewest in flight first."""
    with writing(lock=QUEUE_LOCK):
        runs = _runs(only_run).order_by("pk").values_list("pk", "agent", "concurrency", "state", named=True)
        wanted = [run for run in runs if run.pk not in but_for]
        claims = _choose(most, [_Candidate(run.pk, run.agent, run.concurrency) for run in wanted]) if wanted else []
        for state, conversed in ((State.TALKING, False), (State.JUDGING, True)):
            if ids := [claim.result_id for claim in claims if claim.conversed == conversed]:
                Result.objects.filter(pk__in=ids).update(
                    state=state, attempt=F("attempt") + 1, lease_ends_at=lease_end()
                )
        if begun := {run.pk for run in wanted if run.state == RunState.QUEUED} & {claim.run_id for claim in claims}:
            Run.objects.filter(pk__in=begun).update(state=RunState.RUNNING)
    return claims


def still_held(claims: Collection[Claim], *, renew: bool) -> set[Claim]:
    """The claims that were neither cancelled nor taken over."""
    rows = Result.objects.filter(pk__in=[claim.result_id for claim in claims], state__in=IN_FLIGHT)
    attempts = dict(rows.values_list("pk", "attempt"))
    held = {claim for claim in claims if attempts.get(claim.result_id) == claim.attempt}
    if renew and held:
        with writing(lock=QUEUE_LOCK):
            rows.filter(pk__in=[claim.result_id for claim in held]).update(lease_ends_at=lease_end())
    return held


def release(claims: Collection[Claim]) -> None:
    with writing(lock=QUEUE_LOCK):
        for claim in claims:
            claim.row.update(state=State.QUEUED)


def requeue_expired() -> None:
    expired = Result.objects.filter(state__in=IN_FLIGHT, lease_ends_at__lt=Now())
    if not expired.exists():
        return
    fault = Fault(party=Party.CONSOLE, message=f"A worker stopped {MAX_LEASES_LOST} times while running this result.")
    with writing(lock=QUEUE_LOCK):
        for result in expired.filter(leases_lost__gte=MAX_LEASES_LOST - 1):
            given_up = Claim(result.pk, result.attempt, result.run_id, conversed=bool(result.outline))
            save_verdict(given_up, result.conversation, Verdict(overall=[execution_error(fault)]), result.spending)
        expired.update(state=State.QUEUED, leases_lost=F("leases_lost") + 1)


def close_finished_runs() -> None:
    unfinished = Result.objects.filter(run=OuterRef("pk"), state__in=UNFINISHED)
    finished = Run.objects.filter(~Exists(unfinished), state__in=OPEN).only("pk")
    for run in finished:
        try:
            with writing(lock=QUEUE_LOCK):
                if finished.filter(pk=run.pk).exists():
                    is_whole = not run.results.filter(state=State.CANCELLED).exists()  # its errors were retried
                    run_close(run, RunState.COMPLETED if is_whole else RunState.CANCELLED)
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("Run %s could not be closed", run.pk)  # which must not stop the work on all others


def _runs(only_run: int | None) -> QuerySet[Run]:
    runs = Run.objects.filter(state__in=ACTIVE)
    return runs.filter(pk=only_run) if only_run else runs.filter(Q(reserved_until=None) | Q(reserved_until__lt=Now()))


def _choose(most: int, candidates: list[_Candidate]) -> list[Claim]:
    in_flight: Counter[int] = Counter()
    talking: Counter[int] = Counter()
    busy = Result.objects.filter(state__in=IN_FLIGHT, lease_ends_at__gte=Now())
    for run_id, agent_id, state, count in busy.values_list("run", "run__agent", "state").annotate(Count("pk")):
        in_flight[run_id] += count
        talking[agent_id] += count if state == State.TALKING else 0

    for run in candidates:
        if (room := min(most, run.concurrency - talking[run.agent_id])) > 0:
            run.waiting.extend(_next_claims(run.run_id, room))

    chosen: list[Claim] = []
    while len(chosen) < most:
        candidates = [run for run in candidates if run.waiting and talking[run.agent_id] < run.concurrency]
        if not candidates:
            break
        # On a tie the newest run goes first, or at a concurrency of 1 it would wait for the whole of an older one.
        run = min(candidates, key=lambda run: (in_flight[run.run_id], -run.run_id))
        chosen.append(run.waiting.popleft())
        in_flight[run.run_id] += 1
        talking[run.agent_id] += 1
    return chosen


def _next_claims(run_id: int, count: int) -> list[Claim]:
    """Only a holder of the queue's lock changes a queued row, so what is read here stays true."""
    queued = Result.objects.filter(run_id=run_id, state=State.QUEUED).order_by("pk")
    rows = queued.values_list("pk", "attempt", IsNull(F("outline"), False))[:count]
    return [Claim(result_id, attempt + 1, run_id, conversed) for result_id, attempt, conversed in rows]
