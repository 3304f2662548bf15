"""Each span is stored once, and the conversations that it touches are built again from all of theirs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.utils import timezone

from apps.accounts.audit import emit
from apps.accounts.models import AuditEntry, User
from apps.agents.models import Agent
from apps.conversations.models import RedactionSetting, Source, StoredSpan
from apps.conversations.services import conversation_store, conversations_lock, id_digest, redaction_of
from apps.conversations.traces.keeping import keepable
from apps.core.database import BATCH, batches, writing
from evalconsole.engine.common import limits
from evalconsole.formats.traces.masking import numbered
from evalconsole.formats.traces.reading import ExportedSpan, Reading, read_spans
from evalconsole.formats.traces.spans import Content, Span
from evalconsole.formats.traces.tree import conversations_in
from evalconsole.formats.traces.turns import conversation_of

STRAYS_KEPT_FOR = timedelta(days=1)  # spans that belong to no conversation yet
LOGGED_EVERY = timedelta(hours=1)  # an exporter calls every few seconds, and the audit log is never pruned
_ACTION = "Sent traces"
_TOO_LONG = f"A conversation or a trace has more than the limit of {limits.SPANS_PER_CONVERSATION:,} spans"


class _TooLongError(Exception):
    pass


def traces_receive(*, agent: Agent, spans: Iterable[ExportedSpan], user: User) -> Reading:
    """Sending a span again changes nothing, so a retry is safe. The reply says which were rejected, and why."""
    reading = read_spans(spans, _digest)
    for group in _related(reading.spans):  # a transaction for each, so that a large batch keeps nobody waiting
        try:
            with writing(conversations_lock(agent.pk)):
                _add(agent, group, user)
        except _TooLongError:
            reading.rejected[_TOO_LONG] += len(group)
    if reading.spans or reading.rejected:
        _keep_house(agent, user, reading.causes)
    return reading


def _digest(given_id: str) -> str:
    """Apart from those of uploads and chats, which a trace with the same id must not replace."""
    return id_digest(f"trace\0{given_id}")


def _related(spans: Sequence[Span]) -> list[list[Span]]:
    """Whole traces, and those of one conversation together, so that it is built once."""
    named = {span.trace: span.conversation for span in spans if span.conversation}
    groups: dict[str, list[Span]] = defaultdict(list)
    for span in spans:
        groups[named.get(span.trace, span.trace)].append(span)
    return list(groups.values())


def _traces_with(agent: Agent, spans: Sequence[Span]) -> list[dict[str, StoredSpan]]:
    """The stored spans of each trace by their ids, along with unsaved rows for those that are new."""
    traces: dict[str, dict[str, StoredSpan]] = {span.trace: {} for span in spans}
    for batch in batches(list(traces)):
        for row in StoredSpan.objects.filter(agent=agent, trace_id__in=batch):
            traces[row.trace_id][row.span_id] = row
    for span in spans:
        traces[span.trace].setdefault(span.id, StoredSpan(agent=agent, trace_id=span.trace, span_id=span.id, span=span))
    return list(traces.values())


def _add(agent: Agent, spans: Sequence[Span], user: User) -> None:
    """A span can change where those before it belong: it may name their conversation, or be the tool around them."""
    stored = StoredSpan.objects.filter(agent=agent)
    moved: dict[str, list[StoredSpan]] = defaultdict(list)  # by where they now belong
    left: set[str] = set()
    for rows in _traces_with(agent, spans):
        if len(rows) > limits.SPANS_PER_CONVERSATION:
            raise _TooLongError
        for span_id, digest in conversations_in([row.span for row in rows.values()], _digest).items():
            if (row := rows[span_id]).pk is None or row.id_digest != digest:
                left.add(row.id_digest)
                moved[digest].append(row)

    # Those that move are stored anew, like the new ones, once they are masked with their conversation.
    for batch in batches([row.pk for rows_there in moved.values() for row in rows_there if row.pk]):
        stored.filter(pk__in=batch).delete()
    for row in (row for rows_there in moved.values() for row in rows_there):
        row.pk = None
    for row in (unseen := moved.pop("", [])):
        row.span = row.span.model_copy(update={"content": Content(), "masked": None})
        row.id_digest, row.conversation = "", None
    StoredSpan.objects.bulk_create(unseen, BATCH)
    setting = redaction_of(agent)
    for digest in sorted((moved.keys() | left) - {""}):
        _rebuild(setting, digest, [*stored.filter(id_digest=digest), *moved[digest]], user)


def _rebuild(setting: RedactionSetting, digest: str, rows: list[StoredSpan], user: User) -> None:
    if len(rows) > limits.SPANS_PER_CONVERSATION:
        raise _TooLongError
    rows.sort(key=lambda row: row.span.order)
    spans = keepable([row.span for row in rows], setting)
    agent, stored = setting.agent, None
    if conversation := conversation_of(numbered(spans)):
        stored = conversation_store(
            agent=agent, conversation=conversation, digest=digest, source=Source.TRACE, created_by=user.get_username()
        )
    changed = []
    for row, span in zip(rows, spans, strict=True):
        if row.pk and (row.span != span or row.conversation_id != (stored and stored.pk)):
            changed.append(row)
        row.span, row.id_digest, row.conversation = span, digest, stored
    StoredSpan.objects.bulk_update(changed, ["span", "conversation"], BATCH)
    StoredSpan.objects.bulk_create([row for row in rows if row.pk is None], BATCH)
    if stored is None:
        agent.conversations.filter(id_digest=digest).delete()


def _keep_house(agent: Agent, user: User, causes: str) -> None:
    now = timezone.now()
    lately = AuditEntry.objects.filter(action=_ACTION, at__gt=now - LOGGED_EVERY, who=str(user))
    if causes:
        lately = lately.exclude(details="")
    if not lately.filter(subject=f"Agent “{agent}”").exists():
        emit(_ACTION, agent, note=causes)
        with writing():
            StoredSpan.objects.filter(conversation=None, received_at__lt=now - STRAYS_KEPT_FOR).only("pk").delete()
