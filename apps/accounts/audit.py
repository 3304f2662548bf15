"""The audit log. Its entries are made around views, operations and commands, which need know nothing of it.

An entry has the words of a rule in `apps.accounts.permitted`, the names of the rows concerned, and notes. Nothing else
of a request is copied, so no key or password can get into it.
"""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.db import DatabaseError, connection
from django.db.models import Model

from apps.accounts.models import AuditEntry, User
from apps.accounts.origins import Origin
from apps.core.database import storable, writing
from evalconsole.engine.common.wording import shorten

log = logging.getLogger(__name__)

# No username has brackets.
STRANGER = "(not signed in)"
OPERATOR = "(operator)"

# The ids in routes: the model of each, and what the log calls it.
KINDS = {
    "agent_id": ("agents.Agent", "Agent “{}”"),
    "version_id": ("agents.Version", "Version “{}”"),
    "environment_id": ("agents.Environment", "Environment “{}”"),
    "model_id": ("agents.ModelConnection", "Model “{}”"),
    "conversation_id": ("conversations.StoredConversation", "Conversation {.pk}"),  # its name is what someone said
    "chat_id": ("conversations.StoredConversation", "Conversation {.pk}"),
    "case_id": ("cases.TestCase", "Test case “{}”"),
    "persona_id": ("cases.OwnPersona", "Persona “{}”"),
    "expectation_id": ("cases.SharedExpectation", "Expectation “{}”"),
    "run_id": ("runs.Run", "Run {.pk}"),
    "result_id": ("runs.Result", "Result {.pk}"),
    "improvement_id": ("insights.Improvement", "Improvement {.pk}"),
    "climb_id": ("insights.Improvement", "Improvement {.pk}"),  # its name in the API
    "schedule_id": ("automation.Schedule", "Schedule “{}”"),
    "notice_id": ("automation.Notice", "Notice “{}”"),
    "person_id": ("accounts.User", "Person “{}”"),
    "invitation_id": ("accounts.Invitation", "Invitation of {}"),
    "token_id": ("accounts.ApiToken", "Token “{}”"),
}
_WORDING = dict(KINDS.values())
_BOOKKEEPING = ("accounts_cache", "django_session")
_MOST_SUBJECTS = 6
_LONGEST_TEXT = 1000


@dataclass
class AuditEvent:
    """What is learnt while one request is served."""

    subjects: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    wrote: bool = False

    def concerns(self, row: Model) -> None:
        if (wording := _WORDING.get(row._meta.label)) and len(self.subjects) <= _MOST_SUBJECTS:
            if owner := getattr(row, "agent", None) or getattr(row, "run", None):
                self.concerns(owner)
            if (name := wording.format(row)) not in self.subjects:
                self.subjects.append(name)

    def concerns_ids(self, ids: Mapping[str, object]) -> None:
        """Before the work is done, which may delete or rename the rows."""
        for key, value in ids.items():
            if key in KINDS and (row := apps.get_model(KINDS[key][0])._default_manager.filter(pk=value).first()):
                self.concerns(row)

    def concerns_each(self, key: str, ids: object) -> None:
        """`ids` is as it was sent, and may be anything."""
        for one in ids[: _MOST_SUBJECTS + 1] if isinstance(ids, list) else []:
            if re.fullmatch("[0-9]{1,18}", str(one)):
                self.concerns_ids({key: one})

    @property
    def words(self) -> dict[str, Any]:
        more = ["…"] if self.subjects[_MOST_SUBJECTS:] else []
        return {"subject": " · ".join(self.subjects[:_MOST_SUBJECTS] + more), "details": " ".join(self.notes)}

    def see_statement(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if str(sql).startswith(("INSERT", "UPDATE", "DELETE")) and not any(name in sql for name in _BOOKKEEPING):
            self.wrote = True
        return execute(sql, *arguments)


_present: ContextVar[AuditEvent | None] = ContextVar("event", default=None)


@contextmanager
def watching() -> Iterator[AuditEvent]:
    event = AuditEvent()
    token = _present.set(event)
    try:
        with connection.execute_wrapper(event.see_statement):
            yield event
    finally:
        _present.reset(token)


def present() -> AuditEvent | None:
    return _present.get()


def note(sentence: str) -> None:
    """Add to the details of the present request's entry."""
    if event := _present.get():
        event.notes.append(sentence)


def note_saved(instance: Model, created: bool, **_: object) -> None:
    """A new user is not a subject: the first command of an install makes the admin, in passing."""
    if created and not isinstance(instance, User) and (event := _present.get()):
        event.concerns(instance)


def record(
    who: object, origin: Origin, action: str, *, subject: str = "", details: str = "", refused: bool = False
) -> AuditEntry:
    entry = AuditEntry(who=str(who), channel=origin.channel, address=origin.address, action=action)
    store(entry, subject=subject, details=details, refused=refused)
    return entry


def store(entry: AuditEntry, *, subject: str, details: str, refused: bool = False) -> None:
    """The change itself is committed by now, so failing here must not make it look as if it had failed."""
    entry.subject, entry.details = (storable(shorten(text, _LONGEST_TEXT)) for text in (subject, details))
    entry.refused = refused
    try:
        with writing():
            entry.save()
    except DatabaseError:
        log.exception("The audit log lacks an entry: %s (%s)", entry, entry.subject)
