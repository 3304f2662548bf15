"""The tool calls that a row of a team's own table expects: names, `renew(title="atlas")`, or a list in JSON."""

import ast
import re
from contextlib import suppress

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import show, type_name
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import Expectation, ExpectedNoToolCalls, ExpectedToolCall
from evalconsole.engine.schema.matchers import matcher_problems
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.tables.cells import Cells, is_blank, python_literal, structure_in

_SEPARATOR = re.compile(r"[;,\n|→]|->")
_NONE = re.compile(r"none|no(tools?)?(calls?)?")
_KEYS = {
    "name": r"(tool|function)?name|tool|function",
    "args": r"(tool|input)?(arg(ument)?s|param(eter)?s|input)|kwargs",
    "response": r"(tool|mocktool)?(output|result|response)",
    "": r"(tool)?(call)?id|type|index|description|reasoning",  # nothing that could be checked
}


def expected_calls(cells: Cells, tool: str, arguments: str) -> list[Expectation]:
    text = cells.word(tool)
    says_none = _NONE.fullmatch(plain(text)) or structure_in(text) == []
    calls = [] if says_none or is_blank(text) else _calls(cells, tool)
    given = _value(cells, arguments)
    each = given if isinstance(given, list) else [] if given in (None, {}) else [given]
    if each and len(each) != len(calls):
        message = "Arguments belong to exactly one tool. Give each call a row of its own, or list arguments for each."
        cells.error(tool, message)
    elif each and any(call.args for call in calls):
        cells.error(arguments, "The tool's own cell has arguments already. Give them in one place.")
    elif each:
        pairs = zip(calls, each, strict=True)
        calls = [_call(cells, arguments, call.name, args, call.response) for call, args in pairs]
    return [ExpectedNoToolCalls()] if says_none else [*calls]


def parameters_in(cells: Cells, column: str) -> JsonObject:
    return _arguments(cells, column, _value(cells, column))


def _value(cells: Cells, column: str) -> Json:
    if is_blank(text := cells.word(column)) or plain(text) == "none":
        return None
    if not text.startswith(("[", "{")) and (calls := _python_calls(f"f({text})")):
        return calls[0][1]
    is_python = re.match(r"[\[{\s]+'", text)
    return literal if is_python and (literal := python_literal(text)) is not None else cells.json(column)


def _calls(cells: Cells, column: str) -> list[ExpectedToolCall]:
    text = cells.word(column)
    if calls := _python_calls(text):
        return [_call(cells, column, name, args) for name, args in calls]
    if text.startswith(("[", "{")):
        value = _value(cells, column)
        entries = value if isinstance(value, list) else [] if value is None else [value]
        return [_listed_call(cells, column, entry) for entry in entries]
    if re.search(r"[(){}\[\]=]", text):
        cells.error(column, f'{quoted(text)} is not a call. Write a name, or renew(title="atlas"), or a list in JSON.')
        return []
    return [_call(cells, column, name, {}) for name in _SEPARATOR.split(text) if name.strip()]


def _python_calls(text: str) -> list[tuple[str, JsonObject]]:
    """None, unless it is one or more calls with named arguments. Nothing is run."""
    calls = []
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for statement in ast.parse(text if "(" in text and len(text) < 10_000 else "").body:
            whole = statement.value if isinstance(statement, ast.Expr) else None
            for node in whole.elts if isinstance(whole, ast.Tuple | ast.List) else [whole]:
                if not isinstance(node, ast.Call) or node.args or not all(keyword.arg for keyword in node.keywords):
                    return []
                calls.append((ast.unparse(node.func), {str(one.arg): _argument(one.value) for one in node.keywords}))
        return calls
    return []


def _argument(node: ast.expr) -> Json:
    if isinstance(node, ast.Name):  # a word without quotes
        return {"true": True, "false": False, "null": None}.get(node.id, node.id)
    if (value := python_literal(ast.unparse(node))) is None and ast.unparse(node) != "None":
        raise ValueError("not a literal")
    return value


def _listed_call(cells: Cells, column: str, entry: Json) -> ExpectedToolCall:
    if not isinstance(entry, dict):
        return _call(cells, column, entry, {})
    if isinstance(function := entry.get("function"), dict):  # as OpenAI nests it
        entry = {key: value for key, value in entry.items() if key != "function"} | function
    parts: JsonObject = {}
    for key, value in entry.items():
        part = next((part for part, pattern in _KEYS.items() if re.fullmatch(pattern, plain(key))), None)
        if part is None:
            cells.error(column, f"A call has the unknown key {quoted(key)}. Use name, arguments and result.")
        elif value is not None:
            parts[part] = value
    args = parts.get("args")
    if isinstance(args, str) and (parsed := structure_in(args)) is not None:
        args = parsed
    return _call(cells, column, parts.get("name"), args, parts.get("response"))


def _call(cells: Cells, column: str, name: Json, args: Json, response: Json = None) -> ExpectedToolCall:
    if not (isinstance(name, str) and name.strip()):
        cells.error(column, f"Each call needs the name of its tool, not {quoted(show(name))}.")
        name = "?"
    return ExpectedToolCall(
        name=cells.name(column, name.strip()), args=_arguments(cells, column, args), response=response
    )


def _arguments(cells: Cells, column: str, value: Json) -> JsonObject:
    if value is not None and not isinstance(value, dict):
        cells.error(column, f'Arguments are a JSON object, such as {{"size": 2}}, not a JSON {type_name(value)}.')
    args = value if isinstance(value, dict) else {}
    for problem in matcher_problems(args):
        cells.error(column, problem)
    return args
