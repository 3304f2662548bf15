"""The operations that are marked as tools, and one for waiting, which over REST is polling."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from mcp import types
from pydantic import BaseModel, Field, create_model
from pydantic.json_schema import GenerateJsonSchema

from apps.accounts.models import User
from apps.accounts.origins import Origin
from apps.accounts.permissions import may
from apps.accounts.permitted import OPERATIONS
from apps.api.errors import invalid, validated
from apps.api.json_schemas import with_tags_required
from apps.api.mcp import in_thread
from apps.api.operations import Operation
from apps.api.resources import operations
from apps.api.shapes import Id
from apps.runs.models import ACTIVE, Run
from evalconsole.engine.common.base import Model
from evalconsole.engine.common.values import parse_json, show

POLL_SECONDS = 0.25

Arguments = dict[str, Any]


@dataclass(frozen=True)
class Tool:
    declaration: types.Tool
    call: Callable[[User, Origin, Arguments], Awaitable[BaseModel]]
    operation: Operation  # whose permission it has

    def is_for(self, user: User) -> bool:
        return may(user, OPERATIONS.get(self.operation.name), self.operation.method)


class Done(Model):
    done: bool = True


class Waiting(Model):
    run_id: Id
    seconds: float = Field(default=50, ge=0, le=600, description="The longest to wait.")


class _Untitled(GenerateJsonSchema):
    """Titles only repeat the names, and every word costs the coding agent context."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _declared(name: str, description: str, parts: list[type[BaseModel]], *, reads_only: bool) -> types.Tool:
    """The fields of all `parts` are its arguments, side by side."""
    schemas = [part.model_json_schema(schema_generator=_Untitled) for part in parts]
    schema = {
        "type": "object",
        "properties": {key: field for one in schemas for key, field in one["properties"].items()},
        "required": [key for one in schemas for key in one.get("required", [])],
        "additionalProperties": False,
    }
    if definitions := {key: value for one in schemas for key, value in one.get("$defs", {}).items()}:
        schema["$defs"] = definitions
    hints = types.ToolAnnotations(read_only_hint=reads_only)
    return types.Tool(name=name, description=description, input_schema=with_tags_required(schema), annotations=hints)


def _tool_for(operation: Operation) -> Tool:
    path_fields: dict[str, Any] = dict.fromkeys(operation.path_names, (Id, ...))
    path_type: type[BaseModel] = create_model("Path", **path_fields)

    async def call(user: User, origin: Origin, arguments: Arguments) -> BaseModel:
        path = validated(path_type, arguments).model_dump()
        rest = _storable({name: value for name, value in arguments.items() if name not in path})
        query, body = ({}, rest) if "body" in operation.types else (rest, None)
        return (
            cast(BaseModel | None, await in_thread(partial(operation.call, user, origin, path, query, body))) or Done()
        )

    parts = [path_type, *(operation.types[part] for part in ("query", "body") if part in operation.types)]
    description = operation.description or operation.name.replace("_", " ").capitalize()
    return Tool(_declared(operation.name, description, parts, reads_only=operation.method == "GET"), call, operation)


def _storable(arguments: Arguments) -> object:
    """Under the limits that the REST API's parser sets."""
    try:
        return parse_json(show(arguments).encode())
    except (ValueError, RecursionError) as error:
        raise invalid([((), f"The arguments cannot be stored: {error}.")]) from None


async def _wait_for_run(user: User, origin: Origin, arguments: Arguments) -> BaseModel:
    waiting = validated(Waiting, arguments)
    get_run = partial(TOOLS["get_run"].call, user, origin, {"run_id": waiting.run_id})
    await get_run()  # or the wait would tell an outsider that the run is going
    deadline, going = time.monotonic() + waiting.seconds, Run.objects.filter(pk=waiting.run_id, state__in=ACTIVE)
    while time.monotonic() < deadline and await in_thread(going.exists):  # noqa: ASYNC110 - another process ends it
        await asyncio.sleep(POLL_SECONDS)
    return await get_run()


_WAITS = "Wait until a run has ended or paused, and return it. If its state is still queued or running, call again."

TOOLS = {operation.name: _tool_for(operation) for operation in operations() if operation.is_tool}
TOOLS["wait_for_run"] = Tool(
    _declared("wait_for_run", _WAITS, [Waiting], reads_only=True), _wait_for_run, TOOLS["get_run"].operation
)
