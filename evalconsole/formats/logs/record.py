"""One logged conversation, whichever format it comes in."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH, Json, JsonObject
from evalconsole.engine.common.values import parse_json
from evalconsole.engine.connectors.native.reply import read_reply
from evalconsole.engine.schema.conversation import HistoryItem, Turn, UserInput
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.parsing.nodes import snake_case
from evalconsole.formats.problems import Problem, UnreadableError

# The start of a conversation comes before its end.
TIME_KEYS = (
    *("started_at", "start_time", "created_at", "create_time", "created", "timestamp", "time", "datetime", "date"),
    *("last_update_time", "updated_at"),
)
CONVERSATION_KEYS = ("conversation_id", "session_id", "thread_id", "chat_id")
_ID_KEYS = ("id", *CONVERSATION_KEYS)
_EARLIEST = 1e8  # seconds; a smaller number is an offset or a duration
_LATEST = 1e11  # a larger one counts thousandths, or finer


@dataclass(frozen=True)
class LoggedConversation:
    line: int
    id: str  # empty if it has none
    turns: list[Turn]
    started_at: datetime | None = None  # in UTC; `None` if the log does not say
    attributes: JsonObject = field(default_factory=dict)  # the record's other fields, such as a rating or a channel
    warnings: list[str] = field(default_factory=list)  # what was left out; they name keys, and never quote values
    text_only: bool = False  # its format has no place for tool calls, so the agent may have made any


@dataclass
class Record:
    """What a format's reader fills in from one JSON object."""

    fields: JsonObject
    items: list[HistoryItem] = field(default_factory=list)
    variables: JsonObject = field(default_factory=dict)
    changes: list[tuple[int, JsonObject]] = field(default_factory=list)  # of variables, after that many items
    times: list[datetime] = field(default_factory=list)  # of its items
    used: set[str] = field(default_factory=set)  # the fields that are no attributes
    problems: list[Problem] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def take(self, key: str) -> Json:
        self.used.add(key)
        return self.fields.get(key)

    def refuse(self, message: str, place: str = "") -> None:
        self.problems.append(Problem(message, column=place, in_table=False))

    def note_time(self, item: JsonObject) -> None:
        self.times += filter(None, [_time_in(item, TIME_KEYS)])

    def conversation(self, line: int) -> LoggedConversation:
        """Raises `UnreadableError`."""
        given = self._id()
        if not self.problems and not any(isinstance(item, UserInput) for item in self.items):
            self.refuse("No user speaks here. A conversation needs at least one input from the user.")
        turns = turns_from(self.items, self.variables)
        if any(len(turn.steps) > limits.STEPS_PER_REPLY for turn in turns):
            self.refuse(f"A turn has more than the limit of {limits.STEPS_PER_REPLY:,} steps.")
        if self.problems:
            raise UnreadableError(*self.problems)
        self._apply_changes(turns)
        _pair_results(turns)
        started = min(filter(None, [_time_in(self.fields, TIME_KEYS), *self.times]), default=None)
        attributes: JsonObject = {
            key: value for key, value in self.fields.items() if key not in self.used and value is not None
        }
        return LoggedConversation(line, given, turns, started, attributes, list(dict.fromkeys(self.warnings)))

    def _id(self) -> str:
        keys = {snake_case(key): key for key, value in self.fields.items() if value is not None}
        given = next((self.take(keys[key]) for key in _ID_KEYS if key in keys), "")
        if type(given) not in {str, int} or len(str(given)) > MAX_NAME_LENGTH:
            self.refuse(f"An id is a whole number, or a text of at most {MAX_NAME_LENGTH} characters.", "id")
        return as_text(given).strip()

    def _apply_changes(self, turns: list[Turn]) -> None:
        variables, reached, waiting = self.variables, 0, self.changes[::-1]
        for turn in turns if waiting else ():
            turn.variables, reached = variables, reached + len(turn.items)
            while waiting and waiting[-1][0] <= reached:
                turn.variable_changes = turn.variable_changes | waiting.pop()[1]
            variables = turn.variables_after


def turns_from(history: Sequence[HistoryItem], variables: JsonObject) -> list[Turn]:
    """A turn begins where the user speaks after the agent."""
    turns: list[Turn] = []
    for item in history:
        if not turns or (isinstance(item, UserInput) and turns[-1].steps):
            turns.append(Turn(variables=variables))
        if isinstance(item, UserInput):
            turns[-1].inputs.append(item)
        else:
            turns[-1].steps.append(item)
    return turns


def unpacked(value: Json) -> Json:
    """Logs often hold arguments and results as JSON within a text."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError):
            return parse_json(value)
    return value


def time_of(value: Json) -> datetime | None:
    """From ISO 8601 or Unix time. A time without a zone is taken as UTC, and 01/02/2024 is not guessed at."""
    with suppress(ValueError, OverflowError, OSError):
        if isinstance(value, str) and not value.replace(".", "", 1).isdigit():
            time = datetime.fromisoformat(value.strip().removesuffix(" UTC"))
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
        if isinstance(value, str | int | float) and (seconds := float(value)) > _EARLIEST:
            seconds = next((part for scale in (1, 1e3, 1e6, 1e9) if (part := seconds / scale) < _LATEST), seconds)
            return datetime.fromtimestamp(seconds, UTC)
    return None


def _time_in(fields: JsonObject, keys: Collection[str]) -> datetime | None:
    by_key = {snake_case(key): value for key, value in fields.items()}
    return next((time for key in keys if key in by_key and (time := time_of(by_key[key]))), None)


def _pair_results(turns: list[Turn]) -> None:
    """Ids may be missing or repeated, as in a webhook's replies."""
    taken: set[str] = set()
    for turn in turns:
        if turn.tool_calls:
            turn.steps = read_reply({"steps": [step.model_dump() for step in turn.steps]}, taken, str).steps
            taken |= {call.id for call in turn.tool_calls}
