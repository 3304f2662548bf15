"""What importing a log would do."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from apps.agents.models import Agent
from apps.conversations.attributes import filterable
from apps.conversations.models import Source, StoredConversation
from apps.conversations.services import digest_of, redaction_of, row_of
from apps.core.database import BATCH
from evalconsole.formats.logs.record import LoggedConversation

SHOWN, MOST_NAMES = 3, 30


@dataclass
class Preview:
    count: int = 0
    stored_already: int = 0
    undated: int = 0
    first_time: datetime | None = None
    last_time: datetime | None = None
    attributes: list[str] = field(default_factory=list)  # their names, in the first conversations
    warnings: list[str] = field(default_factory=list)
    examples: list[StoredConversation] = field(default_factory=list)  # as they would be stored


def preview_of(agent: Agent, conversations: Iterator[LoggedConversation]) -> Preview:
    """Nothing is stored."""
    preview, setting, warnings = Preview(), redaction_of(agent), Counter[str]()
    while batch := list(islice(conversations, BATCH)):
        if not preview.count:
            rows = [row_of(one, agent, Source.UPLOAD, "", setting) for one in batch[:MOST_NAMES]]
            names = dict.fromkeys(name for row in rows for name, _ in filterable(row.transcript.attributes))
            preview.examples, preview.attributes = rows[:SHOWN], list(names)[:MOST_NAMES]
        preview.count += len(batch)
        preview.stored_already += agent.conversations.filter(id_digest__in=list(map(digest_of, batch))).count()
        preview.undated += sum(one.started_at is None for one in batch)
        times = list(filter(None, [preview.first_time, preview.last_time, *(one.started_at for one in batch)]))
        preview.first_time, preview.last_time = min(times, default=None), max(times, default=None)
        warnings.update(warning for one in batch for warning in one.warnings)
    preview.warnings = list(warnings)
    return preview
