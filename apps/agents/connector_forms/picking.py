"""A real response as lines, each with the paths of the `http` connector that it could be."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import jmespath

from evalconsole.engine.common.base import Json
from evalconsole.engine.connectors.mapped import PathChoice, path_choices

MOST_LINES = 300

# What each part of a call is usually named, in lower case and without underscores.
IN_A_CALL = {
    "tool_name_path": ("name", "toolname", "tool", "function", "action"),
    "tool_args_path": ("args", "arguments", "parameters", "params", "input", "toolinput"),
    "tool_result_path": ("result", "output", "response", "observation"),
}


@dataclass(frozen=True)
class Line:
    path: str
    name: str
    value: str
    depth: int
    uses: dict[str, str]  # field -> the path that it would get

    @property
    def indents(self) -> range:
        return range(self.depth - 1)


def found_at(path: str, value: Json) -> Json:
    try:
        found: Json = jmespath.search(path, value) if path else None
    except (ValueError, TypeError, RecursionError):  # saving or testing says what is wrong with the path
        return None
    return found


def first_call(calls_path: str, response: Json) -> Json:
    calls = found_at(calls_path, response)
    return next(iter(calls), None) if isinstance(calls, list) else calls


def last_key(path: str) -> str:
    keys = re.findall(r'"([^"\\]+)"|([A-Za-z_]\w*)', path)
    return "".join(keys[-1]) if keys else ""


def guesses_in(call: Json) -> dict[str, str]:
    choices = sorted(path_choices(call), key=lambda choice: choice.depth)
    guesses: dict[str, str] = {}
    for field, names in IN_A_CALL.items():
        for choice in choices:
            if last_key(choice.path).replace("_", "").lower() in names and _fits(field, found_at(choice.path, call)):
                guesses.setdefault(field, choice.path)
    return guesses


def lines_of(response: Json, paths: Mapping[str, str]) -> Iterator[Line]:
    """`paths` has what each field holds now."""
    parents: dict[int, str] = {}
    for choice in path_choices(response, MOST_LINES):
        parents[choice.depth] = choice.path if choice.depth else ""
        value = found_at(choice.path, response)
        step = choice.path.removeprefix(parents.get(choice.depth - 1, "")).removeprefix(".")
        within = _within(paths["tool_calls_path"], choice.path)
        places = {field: within if field in IN_A_CALL else choice.path for field in paths}
        uses = {field: path for field, path in places.items() if path and _fits(field, value)}
        if choice.depth or not isinstance(value, dict):
            yield Line(choice.path, _in_words(step), _preview(choice, step, value), choice.depth, uses)


def is_cut_short(response: Json) -> bool:
    return len(path_choices(response, MOST_LINES + 1)) > MOST_LINES


def _within(calls_path: str, path: str) -> str:
    start = re.match(rf"{re.escape(calls_path.removeprefix('@'))}(\[-?\d+\])?\.", path) if calls_path else None
    return path[start.end() :] if start else ""


def _fits(field: str, value: Json) -> bool:
    """A null may be anything in another response, but the reply is in every one."""
    items = value if isinstance(value, list) else [value]
    is_null = value is None
    return {
        "reply_path": bool(items) and all(isinstance(item, str) for item in items),
        "conversation_id_path": is_null or type(value) in {str, int},
        "tool_calls_path": is_null or all(isinstance(item, dict) for item in items),
        "tool_name_path": isinstance(value, str),
        "tool_args_path": is_null or isinstance(value, dict) or (isinstance(value, str) and value.startswith("{")),
        "tool_result_path": True,
        "variables_path": is_null or isinstance(value, dict),
        "handoff_path": is_null or isinstance(value, str | bool),
        "ended_path": is_null or isinstance(value, bool),
        "error_path": True,
    }[field]


def _in_words(step: str) -> str:
    if step.startswith("[*]."):
        return f"{step.removeprefix('[*].')} of every item"
    if index := re.fullmatch(r"\[(\d+)\]", step):
        return f"item {int(index[1]) + 1}"
    return {"@": "the whole response", "[-1]": "last item"}.get(step, step)


def _preview(choice: PathChoice, step: str, value: Json) -> str:
    """What is inside an object or a list has lines of its own."""
    return "" if value and isinstance(value, dict | list) and not step.startswith("[*]") else choice.preview
