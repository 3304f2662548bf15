"""Our own log: a `history` in the shapes of the webhook contract."""

from typing import Any

from pydantic import ValidationError

from evalconsole.engine.common.base import Json, JsonObject, Model
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.conversation import Handoff, Message, ToolCall, ToolResult, UserInput
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.logs.record import TIME_KEYS, Record, unpacked
from evalconsole.formats.parsing.nodes import snake_case
from evalconsole.formats.parsing.validation import explain
from evalconsole.formats.problems import closest, suggestion
from evalconsole.formats.registry import reads_log

_ITEMS: dict[str, type[Model]] = {
    "user": UserInput,
    "message": Message,
    "tool_call": ToolCall,
    "tool_result": ToolResult,
    "handoff": Handoff,
}
_IDS = dict.fromkeys(("tool_call_id", "call_id"), "id")
_SYNONYMS = {
    "user": {"content": "text"},
    "message": {"content": "text"},
    "tool_call": _IDS | dict.fromkeys(("arguments", "parameters", "params", "input"), "args"),
    "tool_result": _IDS | dict.fromkeys(("output", "response", "content"), "result"),
}
_DATA = {"tool_call": "args", "tool_result": "result"}  # optional, so that a wrong key would pass unnoticed
_LABELS = {"id", "name", "agent", "role", *TIME_KEYS}  # which logs put on any step, and which hold none of its data
_KEYS = ["id", "conversation_id", "variables", "history"]


def _is_ours(fields: JsonObject) -> bool:
    history = fields.get("history")
    if isinstance(history, list):  # others use the word for messages with roles
        return not any(isinstance(item, dict) and "role" in item and "type" not in item for item in history)
    return "messages" not in fields and "events" not in fields and bool(closest("history", fields, 0.85))


@reads_log(_is_ours)
def _read(record: Record) -> None:
    # Other keys are attributes. One that is nearly ours would silently lose its meaning.
    others = (key for key in record.fields if snake_case(key) not in _KEYS or key.lower() in _KEYS)
    near = ((key, closest(key, _KEYS, 0.85)) for key in others)
    mistyped = {meant: key for key, meant in near if meant and meant not in record.fields}
    for meant, key in mistyped.items():
        record.refuse(f"There is no key {quoted(key)}. Did you mean {meant}?", key)
    if isinstance(variables := record.take("variables"), dict | None):
        record.variables = variables or {}
    else:
        record.refuse('This needs names with values, such as {"tier": "gold"}.', "variables")
    if isinstance(history := record.take("history"), list):
        for index, raw in enumerate(history):
            record.items += filter(None, [_item(raw, f"history[{index}]", record)])
    elif "history" not in mistyped:
        record.refuse("This needs a list of what was said and done.", "history")


def _item(raw: Json, place: str, record: Record) -> Any:
    if not isinstance(raw, dict) or raw.get("type") is None:
        return record.refuse(f"An item is an object with a “type”: {', '.join(_ITEMS)}.", place)
    kind = as_text(raw["type"]).strip().lower()
    if kind not in _ITEMS:
        return record.refuse(f"There is no type {quoted(kind)}. {suggestion(kind, _ITEMS)}", f"{place}.type")
    record.note_time(raw)
    model, known = _ITEMS[kind], _known(raw, kind, place, record)
    known |= {key: as_text(known[key]) for key in ("id", "dtmf") if key in known}
    if "args" in known:
        known["args"] = unpacked(known["args"])
    try:
        return model.model_validate(known)
    except ValidationError as error:
        for path, text in explain(error, model):
            record.refuse(text, ".".join([place, *map(str, path)]))


def _known(raw: JsonObject, kind: str, place: str, record: Record) -> JsonObject:
    """The step's own keys. Any other is named: as an error where it may hold what the step lacks."""
    fields = _ITEMS[kind].model_fields
    given = {key: value for key, value in raw.items() if key != "type" and value is not None}
    known: JsonObject = {key: value for key, value in given.items() if key in fields}
    unknown = []
    for key in (key for key in given if key not in fields):
        if (meant := _SYNONYMS.get(kind, {}).get(snake_case(key))) and meant not in known:
            known[meant] = given[key]
        elif snake_case(key) not in _LABELS:
            unknown.append(key)
    for key in unknown:
        if kind in _DATA and _DATA[kind] not in known and not isinstance(given[key], int | float):
            way_out = f'Did you mean {_DATA[kind]}? If not, add "{_DATA[kind]}": {{}}.'
            record.refuse(f"There is no key {quoted(key)} in a {kind}. {way_out}", f"{place}.{key}")
        else:
            record.warnings.append(f"The key {quoted(key, 40)} is not known in a {kind} item, so it is left out.")
    return known
