"""The parts of a draft that people edit one at a time, so that an edit to one never collides with another's."""

import re
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

from django.utils.crypto import salted_hmac
from pydantic import TypeAdapter

from apps.core.errors import RefusedError
from evalconsole.engine.common.wording import listed
from evalconsole.engine.schema.agents import (
    AgentSpec,
    CannedAction,
    Document,
    Rule,
    SubAgent,
    Tool,
    Variable,
    checked_documents,
)
from evalconsole.engine.schema.conversation import END_SESSION, HUMAN

T = TypeVar("T")

Kind = Literal["tools", "sub_agents", "variables", "documents", "rules"]
NOUNS: dict[Kind, str] = {
    "tools": "tool",
    "sub_agents": "sub-agent",
    "variables": "variable",
    "documents": "document",
    "rules": "rule",
}

_ANYTHING: TypeAdapter[Any] = TypeAdapter(Any)


class DraftPart(Protocol):
    def of(self, spec: AgentSpec) -> Any: ...

    def replaced(self, spec: AgentSpec, value: Any) -> AgentSpec: ...


@dataclass(frozen=True)
class Fields:
    """Some of the agent's own fields. The value is a dictionary of them."""

    names: tuple[str, ...]

    def __str__(self) -> str:
        return ", ".join(self.names).replace("_", " ")

    def of(self, spec: AgentSpec) -> dict[str, Any]:
        return {name: getattr(spec, name) for name in self.names}

    def replaced(self, spec: AgentSpec, value: dict[str, Any]) -> AgentSpec:
        changed = AgentSpec.model_validate(dict(spec.model_copy(update=value, deep=True)))
        if changed.main_agent != spec.main_agent:
            _refuse_agent_name(spec, changed.main_agent)
            _follow_agent(changed, spec.main_agent, changed.main_agent)
        if changed.name != spec.name and not Member("sub_agents", spec.name).of(spec):
            _follow_agent(changed, spec.name, changed.main_agent)  # which answered to the whole agent's name too
        return changed


IDENTITY = Fields(("name", "description"))
MAIN_AGENT = Fields(("main_agent", "instructions", "global_instructions", "main_tools", "main_handoffs"))
TIME_ZONE = Fields(("time_zone",))
CONNECTION = Fields(("connector", "concurrency", "timeout"))


@dataclass(frozen=True)
class Member:
    """A tool, sub-agent, variable, document or rule; without a name, a new one. The value `None` removes it."""

    kind: Kind
    name: str = ""

    def __str__(self) -> str:
        return f"the {NOUNS[self.kind]} “{self.name}”" if self.name else f"a new {NOUNS[self.kind]}"

    def of(self, spec: AgentSpec) -> Any:
        return next((member for member in getattr(spec, self.kind) if member.name == self.name), None)

    def replaced(self, spec: AgentSpec, value: Tool | SubAgent | Variable | Document | Rule | None) -> AgentSpec:
        present, new_name = self.of(spec), value.name if value else None
        if new_name and (present is None or new_name != self.name):
            self._refuse_name(spec, new_name)
        members = [value if member is present else member for member in getattr(spec, self.kind)]
        members += [value] if present is None else []
        changed = spec.model_copy(update={self.kind: list(filter(None, members))}).model_copy(deep=True)
        if self.kind == "documents":
            _refuse_beyond_limits(changed.documents)
        elif present and new_name != self.name and self.kind != "rules":
            follow = {"tools": _follow_tool, "sub_agents": _follow_agent, "variables": _follow_variable}
            follow[self.kind](changed, self.name, new_name)
        return changed

    def _refuse_name(self, spec: AgentSpec, name: str) -> None:
        if Member(self.kind, name).of(spec):
            raise RefusedError(f"There is a {NOUNS[self.kind]} named “{name}” already.")
        if self.kind == "sub_agents":
            _refuse_agent_name(spec, name)
        if self.kind == "tools" and name == END_SESSION:
            raise RefusedError(f"Every agent has the tool “{END_SESSION}” built in. Choose another name.")


def revision_of(part: DraftPart, spec: AgentSpec) -> int:
    """Changes whenever that part does. Keyed, since pages carry it and it covers secrets too."""
    content = _ANYTHING.dump_json(part.of(spec), context={"seal": str})
    return int(salted_hmac("evalconsole.parts", content, algorithm="sha256").hexdigest()[:12], 16)


def with_documents(spec: AgentSpec, added: list[Document]) -> AgentSpec:
    present = {document.name for document in spec.documents}
    if taken := [document.name for document in added if document.name in present]:
        raise RefusedError(f"There is a document named {listed(taken)} already. Delete or rename it first.")
    _refuse_beyond_limits(documents := [*spec.documents, *added])
    return spec.model_copy(update={"documents": documents})


def _refuse_beyond_limits(documents: list[Document]) -> None:
    try:
        checked_documents(documents)
    except ValueError as error:
        raise RefusedError(f"Nothing was saved: {error}.") from None


def _refuse_agent_name(spec: AgentSpec, name: str) -> None:
    if name == HUMAN:
        raise RefusedError(f"“{HUMAN}” is the built-in hand-off to a person. Choose another name.")
    if name in {spec.main_agent, *(sub_agent.name for sub_agent in spec.sub_agents)}:
        raise RefusedError(f"The main agent or a sub-agent is named “{name}” already.")


def _follow_tool(spec: AgentSpec, old: str, new: str | None) -> None:
    for names in (spec.main_tools, *(sub_agent.tools for sub_agent in spec.sub_agents)):
        _rename_in(names or [], old, new)
    _rewrite(spec, rf"(\{{@TOOL:\s*){re.escape(old)}(?=\s*\}})", new)


def _follow_agent(spec: AgentSpec, old: str, new: str | None) -> None:
    for names in (spec.main_handoffs, *(sub_agent.handoffs for sub_agent in spec.sub_agents)):
        _rename_in(names or [], old, new)
    _rewrite(spec, rf"(\{{@AGENT:\s*){re.escape(old)}(?=\s*\}})", new)


def _follow_variable(spec: AgentSpec, old: str, new: str | None) -> None:
    for tool in spec.tools:
        tool.sets = rekeyed(tool.sets, old, new)
        for rule in (*tool.fakes, *(tool.action.answers if isinstance(tool.action, CannedAction) else [])):
            rule.variables = rekeyed(rule.variables, old, new)
    _rewrite(spec, rf"(\{{\{{\s*){re.escape(old)}(?=\s*[}}.|\[])", new)


def _rename_in(names: list[str], old: str, new: str | None) -> None:
    names[:] = dict.fromkeys(filter(None, (new if name == old else name for name in names)))


def rekeyed(values: dict[str, T], old: str, new: str | None) -> dict[str, T]:
    return {key: value for name, value in values.items() if (key := new if name == old else name) is not None}


def _rewrite(spec: AgentSpec, reference: str, new: str | None) -> None:
    """A reference to what was deleted stays: the sentence around it needs a person, and it shows as a problem."""
    if new is None:
        return
    places: list[tuple[AgentSpec | SubAgent, str]] = [(spec, "instructions"), (spec, "global_instructions")]
    places += [(sub_agent, "instructions") for sub_agent in spec.sub_agents]
    for owner, field in places:
        setattr(owner, field, re.sub(reference, lambda found: found[1] + new, getattr(owner, field)))
