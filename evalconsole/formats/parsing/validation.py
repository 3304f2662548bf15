"""Pydantic's errors to problems that name the line, the key and the way out."""

from collections.abc import Iterator
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import quoted
from evalconsole.formats.parsing.documents import Document
from evalconsole.formats.parsing.yaml_loading import KeyPath
from evalconsole.formats.problems import Problem, UnreadableError, closest, suggestion

M = TypeVar("M", bound=BaseModel)

_NEEDS = {
    "string": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "list": "a list",
    "dict": "keys with values",
    "model": "keys with values",
}


def validate(model: type[M], value: Json, document: Document, at: KeyPath = ()) -> M:
    """Raises `UnreadableError`. `value` is what the document has at `at`, perhaps tidied."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise UnreadableError(*problems_of(error, model, document, at)) from error


def problems_of(error: ValidationError, model: type[BaseModel], document: Document, at: KeyPath = ()) -> list[Problem]:
    problems = [document.problem(message, at + path) for path, message in explain(error, model)]
    return sorted(problems, key=lambda problem: problem.line or 0)


def explain(error: ValidationError, model: type[BaseModel]) -> list[tuple[KeyPath, str]]:
    """Each error's path of keys and message. A mistyped key is not reported as a missing one too."""
    explained: list[tuple[KeyPath, str]] = []
    mistyped: set[KeyPath] = set()
    for details in sorted(error.errors(include_url=False), key=lambda details: details["type"] == "missing"):
        path, keys = _follow(model, details["loc"])
        if details["type"] == "extra_forbidden":
            key = str(path[-1])
            mistyped.add((*path[:-1], closest(key, keys) or key))
            explained.append((path, f"There is no key {quoted(key)} here. {suggestion(key, keys)}"))
        elif details["type"].startswith("union_tag"):
            explained.append(((*path, "type"), _unknown_type(details)))
        elif path not in mistyped:
            explained.append((path, _message(details, path)))
    return explained


def _follow(model: type[BaseModel], location: KeyPath) -> tuple[KeyPath, list[str]]:
    """The location without pydantic's names for a union's members, and the keys allowed where it ends."""
    path: list[str | int] = []
    candidates, keys = [model], list[str]()
    for part in location:
        tagged = [
            each for each in candidates if "type" in each.model_fields and each.model_fields["type"].default == part
        ]
        if len(candidates) > 1 and tagged:
            candidates = tagged
            continue
        path.append(part)
        if isinstance(part, str) and candidates:
            fields = {field.alias or name: field for name, field in candidates[0].model_fields.items()}
            keys = list(fields)
            candidates = list(_models_in(fields[part].annotation)) if part in fields else []
    return tuple(path), keys


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _unknown_type(details: ErrorDetails) -> str:
    context = details.get("ctx", {})
    if "tag" not in context:
        return "The key “type” is missing. Add it."
    known = context["expected_tags"].replace("'", "")
    meant = closest(context["tag"], known.split(", "))
    hint = f" Did you mean {meant}?" if meant else ""
    return f"There is no type {quoted(context['tag'])}.{hint} The known types are: {known}."


def _message(details: ErrorDetails, path: KeyPath) -> str:
    """Values are not repeated, since one may be a secret. A wrong choice from a fixed list is the exception."""
    kind, value = details["type"], details["input"]
    if kind == "missing":
        return f"The key {quoted(str(path[-1]))} is missing. Add it."
    if kind in {"literal_error", "enum"}:
        written = value if isinstance(value, str) else show(value)
        return f"{quoted(written)} is not allowed here. Use {details['ctx']['expected'].replace(chr(39), '')}."
    if kind in {"string_too_short", "too_short"} and not value:
        return "This cannot be empty."
    if kind.endswith(("_type", "_parsing", "_from_float")) and (needed := _NEEDS.get(kind.split("_")[0])):
        hint = " Put it in quotes." if needed == "text" and isinstance(value, int | float) else ""
        return f"This needs {needed}{', but is empty' if value is None else ''}.{hint}"
    message = details["msg"].removeprefix("Value error, ")
    for subject in ("Input should", "String should", "List should"):
        message = message.replace(subject, "This must")
    return f"{message[0].upper()}{message[1:]}."
