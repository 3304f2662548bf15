"""A golden as the short YAML that its editor shows. Whatever has its default value is left out."""

from typing import Any, get_args

from pydantic import BaseModel

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import Expectation, Golden, GoldenTurn, Resource
from evalconsole.engine.schema.conversation import INPUT_KINDS
from evalconsole.engine.text.placeholders import has_braces
from evalconsole.formats.parsing.documents import Document
from evalconsole.formats.parsing.yaml_loading import KeyPath
from evalconsole.formats.problems import Problem, UnreadableError, suggestion

_CASE_KEYS = [
    *("name", "notes", "tags", "environments", "language", "external_id", "variables", "start", "turns"),
    *("must_occur", "sequential", "judged_expectations", "overrides", "placeholders", "table"),
]
_TURN_KEYS = {
    "variables": "variables",
    "inputs": "user",
    "expectations": "expect",
    "metadata": "metadata",
    "recording": "recording",
}
# By an expectation's type: the key that starts it, and the field that this key holds.
_LEADS = {
    "message": ("reply", "text"),
    "tool_call": ("tool_call", "name"),
    "tool_response": ("tool_response", "name"),
    "handoff": ("handoff", "target"),
    "variables": ("variables", "values"),
    "no_tool_calls": ("no_tool_calls", None),
    "flow": ("flow", "name"),
    "intent": ("intent", "name"),
}
_TYPES = {lead: kind for kind, (lead, _) in _LEADS.items()}
_FIELDS = {model.model_fields["type"].default: list(model.model_fields) for model in get_args(get_args(Expectation)[0])}
_RESOURCE_TYPES = list(get_args(Resource.model_fields["type"].annotation))


def shorten(golden: Golden) -> JsonObject:
    short: dict[str, Any] = _stated(golden) | {"turns": [_short_turn(turn) for turn in golden.turns]}
    if has_braces(golden):
        short["placeholders"] = golden.placeholders
    if golden.start:
        short["start"] = {golden.start.type: golden.start.name}
    if golden.must_occur:
        short["must_occur"] = [{part.type: part.name} for part in golden.must_occur]
    return {key: short[key] for key in _CASE_KEYS if short.get(key, {}) != {}}


def _stated(model: BaseModel) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_defaults=True)


def _short_turn(turn: GoldenTurn) -> JsonObject:
    inputs: Json = [_stated(one) for one in turn.inputs]
    if len(turn.inputs) == 1 and turn.inputs[0].text is not None:
        inputs = turn.inputs[0].text
    short: JsonObject = {
        "variables": turn.variables,
        "user": inputs,
        "expect": [_short_expectation(one) for one in turn.expectations],
        "metadata": turn.metadata,
        "recording": {"data": turn.recording.data} if turn.recording else {},
    }
    return {key: value for key, value in short.items() if value not in ({}, [])}


def _short_expectation(expected: Expectation) -> JsonObject:
    lead, field = _LEADS[expected.type]
    rest = _stated(expected)
    first = rest.pop(field) if field else True
    remarks = {key: rest.pop(key) for key in ("context_only", "note") if key in rest}
    return {lead: first} | rest | remarks


def expand(document: Document) -> JsonObject:
    """The fields of a `Golden`, which has yet to check their values. Raises `UnreadableError` for a wrong shape."""
    expander = _Expander(document)
    fields = expander.case(document.value)
    if expander.problems:
        raise UnreadableError(*expander.problems)
    return fields


def short_path(path: KeyPath) -> KeyPath:
    """Where the short form has what a `Golden` has at `path`."""
    if len(path) > 2 and path[0] == "turns":
        return (*path[:2], _TURN_KEYS.get(str(path[2]), path[2]), *path[3:])
    return path


class _Expander:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.problems: list[Problem] = []

    def case(self, value: Json) -> JsonObject:
        fields = self._keys(value, _CASE_KEYS, ())
        if "turns" in fields:
            fields["turns"] = [self._turn(*item) for item in self._items(fields["turns"], ("turns",))]
        if fields.get("start") is not None:
            fields["start"] = self._resource(fields["start"], ("start",))
        parts = self._items(fields.get("must_occur"), ("must_occur",))
        return fields | {"must_occur": [self._resource(*item) for item in parts]}

    def _turn(self, value: Json, path: KeyPath) -> JsonObject:
        short = self._keys(value, list(_TURN_KEYS.values()), path)
        user = short.get("user")
        inputs = self._items(user if user is None or isinstance(user, list) else [user], (*path, "user"))
        expected = self._items(short.get("expect"), (*path, "expect"))
        return {
            "variables": {} if short.get("variables") is None else short["variables"],
            "inputs": [self._input(*item) for item in inputs],
            "expectations": [self._expectation(*item) for item in expected],
            "metadata": short.get("metadata", {}),
            "recording": short.get("recording"),
        }

    def _input(self, value: Json, path: KeyPath) -> JsonObject:
        return self._keys(value, list(INPUT_KINDS), path) if isinstance(value, dict) else {"text": value}

    def _expectation(self, value: Json, path: KeyPath) -> JsonObject:
        if not isinstance(value, dict) or not (lead := next((key for key in value if key in _TYPES), None)):
            first = next(iter(value), "") if isinstance(value, dict) else ""
            self._refuse(f"Say what is expected here, as in “reply: Hello”. {suggestion(first, _TYPES)}", path)
            return {}
        kind = _TYPES[lead]
        field = _LEADS[kind][1]
        fields = self._keys(value, [lead, *(key for key in _FIELDS[kind] if key not in {"type", field})], path)
        first_value = fields.pop(lead)
        if not field and first_value is not True:
            self._refuse(f"Write “{lead}: true”, or remove it.", path)
        return fields | {"type": kind} | ({field: first_value} if field else {})

    def _resource(self, value: Json, path: KeyPath) -> JsonObject:
        if not isinstance(value, dict) or len(value) != 1:
            self._refuse("This needs one kind and its name, as in “agent: billing”.", path)
            return {}
        [(kind, name)] = self._keys(value, _RESOURCE_TYPES, path).items()
        return {"type": kind, "name": name}

    def _keys(self, value: Json, known: list[str], path: KeyPath) -> JsonObject:
        if not isinstance(value, dict):
            self._refuse(f"This needs keys with values. Its keys are: {', '.join(known)}.", path)
            return {}
        for key in value:
            if key not in known:
                self._refuse(f"There is no key {quoted(key)} here. {suggestion(key, known)}", (*path, key))
        return dict(value)

    def _items(self, value: Json, path: KeyPath) -> list[tuple[Json, KeyPath]]:
        if isinstance(value, list):
            return [(item, (*path, index)) for index, item in enumerate(value)]
        if value is not None:
            self._refuse("This needs a list. Start each item with a dash.", path)
        return []

    def _refuse(self, message: str, path: KeyPath) -> None:
        self.problems.append(self._document.problem(message, path))
