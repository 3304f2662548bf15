"""A tool's declaration from the source of its Python function, which is parsed and never run."""

import ast
import warnings
from typing import NamedTuple

from evalconsole.engine.common.base import Json, JsonObject

_LONGEST_SOURCE = 1_000_000
_TYPES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    **dict.fromkeys(("dict", "mapping"), "object"),
    **dict.fromkeys(("list", "tuple", "set", "sequence"), "array"),
}
_FROM_THE_PLATFORM = {"self", "context", "tool_context", "callback_context"}
_DEPTH = 8


class Signature(NamedTuple):
    description: str
    parameters: JsonObject  # a JSON schema


def read_signature(source: str, name: str) -> Signature | None:
    """Of the function with this name, or of the first. `None` if the source has none or cannot be parsed."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(source).body if len(source) <= _LONGEST_SOURCE else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    functions = [each for each in body if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)]
    if not functions:
        return None
    function = next((each for each in functions if each.name == name), functions[0])
    arguments = function.args
    positional = [*arguments.posonlyargs, *arguments.args]
    optional = {each.arg for each in positional[len(positional) - len(arguments.defaults) :]}
    optional |= {each.arg for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True) if default}
    given = [each for each in (*positional, *arguments.kwonlyargs) if each.arg not in _FROM_THE_PLATFORM]
    parameters: JsonObject = {"type": "object", "properties": {each.arg: _schema(each.annotation, 0) for each in given}}
    if required := [each.arg for each in given if each.arg not in optional]:
        parameters["required"] = [*required]
    return Signature((ast.get_docstring(function) or "").encode(errors="replace").decode(), parameters)


def _schema(annotation: ast.expr | None, depth: int) -> JsonObject:
    if depth > _DEPTH:
        return {}
    if isinstance(annotation, ast.BinOp):
        return _either([annotation.left, annotation.right], depth)
    if not isinstance(annotation, ast.Subscript):
        return {"type": kind} if (kind := _TYPES.get(_word(annotation))) else {}
    inner = annotation.slice.elts if isinstance(annotation.slice, ast.Tuple) else [annotation.slice]
    match _word(annotation.value):
        case "optional" | "union":
            return _either(inner, depth)
        case "annotated":
            return _either(inner[:1], depth)
        case "literal":
            constants = (each.value for each in inner if isinstance(each, ast.Constant))
            choices: list[Json] = [each for each in constants if isinstance(each, str | int)]
            return (
                {"type": "string", "enum": choices} if all(isinstance(c, str) for c in choices) else {"enum": choices}
            )
        case word if _TYPES.get(word) == "array":
            return {"type": "array", "items": _either(inner[:1], depth)}
    return _schema(annotation.value, depth + 1)


def _either(annotations: list[ast.expr], depth: int) -> JsonObject:
    schemas: list[JsonObject] = [_schema(each, depth + 1) for each in annotations if _word(each) != "none"]
    return schemas[0] if len(schemas) == 1 else {"anyOf": [*schemas]} if schemas else {}


def _word(annotation: ast.expr | None) -> str:
    match annotation:
        case ast.Name(id=word) | ast.Attribute(attr=word) | ast.Constant(value=str(word)):
            return word.lower()
        case ast.Constant(value=None):
            return "none"
    return ""
