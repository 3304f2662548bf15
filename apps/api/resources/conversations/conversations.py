from datetime import datetime
from operator import not_
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.api.errors import invalid
from apps.api.operations import operation
from apps.api.resources.cases.cases import CaseWithDefinition, get_case
from apps.api.shapes import Page, Shown, filtered, page_of, query_of
from apps.cases.services import cases_create
from apps.conversations.goldens import dropped_images, golden_of, masked_values, replacement_problem
from apps.conversations.models import Source, StoredConversation
from apps.conversations.services import conversations_delete, conversations_import
from apps.conversations.transcripts import Transcript
from apps.history.filters import HistoryFilter, in_order, with_scores
from apps.history.models import Score
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject, Model, Name
from evalconsole.engine.schema.conversation import Image
from evalconsole.engine.schema.reports.records import Review
from evalconsole.engine.schema.verdicts import Status, Verdict
from evalconsole.formats.logs.reading import read_conversation
from evalconsole.formats.logs.record import LoggedConversation
from evalconsole.formats.parsing.yaml_loading import KeyPath
from evalconsole.formats.problems import UnreadableError


class ConversationRow(Shown):
    id: int
    agent_id: int
    conversation_id: str = Field(description="The id that it was posted with.")
    source: Source
    opening_words: str
    turn_count: int
    redacted: bool
    created_by: str
    updated_at: datetime
    started_at: datetime = Field(description="Its own time or, if it has none, when it was stored.")
    status: Annotated[Status | None, BeforeValidator(lambda status: status or None)] = Field(
        description="The review's if there is one. Null if it is not scored."
    )
    reason: str = ""
    reason_turn: int | None = None
    review: Review | None = None
    topic: int | None


class ConversationWithTranscript(ConversationRow):
    transcript: Transcript
    verdict: Verdict | None = None


HistoryQuery: Any = query_of(HistoryFilter, *HistoryFilter.base_filters)


class ConversationQuery(HistoryQuery):  # type: ignore[misc]
    sort: Literal["newest", "worst"] = "newest"


class NewConversations(Model):
    conversations: list[JsonObject] = Field(
        min_length=1,
        max_length=limits.CASES_PER_IMPORT,
        description=(
            "Each has a `history` as in the webhook contract, and may have an `id` and `variables`. "
            "It may instead have OpenAI-style `messages`, or be an ADK session."
        ),
        examples=[[{"id": "c1", "history": [{"type": "user", "text": "Hi"}, {"type": "message", "text": "Hello."}]}]],
    )


class AddedConversations(Model):
    ids: list[int]
    skipped: list[int] = Field(description="The positions, from 0, of those whose ids were stored already.")
    warnings: list[str] = Field(
        default=[], exclude_if=not_, description="What was left out of the others, such as an unknown key in a step."
    )


class GoldenFacts(Model):
    name: Name
    tags: list[Name] = []
    notes: str = ""


class NewGolden(GoldenFacts):
    replacements: dict[str, str] = Field(default={}, description="A value for each placeholder, such as `[EMAIL_1]`.")
    images: list[Image] = Field(default=[], description="One for each image that redaction dropped, in order.")


@operation("GET", "agents/{agent_id}/conversations/", tool=True)
def list_conversations(agent: Agent, query: ConversationQuery) -> Page[ConversationRow]:
    """The history of real conversations and chats, with their verdicts."""
    return page_of(with_scores(in_order(filtered(HistoryFilter, query, agent).qs, query.sort)), query, conversation_row)


def conversation_row(conversation: StoredConversation) -> ConversationRow:
    score = getattr(conversation, "score", None)
    scored = {name: getattr(score, name) for name in ("reason", "reason_turn", "review")} if score else {}
    return ConversationRow.model_validate(conversation).model_copy(update=scored)


@operation("POST", "agents/{agent_id}/conversations/", status=201, tool=True)
def add_conversations(agent: Agent, body: NewConversations, user: User) -> AddedConversations:
    """All or none, masked first if redaction is on. Sending one again stores nothing, so a retry is safe."""
    done = conversations_import(agent=agent, conversations=_read(body.conversations), user=user, source=Source.API)
    return AddedConversations(ids=done.ids, skipped=done.skipped_lines, warnings=list(done.warnings))


@operation("GET", "conversations/{conversation_id}/", tool=True)
def get_conversation(conversation: StoredConversation) -> ConversationWithTranscript:
    """A real conversation or a chat, with what each check found in each turn."""
    verdict = Score.objects.filter(pk=conversation.pk).values_list("verdict", flat=True).first()
    row = conversation_row(conversation)
    return ConversationWithTranscript(**dict(row), transcript=conversation.transcript, verdict=verdict)


@operation("DELETE", "conversations/{conversation_id}/")
def delete_conversation(conversation: StoredConversation) -> None:
    agent = conversation.agent
    conversations_delete(agent=agent, conversations=agent.conversations.filter(pk=conversation.pk))


@operation("POST", "conversations/{conversation_id}/golden/", status=201)
def save_as_golden(conversation: StoredConversation, body: NewGolden, user: User) -> CaseWithDefinition:
    masked, places = masked_values(conversation), dropped_images(conversation)
    problems: list[tuple[KeyPath, str]] = [
        (("replacements", value.placeholder), problem)
        for value in masked
        if (problem := replacement_problem(value, body.replacements.get(value.placeholder, "")))
    ]
    if len(body.images) != len(places):
        problems.append((("images",), f"Give as many as redaction dropped: {len(places)}."))
    if problems:
        raise invalid(problems)
    images = dict(zip(places, body.images, strict=True))
    golden = golden_of(conversation, name=body.name, replacements=body.replacements, images=images)
    golden.tags, golden.notes = body.tags, body.notes
    [case] = cases_create(agent=conversation.agent, definitions=[golden], user=user, origin="Saved from the history")
    return get_case(case)


def _read(given: list[JsonObject]) -> list[LoggedConversation]:
    read: list[LoggedConversation] = []
    problems: list[tuple[KeyPath, str]] = []
    first: dict[str, LoggedConversation] = {}
    for index, value in enumerate(given):
        try:
            read.append(one := read_conversation(value, index))
        except UnreadableError as error:
            problems += [(("conversations", index, *filter(None, [it.column])), it.message) for it in error.problems]
            continue
        if one.id and first.setdefault(one.id, one).turns != one.turns:
            problems.append((("conversations", index, "id"), "Another conversation here has this id."))
    if problems:
        raise invalid(problems)
    return read
