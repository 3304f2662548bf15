"""An operation is one typed function, which serves a route of the REST API and, if marked, an MCP tool.

    @operation("POST", "agents/{agent_id}/versions/", status=201, tool=True)
    def save_version(agent: Agent, body: NewVersion, user: User) -> VersionRow:
        '''What it does, for the reference and for coding agents.'''

`{agent_id}` in the path gives the argument `agent`: the row of that id, of the annotated model. Any other
`{name}` is a whole number. `query` and `body` are validated by their pydantic types, and `user` is the caller. The
function returns a pydantic model, a `Download` or `None`, and may raise `RefusedError`, `StaleError` or `ApiError`.
`origin` is where the call came from, and `caller` holds both.
Its name needs a line in `apps.accounts.permitted.operations`, which says who may call it. Only those with access to
the agent of each id in its path get that far; ids in a query or a body it must look up within that agent.
"""

import inspect
import re
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from django.conf import settings
from pydantic import BaseModel

from apps.accounts import audit
from apps.accounts.models import User
from apps.accounts.origins import Channel, Origin
from apps.accounts.permissions import operation_rule
from apps.agents.access.checking import HiddenError, admit
from apps.api.errors import ApiError, validated
from apps.api.shapes import Download
from apps.core.errors import ForbiddenError

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
Reply = BaseModel | Download | None
F = TypeVar("F", bound=Callable[..., Reply])

LARGEST_NUMBER = 2**31 - 1  # in a path, for those that are not ids


class Caller(NamedTuple):
    user: User
    origin: Origin
    progress: Callable[[str, int, int], None] = lambda *_: None

    @property
    def works(self) -> bool:
        """Without Redis, a command does its own run's work."""
        return self.origin.channel is Channel.COMMAND and not settings.REDIS_URL


@dataclass(frozen=True)
class Operation:
    method: Method
    path: str
    function: Callable[..., Reply]
    status: int
    is_tool: bool

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def resource(self) -> str:
        return self.function.__module__.rpartition(".")[2]

    @cached_property
    def path_names(self) -> list[str]:
        return re.findall(r"\{(\w+)}", self.path)

    @cached_property
    def types(self) -> dict[str, Any]:
        """Of its arguments, and under `return` of its reply."""
        return inspect.get_annotations(self.function)

    def call(self, user: User, origin: Origin, path: Mapping[str, int], query: object, body: object) -> Reply:
        """The way in for the REST API and the MCP server, so that both permit and log the same."""
        user = copy(user)  # who takes on their role on this call's agent
        try:
            admit(user, operation_rule(self.name), self.method, path)
            with audit.acting(user, origin):
                return self.run(Caller(user, origin), path, query, body)
        except HiddenError as hidden:
            raise ApiError("not_found", str(hidden)) from None
        except ForbiddenError:
            if self.method != "GET":
                audit.record_forbidden(user, origin, f"{self.method} /api/v1/{self.path.format(**path)}")
            raise

    def run(self, caller: Caller, path: Mapping[str, int], query: object, body: object) -> Reply:
        arguments = dict(self._from_path(name, path[name]) for name in self.path_names)
        for name, given in (("query", query), ("body", body)):
            if name in self.types:
                arguments[name] = validated(self.types[name], given)
            elif given:
                raise ApiError("invalid", f"This takes no {name}.")
        offered = {"user": caller.user, "origin": caller.origin, "caller": caller}
        return self.function(**arguments, **{name: value for name, value in offered.items() if name in self.types})

    def _from_path(self, name: str, number: int) -> tuple[str, Any]:
        if not name.endswith("_id"):
            return name, min(number, LARGEST_NUMBER)
        argument = name.removesuffix("_id")
        if row := self.types[argument]._default_manager.filter(pk=number).first():
            return argument, row
        raise ApiError("not_found", str(HiddenError(name, number)))


REGISTERED: list[Operation] = []  # see `apps.api.resources.operations`


def operation(method: Method, path: str, *, status: int = 200, tool: bool = False) -> Callable[[F], F]:
    def register(function: F) -> F:
        is_silent = inspect.get_annotations(function)["return"] is None
        REGISTERED.append(Operation(method, path, function, 204 if is_silent else status, tool))
        return function

    return register
