"""The scenario's editor."""

from collections.abc import Iterator

from apps.cases.editing.editor import Editor, Known
from apps.cases.editing.remarks import Remark, if_undeclared, on_call, on_variables, tool_names, warning
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Scenario, ScenarioExpectation, ScenarioToolCall, ScenarioVariable
from evalconsole.formats.parsing.yaml_loading import KeyPath

_NEW_TURN_LIMIT = 20


def _blank() -> Scenario:
    return Scenario.model_construct(name="", goal="", max_turns=_NEW_TURN_LIMIT)


def _review(scenario: Scenario, known: Known) -> Iterator[Remark]:
    for index, fact in enumerate(scenario.facts):
        if not fact.value.strip():
            yield Remark("Say what the user knows, or delete this fact.", ("facts", index, "value"))
    yield from on_variables(scenario.variables, known.agent, ("variables",))
    for index, expected in enumerate(scenario.expectations):
        yield from _on_expectation(expected, known.agent, ("expectations", index))
    if scenario.goal_should_be == "ignored" and not (scenario.expectations or scenario.judged_expectations):
        yield warning("With its goal not judged, this scenario needs an expectation.", ("goal_should_be",))


def _on_expectation(expected: ScenarioExpectation, agent: AgentSpec, path: KeyPath) -> Iterator[Remark]:
    if isinstance(expected, ScenarioVariable):
        for remark in on_variables({expected.name: expected.value}, agent, ()):
            yield Remark(remark.message, (*path, "name"), remark.level, fix=remark.fix)
        return
    if expected.condition == "after_tool_call":
        if not expected.after_tool:
            yield Remark("Choose the tool that comes first.", (*path, "after_tool"))
        yield from if_undeclared("tool", expected.after_tool or "", tool_names(agent), (*path, "after_tool"))
    if isinstance(expected, ScenarioToolCall):
        yield from on_call(expected.name, expected.args, agent, path)


SCENARIO_EDITOR = Editor(model=Scenario, script="js/editor/scenario.js", blank=_blank, review=_review)
