"""The audit log. A service makes its change within `audited`, which stores the entry in the same transaction.

An entry has the service's words, the names of the rows concerned, and its notes. Nothing of a request is copied, so no
key or password can get into it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.db.models import Model

from apps.accounts.models import AuditEntry
from apps.accounts.origins import Origin
from apps.core.database import storable, writing
from evalconsole.engine.common.wording import shorten

# No username has brackets.
STRANGER = "(not signed in)"
OPERATOR = "(operator)"

# What the log calls a row. Not a conversation's name, which is what someone said.
_NAMES = {
    "agents.Agent": "Agent “{}”",
    "agents.Version": "Version “{}”",
    "agents.Environment": "Environment “{}”",
    "agents.ModelConnection": "Model “{}”",
    "conversations.StoredConversation": "Conversation {.pk}",
    "cases.TestCase": "Test case “{}”",
    "cases.OwnPersona": "Persona “{}”",
    "cases.SharedExpectation": "Expectation “{}”",
    "runs.Run": "Run {.pk}",
    "runs.Result": "Result {.pk}",
    "insights.Improvement": "Improvement {.pk}",
    "automation.Schedule": "Schedule “{}”",
    "automation.Notice": "Notice “{}”",
    "accounts.User": "Person “{}”",
    "accounts.Team": "Team “{}”",
    "accounts.Invitation": "Invitation of {}",
    "accounts.ApiToken": "Token “{}”",
}
_MOST_SUBJECTS = 6
_LONGEST_TEXT = 1000


@dataclass
class Event:
    subjects: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def concerns(self, *rows: Model) -> None:
        for row in rows:
            if row.pk and (wording := _NAMES.get(row._meta.label)) and len(self.subjects) <= _MOST_SUBJECTS:
                if owner := getattr(row, "agent", None) or getattr(row, "run", None):
                    self.concerns(owner)
                if (name := wording.format(row)) not in self.subjects:
                    self.subjects.append(name)

    @property
    def subject(self) -> str:
        return " · ".join(self.subjects[:_MOST_SUBJECTS] + ["…"] * (len(self.subjects) > _MOST_SUBJECTS))


_actor: ContextVar[tuple[object, Origin] | None] = ContextVar("actor", default=None)
_event: ContextVar[Event | None] = ContextVar("event", default=None)


@contextmanager
def acting(who: object, origin: Origin, *, unless_known: bool = False) -> Iterator[None]:
    """Says whose changes follow. Without it they are the console's own housekeeping, which is not logged."""
    token = _actor.set(_actor.get() if unless_known and _actor.get() else (who, origin))
    try:
        yield
    finally:
        _actor.reset(token)


def actor() -> object:
    """Whose changes these are: a user, `OPERATOR`, or `None` for the console's own."""
    return known[0] if (known := _actor.get()) else None


@contextmanager
def audited(action: str, *rows: Model, lock: str = "", note: str = "") -> Iterator[Event]:
    """Like `writing`. Rows that are created within are named too, and an inner use is part of the outer's entry."""
    outer, actor = _event.get(), _actor.get()
    event = Event(outer.subjects if outer else [], [note] if note else [])
    token = _event.set(event)
    try:
        with writing(lock):
            event.concerns(*rows)  # now, since the change may delete or rename them
            yield event
            if actor and not outer:
                record(*actor, action, subject=event.subject, details=" ".join(event.notes))
    finally:
        _event.reset(token)


def emit(action: str, *rows: Model, note: str = "") -> None:
    """For what changes nothing, such as an export; or within the transaction of a change that is made elsewhere."""
    if _actor.get():
        with audited(action, *rows, note=note):
            pass


def note_saved(instance: Model, created: bool, **_: object) -> None:
    if created and (event := _event.get()):
        event.concerns(instance)


def record(
    who: object, origin: Origin, action: str, *, subject: str = "", details: str = "", refused: bool = False
) -> None:
    subject, details = (storable(shorten(text, _LONGEST_TEXT)) for text in (subject, details))
    with writing():
        AuditEntry.objects.create(
            who=str(who),
            channel=origin.channel,
            address=origin.address,
            action=action,
            subject=subject,
            details=details,
            refused=refused,
        )


def record_forbidden(who: object, origin: Origin, attempt: str) -> None:
    record(who, origin, "Tried a change that they may not make", details=attempt, refused=True)
