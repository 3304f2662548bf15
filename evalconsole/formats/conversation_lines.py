"""Conversations as JSON Lines: one a line, in the shape of the webhook's `history`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH, Json, JsonObject, Model
from evalconsole.engine.common.values import parse_json
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.connectors.native.reply import read_reply
from evalconsole.engine.schema.conversation import Handoff, HistoryItem, Message, ToolCall, ToolResult, Turn, UserInput
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.parsing.text import check_upload_size, decode
from evalconsole.formats.parsing.validation import explain
from evalconsole.formats.problems import Problem, UnreadableError, closest, suggestion

_ITEMS: dict[str, type[Model]] = {
    "user": UserInput,
    "message": Message,
    "tool_call": ToolCall,
    "tool_result": ToolResult,
    "handoff": Handoff,
}
_KEYS = ["id", "conversation_id", "variables", "history"]
_SHAPE = 'Write one conversation a line: {"id": "…", "history": […]}.'


@dataclass(frozen=True)
class ConversationLine:
    line: int
    id: str  # empty if it has none
    turns: list[Turn]


def read_conversation_lines(data: bytes, filename: str = "") -> list[ConversationLine]:
    """All of them, or `UnreadableError` with every problem."""
    check_upload_size(data, filename)
    text = decode(data)
    if text is None:
        raise UnreadableError(Problem(f"This is not a text file. {_SHAPE}", filename))
    lines = [(number, line.strip()) for number, line in enumerate(text.content.split("\n"), start=1) if line.strip()]
    if not lines:
        raise UnreadableError(Problem(f"The file is empty. {_SHAPE}", filename))
    if len(lines) > limits.CASES_PER_IMPORT:
        message = f"The file has {len(lines):,} lines, over the limit of {limits.CASES_PER_IMPORT:,}. Split it."
        raise UnreadableError(Problem(message, filename))
    if len(lines) > 1 and lines[0][1] in {"{", "[", "[{"}:
        raise UnreadableError(Problem(f"This JSON is spread over several lines. {_SHAPE}", filename, lines[0][0]))

    conversations: list[ConversationLine] = []
    problems: list[Problem] = []
    by_id: dict[str, ConversationLine] = {}
    for number, line in lines:
        try:
            conversation = read_conversation(_parsed(line.lstrip("\ufeff")), number)
        except UnreadableError as error:
            problems += [Problem(one.message, filename, number, one.column, in_table=False) for one in error.problems]
            continue
        first = by_id.setdefault(conversation.id, conversation)
        if conversation.id and first.turns != conversation.turns:
            message = f"Line {first.line} has the same id and another conversation. Give each its own."
            problems.append(Problem(message, filename, number, "id", in_table=False))
        conversations.append(conversation)
    if problems:
        raise UnreadableError(*problems)
    return conversations


def read_conversation(value: Json, line: int = 1) -> ConversationLine:
    """One line's value. Raises `UnreadableError`."""
    record: Json = {"history": value} if isinstance(value, list) else value
    if not isinstance(record, dict):
        raise UnreadableError(Problem(f"This is not a conversation. {_SHAPE}"))
    problems = list(_record_problems(record))
    items: list[HistoryItem] = []
    history = record.get("history")
    for index, raw in enumerate(history if isinstance(history, list) else []):
        try:
            items.append(_item(raw, f"history[{index}]"))
        except UnreadableError as error:
            problems += error.problems
    if not problems and not any(isinstance(item, UserInput) for item in items):
        problems.append(Problem('No user speaks here. Add an item such as {"type": "user", "text": "Hello"}.'))
    variables = record.get("variables")
    turns = turns_from(items, variables if isinstance(variables, dict) else {})
    if any(len(turn.steps) > limits.STEPS_PER_REPLY for turn in turns):
        problems.append(Problem(f"A turn has more than the limit of {limits.STEPS_PER_REPLY:,} steps."))
    if problems:
        raise UnreadableError(*problems)
    _pair_results(turns)
    return ConversationLine(line, as_text(_id_of(record)).strip(), turns)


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


def _parsed(line: str) -> Json:
    try:
        return parse_json(line)
    except ValueError as error:
        cause = re.sub(r"at line \d+ column", "at character", str(error)).replace("EOF", "the line ends")
        raise UnreadableError(Problem(f"This is not valid JSON: {cause}. {_SHAPE}")) from None


def _id_of(record: JsonObject) -> Json:
    return next((record[key] for key in ("id", "conversation_id") if record.get(key) is not None), "")


def _record_problems(record: JsonObject) -> Iterator[Problem]:
    # Other keys are ignored, as logs have many. One that is nearly ours would silently lose its data.
    others = (key for key in record if key not in _KEYS)
    mistyped = {meant: key for key in others if (meant := closest(key, _KEYS, 0.85)) and meant not in record}
    for meant, key in mistyped.items():
        yield Problem(f"There is no key {quoted(key)}. Did you mean {meant}?", column=key)
    if not isinstance(record.get("history"), list) and "history" not in mistyped:
        yield Problem(f"This needs a list of what was said and done. {_SHAPE}", column="history")
    if not isinstance(record.get("variables"), dict | None):
        yield Problem('This needs names with values, such as {"tier": "gold"}.', column="variables")
    given = _id_of(record)
    if type(given) not in {str, int} or len(str(given)) > MAX_NAME_LENGTH:
        yield Problem(f"An id is a whole number, or a text of at most {MAX_NAME_LENGTH} characters.", column="id")


def _item(raw: Json, place: str) -> Any:
    if isinstance(raw, dict) and "history" in raw and "type" not in raw:
        raise UnreadableError(Problem(f"This is a whole conversation inside a list. {_SHAPE}", column=place))
    if not isinstance(raw, dict) or raw.get("type") is None:
        raise UnreadableError(Problem(f"An item is an object with a “type”: {', '.join(_ITEMS)}.", column=place))
    kind = as_text(raw["type"]).strip().lower()
    if kind not in _ITEMS:
        message = f"There is no type {quoted(kind)}. {suggestion(kind, _ITEMS)}"
        raise UnreadableError(Problem(message, column=f"{place}.type"))
    model = _ITEMS[kind]
    known = {key: raw[key] for key in model.model_fields if key != "type" and raw.get(key) is not None}
    try:
        return model.model_validate(known | {key: as_text(known[key]) for key in ("id", "dtmf") if key in known})
    except ValidationError as error:
        problems = (Problem(text, column=".".join([place, *map(str, path)])) for path, text in explain(error, model))
        raise UnreadableError(*problems) from None


def _pair_results(turns: list[Turn]) -> None:
    """Ids may be missing or repeated, as in a webhook's replies."""
    taken: set[str] = set()
    for turn in turns:
        if turn.tool_calls:
            turn.steps = read_reply({"steps": [step.model_dump() for step in turn.steps]}, taken, str).steps
            taken |= {call.id for call in turn.tool_calls}
