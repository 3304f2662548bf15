"""Making a test case follow the new name of a tool, an argument, a variable or a sub-agent."""

import re
from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from evalconsole.engine.analysis.rewriting.edits import Edit, RewriteError
from evalconsole.engine.common.base import JsonObject, Model, Name
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.agents import AgentSpec, Tool

Kind = Literal["tool", "argument", "variable", "sub-agent"]

_Slot = tuple[str, Any, str]  # its label, what holds the name, and under which key
_WITHOUT_PLACEHOLDERS = {"name", "notes", "note", "tags", "metadata", "table", "recording", "image"}


class Rename(Model):
    kind: Kind
    old: Name
    new: Name
    tool: Name | None = Field(default=None, description="For an argument: its tool, as the test cases name it.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.kind == "argument" and not self.tool:
            raise ValueError("name the tool that the argument belongs to")
        if self.old == self.new:
            raise ValueError("the new name is the same as the old one")
        return self

    @property
    def subject(self) -> str:
        return f"{self.kind} {quoted(self.old, 60)}" + (
            f" of {quoted(self.tool or '', 60)}" * (self.kind == "argument")
        )

    def rewrite(self, case: JsonObject) -> list[Edit]:
        """Changes a dumped case in place."""
        places = []
        for place, holder, key in self._names(case):
            if holder.get(key) == self.old:
                holder[key] = self.new
                places.append(place)
        for place, holder, key in self._mappings(case):
            if self.old in holder[key]:
                if self.new in holder[key]:
                    raise RewriteError(f"It has both {quoted(self.old)} and {quoted(self.new)}. Remove one of them.")
                holder[key] = {self.new if name == self.old else name: value for name, value in holder[key].items()}
                places.append(place)
        if self.kind == "variable":
            places += self._in_placeholders(case)
        return [Edit.of(place, self.old, self.new) for place in places]

    def _names(self, case: Any) -> Iterator[_Slot]:
        types = {"tool": {"tool"}, "sub-agent": {"agent", "playbook"}}.get(self.kind, set())
        for place, parts in (("Start", [case.get("start")]), ("Must occur", case.get("must_occur", []))):
            yield from ((place, part, "name") for part in parts if part and part["type"] in types)
        for expected in _expectations(case):
            match self.kind, expected["type"]:
                case "tool", "tool_call" | "tool_response":
                    yield "Tool call", expected, "name"
                case "sub-agent", "handoff":
                    yield "Hand-off", expected, "target"
                case "sub-agent", "message":
                    yield "Speaker", expected, "agent"
                case "variable", "variable":
                    yield "Expected variable", expected, "name"
            if self.kind == "tool":
                yield "After the call", expected, "after_tool"
        if self.kind == "tool":
            inputs = (sent for turn in case.get("turns", []) for sent in turn["inputs"])
            yield from (("Tool result", sent["tool_result"], "name") for sent in inputs if sent["tool_result"])

    def _mappings(self, case: Any) -> Iterator[_Slot]:
        if self.kind == "variable":
            yield from (("Variable", owner, "variables") for owner in (case, *case.get("turns", [])))
        for expected in _expectations(case):
            if (self.kind, expected["type"]) == ("variable", "variables"):
                yield "Expected variable", expected, "values"
            elif (self.kind, expected["type"], expected.get("name")) == ("argument", "tool_call", self.tool):
                yield "Argument", expected, "args"

    def _in_placeholders(self, case: Any) -> Iterator[str]:
        """A column of the data table goes before a variable of its name."""
        columns = (case.get("table") or {}).get("columns", [])
        if not case.get("placeholders") or self.old in columns:
            return
        placeholder = re.compile(rf"(?<!\\)(\{{\{{\s*){re.escape(self.old)}(?=\s*\}}\}})")
        for holder, key in _strings(case, in_value=False):
            holder[key], count = placeholder.subn(lambda found: found[1] + self.new, holder[key])
            if count and self.new in columns:
                raise RewriteError(f"Its data table has a column {quoted(self.new)}, which would hide the variable.")
            yield from ["Placeholder"] * count


class Renaming(Model):
    renames: list[Rename] = Field(min_length=1, max_length=100, description="Made one after another.")

    @property
    def title(self) -> str:
        return "Renamed " + "; ".join(f"the {one.subject} to {quoted(one.new, 60)}" for one in self.renames)

    def rewrite(self, case: JsonObject) -> list[Edit]:
        return [edit for rename in self.renames for edit in rename.rewrite(case)]


def _expectations(case: Any) -> Iterator[Any]:
    return (one for owner in (case, *case.get("turns", [])) for one in owner.get("expectations", []))


def _strings(holder: Any, *, in_value: bool) -> Iterator[tuple[Any, Any]]:
    """Within arguments and the like, keys are the user's own."""
    for key, value in enumerate(holder) if isinstance(holder, list) else holder.items():
        if in_value or key not in _WITHOUT_PLACEHOLDERS:
            if isinstance(value, str):
                yield holder, key
            elif isinstance(value, list | dict):
                is_value = key in {"args", "variables", "values", "value", "response", "result"}
                yield from _strings(value, in_value=in_value or is_value)


def renames_between(before: AgentSpec, after: AgentSpec) -> Iterator[Rename]:
    """A name that has gone was renamed if a new one stands in its place. A tool's rename comes after its arguments'."""
    tools = dict(_replaced([one.name for one in before.tools], [one.name for one in after.tools]))
    now = {tool.name: tool for tool in after.tools}
    for tool in before.tools:
        if heir := now.get(tools.get(tool.name, tool.name)):
            for old, new in _replaced(_arguments(tool), _arguments(heir)):
                yield Rename(kind="argument", old=old, new=new, tool=tool.name)
    yield from (Rename(kind="tool", old=old, new=new) for old, new in tools.items())
    for old, new in _replaced([one.name for one in before.variables], [one.name for one in after.variables]):
        yield Rename(kind="variable", old=old, new=new)
    teams = ([spec.main_agent, *(one.name for one in spec.sub_agents)] for spec in (before, after))
    yield from (Rename(kind="sub-agent", old=old, new=new) for old, new in _replaced(*teams))


def _arguments(tool: Tool) -> list[str]:
    return [name for name in tool.arguments if name == name.strip() and name.isprintable() and 0 < len(name) <= 200]


def _replaced(before: list[str], after: list[str]) -> Iterator[tuple[str, str]]:
    gone, come = [name for name in before if name not in after], [name for name in after if name not in before]
    if len(gone) == len(come):
        return zip(gone, come, strict=True)
    return ((old, new) for old, new in zip(before, after, strict=False) if old in gone and new in come)
