"""The tools, variables and sub-agents that test cases use and an agent does not declare."""

from collections import defaultdict
from collections.abc import Iterable

from pydantic import TypeAdapter, ValidationError

from evalconsole.engine.common.base import Json, JsonObject, Model, Name
from evalconsole.engine.schema.agents import AgentSpec, SubAgent, Tool, Variable, VariableType
from evalconsole.engine.schema.cases import (
    Case,
    Expectation,
    ExpectedHandoff,
    ExpectedToolCall,
    ExpectedToolResponse,
    ExpectedVariables,
    Golden,
    Scenario,
    ScenarioExpectation,
    ScenarioToolCall,
    ScenarioVariable,
)
from evalconsole.engine.schema.conversation import END_SESSION, HUMAN
from evalconsole.engine.schema.matchers import concrete

_TYPES: dict[type, VariableType] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    dict: "object",
    list: "array",
}
_NAME = TypeAdapter(Name)

_Types = dict[str, set[VariableType]]  # the types seen under each name


class Undeclared(Model):
    tools: list[Tool] = []
    variables: list[Variable] = []
    sub_agents: list[SubAgent] = []

    def __bool__(self) -> bool:
        return bool(self.tools or self.variables or self.sub_agents)


class _Usage:
    def __init__(self) -> None:
        self.tools: dict[str, _Types] = defaultdict(dict)
        self.variables: _Types = {}
        self.sub_agents: dict[str, None] = {}

    def add_case(self, case: Case) -> None:
        _note_types(self.variables, case.variables)
        if isinstance(case, Golden):
            self._add_golden(case)
        elif isinstance(case, Scenario):
            for expected in case.expectations:
                if not isinstance(expected, ScenarioVariable) and expected.after_tool:
                    self.tools.setdefault(expected.after_tool, {})
                self._add_expectation(expected)

    def _add_golden(self, case: Golden) -> None:
        for resource in filter(None, (case.start, *case.must_occur)):
            if resource.type == "tool":
                self.tools.setdefault(resource.name, {})
            elif resource.type != "flow":
                self.sub_agents[resource.name] = None
        for turn in case.turns:
            _note_types(self.variables, turn.variables)
            for user_input in turn.inputs:
                if user_input.tool_result:
                    self.tools.setdefault(user_input.tool_result.name, {})
            for expected in turn.expectations:
                self._add_expectation(expected)

    def _add_expectation(self, expected: Expectation | ScenarioExpectation) -> None:
        match expected:
            case ExpectedToolCall() | ScenarioToolCall():
                _note_types(self.tools[expected.name], dict.fromkeys(expected.args) | concrete(expected.args))
            case ExpectedToolResponse():
                self.tools.setdefault(expected.name, {})
            case ExpectedHandoff():
                self.sub_agents[expected.target] = None
            case ExpectedVariables():
                _note_types(self.variables, dict.fromkeys(expected.values) | concrete(expected.values))
            case ScenarioVariable():
                _note_types(self.variables, {expected.name: None} | concrete({expected.name: expected.value}))


def undeclared(cases: Iterable[Case], agent: AgentSpec) -> Undeclared:
    """In the order of first use, with types inferred from the values used."""
    used = _Usage()
    for case in cases:
        used.add_case(case)
    tools = _missing(used.tools, {END_SESSION, *(tool.name for tool in agent.tools)})
    variables = _missing(used.variables, {variable.name for variable in agent.variables})
    sub_agents = _missing(
        used.sub_agents, {HUMAN, agent.name, agent.main_agent, *(sub_agent.name for sub_agent in agent.sub_agents)}
    )
    return Undeclared(
        tools=[Tool(name=name, parameters=_parameters(used.tools[name])) for name in tools],
        variables=[Variable(name=name, type=_common_type(used.variables[name]) or "string") for name in variables],
        sub_agents=[SubAgent(name=name) for name in sub_agents],
    )


def variable_type(value: Json) -> VariableType:
    seen: _Types = {}
    _note_types(seen, {"": value})
    return _common_type(seen[""]) or "string"


def declare(agent: AgentSpec, undeclared: Undeclared) -> AgentSpec:
    """A copy of the agent with these added. What it has declared in the meantime is kept as it is."""
    update = {}
    for kind in Undeclared.model_fields:
        declared = getattr(agent, kind)
        names = {part.name for part in declared}
        update[kind] = [*declared, *(part for part in getattr(undeclared, kind) if part.name not in names)]
    return agent.model_copy(update=update)


def _missing(used: Iterable[str], declared: set[str]) -> list[str]:
    return [name for name in used if name not in declared and _can_be_declared(name)]


def _can_be_declared(name: str) -> bool:
    """A variable's key can be any text, even an empty one. It is still sent, but no declaration can have that name."""
    try:
        return _NAME.validate_python(name) == name
    except ValidationError:
        return False


def _note_types(seen: _Types, values: JsonObject) -> None:
    for name, value in values.items():
        seen.setdefault(name, set()).update([] if value is None else [_TYPES[type(value)]])


def _common_type(types: set[VariableType]) -> VariableType | None:
    if types == {"integer", "number"}:
        return "number"
    return next(iter(types)) if len(types) == 1 else None


def _parameters(arguments: _Types) -> JsonObject:
    properties: dict[str, Json] = {
        name: {"type": common} if (common := _common_type(types)) else {} for name, types in arguments.items()
    }
    return {"type": "object", "properties": properties} if properties else {"type": "object"}
