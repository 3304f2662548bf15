"""Tools' JSON Schemas: whether they are valid, and whether a call keeps to one."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.patterns import pattern_occurs
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.schema.agents import Tool

if TYPE_CHECKING:
    from jsonschema import ValidationError

_MOST_NAMED = 3


def schema_problem(schema: JsonObject) -> str | None:
    from jsonschema import SchemaError  # slow to import, and only hosted agents need it

    try:
        _dialect(schema).check_schema(schema, format_checker=None)
    except SchemaError as error:
        return _located(error)
    return None if schema.get("type", "object") == "object" else "its “type” must be “object”"


def argument_problem(tool: Tool, args: JsonObject) -> str | None:
    """May block for as long as a pattern does. A schema that cannot be applied is a fault."""
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    checker = _with_bounded_patterns(_dialect(tool.parameters))
    try:
        # With a registry of its own, the library does not fetch the addresses that `$ref` names.
        errors = list(checker(tool.parameters, registry=Registry()).iter_errors(args))
    except FaultError:
        problem = "a “pattern” is not valid, or takes too long to match"
    except (Unresolvable, RecursionError):
        problem = "a “$ref” leads outside the schema, nowhere or in a circle"
    except Exception:  # what a malformed schema raises is not specified
        problem = schema_problem(tool.parameters) or "it could not be applied"
    else:
        return "; ".join(map(_located, errors[:_MOST_NAMED])) or None
    message = f"The parameters of the tool “{tool.name}” are no valid JSON Schema: {problem}. Correct them under Build."
    raise FaultError(Party.CONNECTION, message)


def _dialect(schema: JsonObject) -> Any:
    from jsonschema import Draft202012Validator, validators

    named = isinstance(schema.get("$schema"), str)
    return validators.validator_for(schema, default=Draft202012Validator) if named else Draft202012Validator


@cache
def _with_bounded_patterns(dialect: Any) -> Any:
    from jsonschema import validators

    return validators.extend(dialect, {"pattern": _pattern})  # type: ignore[no-untyped-call]


def _pattern(_validator: object, pattern: str, value: object, _schema: object) -> Iterator["ValidationError"]:
    from jsonschema import ValidationError

    if isinstance(value, str) and not pattern_occurs(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _located(error: Any) -> str:
    path = ".".join(map(str, error.absolute_path))
    return shorten(f"{path}: {error.message}" if path else error.message, 200)
