"""Reads tool results of any shape."""

import json
from collections.abc import Iterable, Iterator

import regex

from evalconsole.engine.common.base import Json
from evalconsole.engine.schema.conversation import END_SESSION, ToolCall, ToolResult, Turn

_FAILED = r"error|exception|fail(?:ed|ure)?|denied|declined|rejected|unavailable|not.?found|invalid|timed?.?out"
_OUTCOME_FIELD = regex.compile(r"(?:^|\.)(?:status|state|result|outcome|code|status_?code)$", regex.IGNORECASE)


def decoded(result: Json) -> Json:
    """Many tools return their JSON as a string."""
    if isinstance(result, str) and result.lstrip().startswith(("{", "[")):
        try:
            parsed: Json = json.loads(result)
        except (ValueError, RecursionError):
            return result
        return parsed
    return result


def leaves(value: Json, path: str = "") -> Iterator[tuple[str, Json]]:
    """Each plain value with the dotted names that lead to it. Empty containers count as `None`."""
    if isinstance(value, dict) and value:
        for name, item in value.items():
            yield from leaves(item, f"{path}.{name}" if path else name)
    elif isinstance(value, list) and value:
        for item in value:
            yield from leaves(item, path)
    else:
        yield path, None if isinstance(value, dict | list) else value


def lists_in(values: Iterable[Json]) -> Iterator[list[Json]]:
    for value in values:
        if isinstance(value, list):
            yield value
        if isinstance(value, dict | list):
            yield from lists_in(value.values() if isinstance(value, dict) else value)


def is_empty(result: Json) -> bool:
    values = [value for _, value in leaves(result)]
    return not any(values) and (None in values or "" in values)


def is_error(result: Json) -> bool:
    if isinstance(result, str):
        return bool(regex.match(rf"\W*(?:\w+ )?\w*(?:{_FAILED})\b", result, regex.IGNORECASE))
    if not isinstance(result, dict):
        return False
    for path, value in leaves(result):
        if path.count(".") > 1:  # deeper down it describes a record, not the call
            continue
        if value and regex.search(r"(?i)(?:^|\.)(?:is_?)?(?:error|exception)(?:s|_?message|_?code)?(?:\.|$)", path):
            return True
        if value is False and regex.search(r"(?i)(?:^|\.)(?:ok|success(?:ful)?|succeeded)$", path):
            return True
        if _OUTCOME_FIELD.search(path) and regex.fullmatch(rf"(?i)\w*(?:{_FAILED})\b.*|[45]\d\d", str(value)):
            return True
    return False


def successful_calls(turn: Turn) -> list[ToolCall]:
    results = ((call, turn.result_of(call)) for call in turn.tool_calls if call.name != END_SESSION)
    answers = ((call, decoded(result.result)) for call, result in results if result)
    return [call for call, answer in answers if not is_error(answer) and not is_empty(answer)]


def failed_tools(turn: Turn) -> Iterator[tuple[str, str, bool]]:
    """Each with what it reported, and whether the turn ended on it. A retry makes up for an earlier failure."""
    tools: dict[str, str] = {}
    results: dict[str, Json] = {}
    for step in turn.steps:
        if step.type == "tool_call" and step.name != END_SESSION:
            tools[step.id] = step.name
        elif isinstance(step, ToolResult) and (tool := tools.pop(step.id, None)):
            results.pop(tool, None)
            results[tool] = decoded(step.result)
    last = next(reversed(results), None)
    for tool, result in results.items():
        if is_error(result):
            yield tool, "an error", tool == last
        elif tool == last and all(map(is_empty, results.values())):
            yield tool, "nothing", True
