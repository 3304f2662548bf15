"""Storing, finding, masking and deleting conversations."""

import pickle
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from tempfile import TemporaryFile

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from apps.accounts.audit import audited, emit
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.conversations.attributes import filterable, number_in
from apps.conversations.models import Attribute, RedactionSetting, Source, StoredConversation
from apps.conversations.signals import conversations_added, conversations_changed
from apps.conversations.traces.keeping import spans_mask
from apps.conversations.transcripts import Transcript
from apps.core.database import BATCH, batches, storable, writing
from apps.core.errors import RefusedError, StaleError
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.common.wording import counted, shorten
from evalconsole.engine.redaction import Masks, Rules, redact
from evalconsole.formats.logs.record import LoggedConversation

CONTENT_FIELDS = ["transcript", "redacted", "conversation_id", "turn_count", "opening_words", "search_text"]
_IMPORT_BATCH = 200


@dataclass(frozen=True)
class Imported:
    ids: list[int]  # of those that were created
    skipped_lines: list[int]  # their ids are stored already
    warnings: dict[str, list[int]]  # what was left out of those that were created, with their lines


def conversations_lock(agent_id: int) -> str:
    return f"conversations of {agent_id}"


def id_digest(conversation_id: str) -> str:
    return salted_hmac("evalconsole.conversations", conversation_id, algorithm="sha256").hexdigest()


def digest_of(given: LoggedConversation) -> str:
    return id_digest(given.id or Transcript(turns=given.turns).model_dump_json(exclude_defaults=True))


def conversations_import(
    *, agent: Agent, conversations: Iterable[LoggedConversation], user: User, source: Source = Source.UPLOAD
) -> Imported:
    """All or nothing, masked first if redaction is on. One without an id is known by its content.

    They wait on disk, masked, until the last has been read: so only a batch is in memory, and the write is short.
    """
    setting, imported, remaining = redaction_of(agent), Imported([], [], {}), iter(conversations)
    with TemporaryFile(dir=settings.HOME) as waiting:
        count = 0
        while batch := list(islice(remaining, _IMPORT_BATCH)):
            rows = [row_of(given, agent, source, user.get_username(), setting) for given in batch]
            pickle.dump([(row, given.line, given.warnings) for row, given in zip(rows, batch, strict=True)], waiting)
            count += 1
        waiting.seek(0)
        with audited("Added conversations", agent, lock=conversations_lock(agent.pk)) as event:
            _refuse_if_changed(setting)
            for _ in range(count):
                _add_new(agent, pickle.load(waiting), imported)
            event.notes.append(f"{counted(len(imported.ids), 'conversation')} added.")
    return imported


def _add_new(agent: Agent, batch: list[tuple[StoredConversation, int, list[str]]], imported: Imported) -> None:
    stored = agent.conversations.order_by().filter(id_digest__in=[row.id_digest for row, *_ in batch])
    taken, new = set(stored.values_list("id_digest", flat=True)), []
    for row, line, warnings in batch:
        if row.id_digest in taken:
            imported.skipped_lines.append(line)
        else:
            new.append(row)
            taken.add(row.id_digest)
            for warning in warnings:
                imported.warnings.setdefault(warning, []).append(line)
    StoredConversation.objects.bulk_create(new)
    _index_attributes(new)
    imported.ids.extend(row.pk for row in new)
    conversations_added.send(StoredConversation, agent=agent, conversations=new)


def conversation_store(
    *, agent: Agent, conversation: LoggedConversation, source: Source, created_by: str, digest: str = ""
) -> StoredConversation:
    """Add it, or replace the one with its id, masked first if redaction is on. For one that is still growing.

    `digest` stands for an id that is masked already. The caller writes the audit log, since this happens often.
    """
    setting = redaction_of(agent)
    row = row_of(conversation, agent, source, created_by, setting)
    row.id_digest = digest or row.id_digest
    with writing(lock=conversations_lock(agent.pk)):
        _refuse_if_changed(setting)
        stored = agent.conversations.defer("transcript", "search_text").filter(id_digest=row.id_digest).first()
        if stored is None:
            row.save()
            conversations_added.send(StoredConversation, agent=agent, conversations=[row])
        elif stored.is_chat:
            raise RefusedError("A chat in the simulator has this conversation’s id, and is not replaced.")
        else:
            if stored.redacted and not row.redacted:
                row.redacted = True
                fill(row, row.transcript, setting)
            if not row.has_own_time:
                row.started_at, row.has_own_time = stored.started_at, stored.has_own_time
            row.pk = stored.pk
            columns = [*CONTENT_FIELDS, "source", "updated_at", "started_at", "has_own_time"]
            agent.conversations.filter(pk=row.pk).update(**{name: getattr(row, name) for name in columns})
            Attribute.objects.filter(conversation=row.pk).delete()
            conversations_changed.send(StoredConversation, agent=agent, conversations=[row], only_masked=False)
        _index_attributes([row])
    return row


def conversations_matching(agent: Agent, text: str) -> QuerySet[StoredConversation]:
    """Those whose id or words hold every word of `text`, without their transcripts."""
    rows = agent.conversations.defer("transcript", "search_text")
    words = [Q(search_text__contains=word) for word in storable(text).casefold().split()[:20]]
    return rows.filter(Q(*words) | Q(id_digest=id_digest(text.strip()))) if words else rows


def conversations_delete(*, agent: Agent, conversations: QuerySet[StoredConversation]) -> int:
    with audited("Deleted conversations", agent, lock=conversations_lock(agent.pk)) as event:
        ids = list(conversations.values_list("pk", flat=True))
        event.concerns(*agent.conversations.filter(pk__in=ids[:10]))
        event.notes.append(f"{counted(len(ids), 'conversation')} deleted.")
        for batch in batches(ids):
            agent.conversations.filter(pk__in=batch).only("pk").delete()
    return len(ids)


def redaction_of(agent: Agent) -> RedactionSetting:
    return RedactionSetting.objects.filter(agent=agent).first() or RedactionSetting(agent=agent)


def redaction_save(*, agent: Agent, enabled: bool, chats: bool, rules: Rules, revision: int) -> None:
    with audited("Changed the redaction rules", agent, lock=conversations_lock(agent.pk)):
        setting = redaction_of(agent)
        if setting.revision != revision:
            raise StaleError("Someone else changed this setting while you were editing it.", setting.revision)
        setting.enabled, setting.rules, setting.revision = enabled, rules, revision + 1
        setting.chats = enabled and chats
        setting.save()


def conversations_mask(*, agent: Agent) -> int:
    """Apply the redaction setting to what is stored, and count the conversations that it changed."""
    setting, changed = redaction_of(agent), 0
    emit("Masked the stored conversations", agent)
    for ids in batches(list(agent.conversations.values_list("pk", flat=True)), 50):
        rows = list(agent.conversations.filter(pk__in=ids))
        altered = set()
        for row in rows:
            before = row.transcript
            fill(row, before, setting)
            altered |= {row.pk} if row.transcript != before else set()
        changed += len(altered)
        with writing(lock=conversations_lock(agent.pk)):
            for row in rows:
                # One that has moved on meanwhile was masked whole with its latest turn.
                unmoved = agent.conversations.filter(pk=row.pk, updated_at=row.updated_at)
                if unmoved.update(**{name: getattr(row, name) for name in CONTENT_FIELDS}) and row.pk in altered:
                    Attribute.objects.filter(conversation=row.pk).delete()
                    _index_attributes([row])
                    conversations_changed.send(StoredConversation, agent=agent, conversations=[row], only_masked=True)
                if row.source == Source.TRACE:
                    spans_mask(setting=setting, conversation=row)
    return changed


def fill(
    row: StoredConversation, transcript: Transcript, setting: RedactionSetting, masks: Masks | None = None
) -> Masks:
    """The only way that content gets into a row. One that was masked once stays so, whatever the setting is now."""
    masks = masks or Masks()
    if (setting.chats if row.is_chat else setting.enabled) or row.redacted:
        try:
            transcript, masks = redact(transcript, setting.rules, masks)
        except FaultError as error:
            raise RefusedError(f"{error} A conversation that cannot be masked is not stored.") from None
        row.redacted = True
    row.transcript = transcript
    row.conversation_id = storable(transcript.uploaded_as) or row.conversation_id
    row.turn_count = len(transcript.turns)
    row.opening_words = storable(shorten(transcript.opening_words, 140))
    sessions = [turn.session for turn in transcript.turns[-1:] if turn.session]  # holds the agent's own id for it
    row.search_text = storable("\n".join([row.conversation_id, *sessions, *transcript.words])).casefold()
    return masks


def row_of(
    given: LoggedConversation, agent: Agent, source: Source, created_by: str, setting: RedactionSetting
) -> StoredConversation:
    """As it would be stored."""
    digest, now = digest_of(given), timezone.now()
    row = StoredConversation(
        agent_id=agent.pk,
        source=source,
        id_digest=digest,
        conversation_id=digest[:12],
        created_by=created_by,
        updated_at=now,
        started_at=given.started_at or now,
        has_own_time=given.started_at is not None,
    )
    transcript = Transcript(
        turns=given.turns, uploaded_as=given.id, attributes=given.attributes, text_only=given.text_only
    )
    fill(row, transcript, setting)
    return row


def _refuse_if_changed(setting: RedactionSetting) -> None:
    if redaction_of(setting.agent).revision != setting.revision:
        raise RefusedError("Someone changed the redaction setting just now, so nothing was stored. Try again.")


def _index_attributes(rows: Sequence[StoredConversation]) -> None:
    attributes = [
        Attribute(
            conversation_id=row.pk,
            agent_id=row.agent_id,
            name=storable(name),
            value=storable(value),
            number=number_in(value),
        )
        for row in rows
        for name, value in filterable(row.transcript.attributes)
    ]
    Attribute.objects.bulk_create(attributes, BATCH)
