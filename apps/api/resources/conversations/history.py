from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Annotated, Any, Literal

from django.db import models
from django.utils import timezone
from pydantic import AwareDatetime, Field, Json, WithJsonSchema, create_model

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.api.errors import invalid
from apps.api.operations import operation
from apps.api.resources.conversations.conversations import ConversationRow, HistoryQuery, conversation_row
from apps.api.resources.runs.results import NewReview
from apps.api.shapes import Count, Id, Ids, Multipart, Page, Revision, Shown, Upload, chosen, filtered
from apps.conversations.goldens import replacement_problem
from apps.conversations.models import StoredConversation
from apps.conversations.services import conversations_import
from apps.exchange.files import refusal, upload_problems
from apps.history.configuring import Choices, expectations_of, history_settings_of, history_settings_save
from apps.history.filters import HistoryFilter
from apps.history.making import MOST_AT_ONCE, TAG, CaseKind, Making, cases_make
from apps.history.previews import preview_of
from apps.history.scoring import conversation_review, conversations_score, scoring_stop, waiting
from apps.history.timeline import timeline_of
from apps.history.topics import grouping_of
from apps.runs.summaries import judge_download
from evalconsole.engine.common.base import Model, Name
from evalconsole.engine.schema.downloads import Download
from evalconsole.formats.logs.reading import read_log
from evalconsole.formats.logs.record import LoggedConversation
from evalconsole.formats.logs.table import ColumnsError
from evalconsole.formats.parsing.yaml_loading import KeyPath
from evalconsole.formats.problems import UnreadableError
from evalconsole.formats.tables.mapping import ColumnMapping

LogRole = Literal["name", "turn", "speaker", "text", "user_text", "expected_reply"]

_NOT_MASKED = "None of these conversations has this placeholder."
_NAME_COLUMNS = (
    "To say what its columns hold, use --column speaker=HEADING --column text=HEADING --column name=HEADING, "
    "and --user-speaker NAME."
)


class Logs(Multipart):
    files: list[Upload] = Field(min_length=1)
    columns: Annotated[Json[dict[LogRole, str]] | None, WithJsonSchema({"type": "string"})] = Field(
        default=None, description='For a table, JSON such as `{"name": "Call", "speaker": "Who", "text": "Said"}`.'
    )
    user_speaker: str | None = Field(default=None, description="Who the user is, in a table with a speaker column.")


class ImportedLogs(Model):
    created: int
    skipped: int = Field(description="Those whose ids were stored already.")
    warnings: list[str]


class LogPreview(Shown):
    count: int
    stored_already: int
    undated: int
    first_time: datetime | None
    last_time: datetime | None
    attributes: list[str]
    warnings: list[str]


class HistorySettings(Choices):
    revision: Revision
    expectation_ids: list[Id] = Field(default=[], max_length=100, description="Of the agent's judged expectations.")


_FILTERS: Any = {
    name: (one.annotation, one) for name, one in HistoryQuery.model_fields.items() if name in HistoryFilter.base_filters
}
HistoryFilters: Any = create_model("HistoryFilters", __base__=Model, **_FILTERS)


class NewScoring(HistoryFilters):
    ids: Ids | None = Field(default=None, description="Only these conversations.")
    again: bool = Field(default=False, description="Also those whose verdict would not change.")


class Scoring(Model):
    waiting: int
    pause_reason: str = Field(description="Why nothing is being scored. Scoring again resumes.")
    judge_download: Download | None


class StartedScoring(Model):
    selected: int
    queued: int = Field(description="The others have a verdict that would not change.")
    queued_at: datetime
    last_id: int | None = Field(description="The highest among the selected.")


class ScoringQuery(Model):
    queued_by: AwareDatetime | None = Field(default=None, description="Leave out those that were queued later.")


class TopicRow(Shown):
    id: int
    wanted: str = Field(description="In the words of its most typical user.")
    size: int
    failed: int
    failed_share: float | None = Field(description="Of those that passed or failed.")
    case_count: int | None = Field(description="Test cases that cover it. Null while they are being read: ask again.")
    cases: tuple[tuple[int, str], ...] = Field(description="The ids and names of the nearest.")


class PeriodRow(Model):
    first_day: date
    last_day: date
    passed: int
    failed: int
    error: int
    unscored: int


class Periods(Model):
    unit: str
    periods: list[PeriodRow]


class NewTests(Model):
    conversation_ids: Ids = Field(max_length=MOST_AT_ONCE)
    bad_ones_become: Literal["simulation", "scenario"] = "simulation"
    replacements: dict[str, str] = Field(default={}, description="For placeholders. The others get invented values.")
    tags: list[Name] = [TAG]
    keep_duplicates: bool = False
    preview: bool = Field(default=False, description="Only say what would be made.")


class MadeTest(Model):
    conversation_id: int
    type: CaseKind | None = Field(description="Null if it is left out.")
    case_id: int | None = None
    name: str
    problem: str
    similar_to: str = Field(description="The name of a test case in which the user says much the same.")


class MadeTests(Model):
    created: int
    replacements: dict[str, str]
    tests: list[MadeTest]


@operation("POST", "agents/{agent_id}/conversations/imports/", status=201)
def import_logs(agent: Agent, body: Logs, user: User) -> ImportedLogs:
    """Add the conversations of log files, all or none, masked first if redaction is on."""
    with _refusing_unreadable():
        done = conversations_import(agent=agent, conversations=_read(body), user=user)
    return ImportedLogs(created=len(done.ids), skipped=len(done.skipped_lines), warnings=list(done.warnings))


@operation("POST", "agents/{agent_id}/conversations/imports/preview/")
def preview_logs(agent: Agent, body: Logs) -> LogPreview:
    """What these log files hold. Nothing is stored."""
    with _refusing_unreadable():
        return LogPreview.model_validate(preview_of(agent, _read(body)))


@operation("GET", "agents/{agent_id}/conversations/settings/")
def get_history_settings(agent: Agent) -> HistorySettings:
    stored = history_settings_of(agent)
    fields = {name: getattr(stored, name) for name in [*Choices.model_fields, "revision"]}
    return HistorySettings(**fields, expectation_ids=[one.pk for one in expectations_of(stored)])


@operation("PUT", "agents/{agent_id}/conversations/settings/")
def replace_history_settings(agent: Agent, body: HistorySettings) -> HistorySettings:
    """What conversations are scored by, how many new ones are, and how long they are kept."""
    expectations = list(chosen(agent.shared_expectations.all(), body.expectation_ids))
    history_settings_save(agent=agent, choices=body, expectations=expectations, revision=body.revision)
    return get_history_settings(agent)


@operation("POST", "agents/{agent_id}/conversations/scoring/", status=202, tool=True)
def score_conversations(agent: Agent, body: NewScoring) -> StartedScoring:
    """Queue the conversations that match, to find those that went badly. Then poll get_scoring."""
    rows = filtered(HistoryFilter, body, agent).qs
    rows = rows.filter(pk__in=chosen(agent.conversations.all(), body.ids).values("pk")) if body.ids else rows
    found = rows.aggregate(selected=models.Count("pk"), last_id=models.Max("pk"))
    queued = conversations_score(agent=agent, conversations=rows, again=body.again)
    return StartedScoring(**found, queued=queued, queued_at=timezone.now())


@operation("GET", "agents/{agent_id}/conversations/scoring/", tool=True)
def get_scoring(agent: Agent, query: ScoringQuery) -> Scoring:
    """How many conversations are waiting to be scored."""
    rows = waiting(agent).filter(due_at__lte=query.queued_by) if query.queued_by else waiting(agent)
    pause_reason = history_settings_of(agent).pause_reason
    return Scoring(waiting=rows.count(), pause_reason=pause_reason, judge_download=judge_download())


@operation("POST", "agents/{agent_id}/conversations/scoring/stop/")
def stop_scoring(agent: Agent) -> Count:
    """Counts those that it took off the queue."""
    return Count(count=scoring_stop(agent=agent))


@operation("PUT", "conversations/{conversation_id}/review/")
def review_conversation(conversation: StoredConversation, body: NewReview, user: User) -> ConversationRow:
    """Give a person's verdict, which takes the place of the checks'."""
    conversation_review(conversation=conversation, user=user, **dict(body))
    conversation.refresh_from_db()
    return conversation_row(conversation)


@operation("DELETE", "conversations/{conversation_id}/review/")
def withdraw_conversation_review(conversation: StoredConversation, user: User) -> None:
    conversation_review(conversation=conversation, status=None, user=user)


@operation("GET", "agents/{agent_id}/conversations/topics/", tool=True)
def list_topics(agent: Agent, query: HistoryQuery) -> Page[TopicRow]:
    """Scored conversations grouped by what the user wanted, the most failures first, and the tests that cover each."""
    groups, end = grouping_of(agent, filtered(HistoryFilter, query, agent).qs).groups, query.page * query.page_size
    items = list(map(TopicRow.model_validate, groups[end - query.page_size : end]))
    return Page(count=len(groups), next_page=query.page + 1 if end < len(groups) else None, items=items)


@operation("GET", "agents/{agent_id}/conversations/timeline/")
def get_timeline(agent: Agent, query: HistoryFilters) -> Periods:
    """The verdicts of the conversations that match, by day, week, month or year."""
    timeline = timeline_of(filtered(HistoryFilter, query, agent).qs)
    words = {"passed": "pass", "failed": "fail", "error": "error", "unscored": ""}
    periods = [
        PeriodRow(first_day=one.first, last_day=one.last, **{word: one.counts[key] for word, key in words.items()})
        for one in timeline.periods
    ]
    return Periods(unit=timeline.unit, periods=periods)


@operation("POST", "agents/{agent_id}/conversations/tests/", tool=True)
def make_tests(agent: Agent, body: NewTests, user: User) -> MadeTests:
    """Conversations that passed become goldens, and those that failed become tests that fail until that is mended."""
    making = Making(agent, chosen(agent.conversations.all(), body.conversation_ids))
    problems: list[tuple[KeyPath, str]] = [
        (("replacements", key), problem)
        for key, text in body.replacements.items()
        if (problem := replacement_problem(making.masked[key], text) if key in making.masked else _NOT_MASKED)
    ]
    if problems:
        raise invalid(problems)
    tests, cases = [], []
    for one in making.proposals(body.replacements):
        is_made = not one.problem and (body.keep_duplicates or not one.is_repeat)
        case = one.options.get(body.bad_ones_become, one.options.get("golden")) if is_made else None
        kind, name = (case.type, case.name) if case else (None, "")
        tests.append(
            MadeTest(
                conversation_id=one.conversation.pk, type=kind, name=name, problem=one.problem, similar_to=one.twin
            )
        )
        cases += [(one.conversation, case)] if case and not body.preview else []
    made = cases_make(agent=agent, chosen=cases, tags=body.tags, user=user) if cases else []
    for test, stored in zip((test for test in tests if test.type), made, strict=False):
        test.case_id, test.name = stored.pk, stored.name
    return MadeTests(created=len(made), replacements=making.invented | body.replacements, tests=tests)


def _read(body: Logs) -> Iterator[LoggedConversation]:
    if problems := upload_problems(body.files):
        raise refusal(problems)
    columns = ColumnMapping.model_validate({**(body.columns or {}), "user_speaker": body.user_speaker})
    return (one for file in body.files for one in read_log(file.read(), str(file.name), columns))


@contextmanager
def _refusing_unreadable() -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise refusal(error.problems, _NAME_COLUMNS if isinstance(error, ColumnsError) else "") from None
