"""Scores the conversations that are due, as jobs of a few seconds each.

A worker does these in a thread of their own, so that no import, report or notice waits behind a slow judge.
"""

import asyncio
import logging
import time
from collections.abc import Iterator
from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from apps.agents.model_connections.roles import judge_options
from apps.agents.models import Agent
from apps.conversations.models import StoredConversation
from apps.conversations.services import conversations_lock
from apps.conversations.transcripts import Transcript
from apps.core import jobs
from apps.core.database import borrowed_connection, storable, writing
from apps.core.errors import RefusedError
from apps.core.models import Job
from apps.history.configuring import Basis, basis_of
from apps.history.models import HistorySettings, Score
from apps.history.scoring import score_save, scoring_pause
from apps.runs.worker.execution import note_download
from apps.runs.worker.threads import in_database
from evalconsole.engine.analysis.history.scoring import Scored, score_logged
from evalconsole.engine.checks.context import together
from evalconsole.engine.common.faults import BlockedError, Fault, Party
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import judge_for, judge_name
from evalconsole.engine.judges.listener import Listener
from evalconsole.engine.schema.usage import Spending, metering
from evalconsole.engine.schema.verdicts import Outcome, Verdict, execution_error

log = logging.getLogger(__name__)

JOB_SECONDS = 10  # then no more are begun, so that other agents get their turn and changed settings apply
MOST_PER_JOB = 1000
AT_ONCE, AT_ONCE_BUILT_IN = 8, 2  # few, since runs share the judge

Due = tuple[int, datetime | None]


def has_work() -> bool:
    return _due().exists()


def work(agent_id: int | None = None) -> None:
    """One job for each agent that has conversations due and no job under way."""
    with borrowed_connection():
        due = _due().filter(agent=agent_id) if agent_id else _due()
        for agent in Agent.objects.filter(pk__in=list(due.values_list("agent", flat=True).distinct())):
            jobs.work_off(scored_agent_id=agent.pk)  # one whose worker was lost
            _clear_up(agent)
            jobs.job_start(
                score_due,
                {"scored_agent_id": agent.pk},
                title=f"Scoring conversations of “{agent}”",
                return_to="",
                user_id=None,
                quick=True,
                once=True,
            )
            _clear_up(agent)


def score_due(job: Job) -> None:
    if agent := Agent.objects.filter(pk=job.arguments["scored_agent_id"]).first():
        due = _due().filter(agent=agent).order_by("due_at").values_list("pk", "due_at")[:MOST_PER_JOB]
        try:
            asyncio.run(_score_some(basis_of(agent), agent, iter(list(due))))
        except BlockedError as blocked:
            raise RefusedError(str(blocked)) from None
    jobs.job_finish(job, message="")


def _due() -> QuerySet[Score]:
    paused = HistorySettings.objects.exclude(pause_reason="").values("agent")
    return Score.objects.filter(due_at__isnull=False, due_at__lte=timezone.now()).exclude(agent__in=paused)


def _clear_up(agent: Agent) -> None:
    """A job that failed would do so again, so the scoring waits for a person."""
    job = jobs.job_latest(score_due, scored_agent_id=agent.pk)
    if job and not job.unfinished:
        with writing():
            if job.state == Job.State.FAILED and Agent.objects.filter(pk=agent.pk).exists():
                scoring_pause(agent=agent, reason=job.message)
            jobs.jobs_delete(Job.objects.filter(pk=job.pk))


async def _score_some(basis: Basis, agent: Agent, due: Iterator[Due]) -> None:
    deadline, options, fingerprint = time.monotonic() + JOB_SECONDS, judge_options(), basis.fingerprint
    async with Outbound(settings.OUTBOUND_HOSTS) as http:
        judge, listener = judge_for(basis.judge, http, options, note_download), Listener(options, note_download)

        async def score(pk: int, logged: Transcript) -> Scored:
            try:
                return await score_logged(
                    logged.turns, basis.setup, basis.criteria, judge, listener, text_only=logged.text_only
                )
            except BlockedError:
                raise
            except Exception as error:
                log.exception("Conversation %s could not be scored", pk)
                message = f"The console failed ({type(error).__name__}). The worker's log has the details."
                return Scored(Verdict(overall=[execution_error(Fault(party=Party.CONSOLE, message=message))]), [])

        async def take_turns() -> None:
            for pk, due_at in due:
                if logged := await in_database(_load, pk, due_at):
                    spending: Spending = {}
                    with metering(spending):
                        scored = await score(pk, logged)
                    made = Score(basis=fingerprint, judge_name=judge_name(basis.judge), spending=spending)
                    await in_database(_store, agent, (pk, due_at), scored, made)
                if time.monotonic() > deadline:
                    return

        await together(take_turns() for _ in range(AT_ONCE if basis.judge else AT_ONCE_BUILT_IN))


def _load(pk: int, due_at: datetime | None) -> Transcript | None:
    """`None` if it was deleted, changed or taken off the queue."""
    return StoredConversation.objects.filter(pk=pk, score__due_at=due_at).values_list("transcript", flat=True).first()


def _store(agent: Agent, due: Due, scored: Scored, made: Score) -> None:
    from apps.history.topics import topic_join  # its libraries are slow to load

    with writing(lock=conversations_lock(agent.pk)):
        if not (score := Score.objects.filter(pk=due[0], due_at=due[1]).first()):
            return
        is_whole = all(check.outcome is not Outcome.ERROR for check in scored.verdict.checks)
        score.basis = made.basis if is_whole else ""  # so that scoring tries it again
        score.judge_name, score.spending, score.due_at, score.scored_at = (
            made.judge_name,
            made.spending,
            None,
            timezone.now(),
        )
        score.verdict, score.requests = scored.verdict, scored.requests
        if not score.topic_id and scored.meaning:
            score.wanted = storable(shorten(scored.wanted, 200))
            score.topic_id, score.closeness = topic_join(agent, scored.meaning)
        score_save(score)
