"""Groups conversations by what their users first asked for, and finds the test cases that ask for the same."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

import numpy as np
from django.db.models import Count, F, Max, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone
from numpy.typing import NDArray

from apps.agents.model_connections.roles import judge_options
from apps.agents.models import Agent
from apps.cases.models import TestCase
from apps.cases.services import cases_lock
from apps.conversations.models import StoredConversation
from apps.core import jobs
from apps.core.database import writing
from apps.core.errors import RefusedError
from apps.core.models import Job
from apps.history.models import CaseMeanings, Score, Topic
from apps.runs.worker.execution import note_download
from evalconsole.engine.analysis.history.likeness import wishes_of, without_values
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.judges.listener import Listener, Meaning

MOST_TOPICS = 300
SAME_TOPIC, COVERS = 0.6, 0.65  # cosines; a gap that is hidden costs more than one that is shown twice
CASES_PER_JOB, WISHES_PER_CASE, CASES_NAMED = 200, 4, 3
RETRY_AFTER = timedelta(minutes=1)

Vectors = NDArray[np.float32]


@dataclass
class Group:
    id: int
    wanted: str  # in the words of its most typical user
    size: int
    scored: int  # those that passed or failed
    failed: int
    case_count: int | None = None  # `None`: not known yet
    cases: tuple[tuple[int, str], ...] = ()  # the nearest few, with their names

    @property
    def failed_share(self) -> float | None:
        return self.failed / self.scored if self.scored else None


@dataclass(frozen=True)
class Grouping:
    groups: list[Group]  # those with the most failures first
    ungrouped: int
    is_comparing: bool  # the test cases are still being read
    problem: str  # why they could not be


def topic_join(agent: Agent, meaning: Meaning) -> tuple[int | None, float]:
    """The nearest topic or a new one, and how close it is. Call this under the conversations' lock."""
    vector = np.asarray(meaning, np.float32)
    topics = list(Topic.objects.filter(agent=agent).order_by("pk").values_list("pk", "total", "joined"))
    if topics:
        totals = np.stack([np.frombuffer(total, np.float32) for _, total, _ in topics])
        cosines = (_unit(totals) * vector).sum(axis=1)
        if cosines[best := int(cosines.argmax())] >= SAME_TOPIC:
            Topic.objects.filter(pk=topics[best][0]).update(
                total=(totals[best] + vector).tobytes(), joined=F("joined") + 1
            )
            return topics[best][0], float(cosines[best])
    if len(topics) >= MOST_TOPICS:  # a wish that nobody has had again makes room
        if not (lone := next((pk for pk, _, joined in topics if joined == 1), None)):
            return None, 0
        StoredConversation.objects.filter(score__topic=lone).update(topic=None)
        Topic.objects.filter(pk=lone).delete()
    return Topic.objects.create(agent=agent, total=vector.tobytes(), joined=1).pk, 0


def grouping_of(agent: Agent, conversations: QuerySet[StoredConversation]) -> Grouping:
    """Asks a worker to read the test cases that have changed."""
    counts: dict[int | None, dict[str, int]] = defaultdict(dict)
    for topic, status, count in conversations.order_by().values_list("topic", "status").annotate(Count("pk")):
        counts[topic][status] = count
    topics = [row for row in Topic.objects.filter(agent=agent).values_list("pk", _label(), "total") if row[0] in counts]
    groups = []
    for pk, wanted, _ in topics:
        passed, failed = (counts[pk].get(status, 0) for status in ("pass", "fail"))
        groups.append(Group(pk, wanted or "", sum(counts[pk].values()), passed + failed, failed))
    job = _compare_changed_cases(agent) if groups else None
    if groups and not job:
        _add_cases(agent, groups, _unit(np.stack([np.frombuffer(total, np.float32) for *_, total in topics])))
    problem = job.message if job and job.state == Job.State.FAILED else ""
    groups.sort(key=lambda group: (-group.failed, -group.size, group.id))
    return Grouping(groups, sum(counts[None].values()), bool(job) and not problem, problem)


def topic_label(agent: Agent, topic: int) -> str | None:
    return Topic.objects.filter(agent=agent, pk=topic).values_list(_label(), flat=True).first()


def _label() -> Subquery:
    return Subquery(Score.objects.filter(topic=OuterRef("pk")).order_by("-closeness").values("wanted")[:1])


def read_cases(job: Job) -> None:
    agent_id, listener = job.arguments["cases_of"], Listener(judge_options(), note_download)
    cases = list(_changed_cases(agent_id).only("revision", "definition")[:CASES_PER_JOB])

    async def read() -> list[list[Meaning]]:
        wishes = (list(map(without_values, wishes_of(case.definition))) for case in cases)
        return [await listener.meanings(texts, WISHES_PER_CASE) for texts in wishes]

    try:
        found = asyncio.run(read())
    except FaultError as error:
        raise RefusedError(str(error)) from None
    with writing(lock=cases_lock(agent_id)):
        left = set(TestCase.objects.filter(pk__in=[case.pk for case in cases]).values_list("pk", flat=True))
        rows = [
            CaseMeanings(case=case, revision=case.revision, vectors=np.asarray(meanings, np.float16).tobytes())
            for case, meanings in zip(cases, found, strict=True)
            if case.pk in left
        ]
        CaseMeanings.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["case"], update_fields=["revision", "vectors"]
        )
        jobs.job_finish(job, message="")


def _changed_cases(agent_id: int) -> QuerySet[TestCase]:
    unread = Q(meanings=None) | Q(meanings__revision__lt=F("revision"))
    return TestCase.objects.filter(unread, agent=agent_id).order_by()


def _compare_changed_cases(agent: Agent) -> Job | None:
    changed = _changed_cases(agent.pk).aggregate(count=Count("pk"), last=Max("pk"), revisions=Sum("revision"))
    if not changed["count"]:
        return None
    arguments = {"cases_of": agent.pk, **changed}
    latest = jobs.job_latest(read_cases, **arguments)
    if latest and (latest.state != Job.State.FAILED or timezone.now() - latest.created_at < RETRY_AFTER):
        return latest
    title = f"Comparing the test cases of “{agent}” with its conversations"
    return jobs.job_start(read_cases, arguments, title=title, return_to="", user_id=None, quick=False, once=True)


def _add_cases(agent: Agent, groups: list[Group], centres: Vectors) -> None:
    """A case covers a topic if something that its user asks for is near the middle of that."""
    rows = list(CaseMeanings.objects.filter(case__agent=agent).values_list("case", "case__name", "vectors"))
    width = centres.shape[1]
    owners = [(pk, name) for pk, name, vectors in rows for _ in range(len(vectors) // (2 * width))]
    wishes = np.frombuffer(b"".join(vectors for *_, vectors in rows), np.float16).reshape(-1, width)
    cosines = wishes.astype(np.float32) @ centres.T
    for group, near in zip(groups, cosines.T, strict=True):
        within = np.flatnonzero(near >= COVERS)
        cases = list(dict.fromkeys(owners[at] for at in within[np.argsort(-near[within])].tolist()))
        group.case_count, group.cases = len(cases), tuple(cases[:CASES_NAMED])


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.sqrt((vectors * vectors).sum(axis=1, keepdims=True)), np.float32)
