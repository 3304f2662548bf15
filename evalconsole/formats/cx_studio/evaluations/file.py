"""One Evaluation in a file to a test case, with what is wrong with it."""

from collections.abc import Mapping
from contextlib import suppress

from pydantic import ValidationError

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json
from evalconsole.engine.schema.cases import Case, Golden
from evalconsole.engine.schema.matchers import matcher_problems
from evalconsole.formats.cx_studio.evaluations import shape
from evalconsole.formats.cx_studio.evaluations.quirks import quirks
from evalconsole.formats.cx_studio.evaluations.reader import case_of
from evalconsole.formats.cx_studio.tidying import tidy
from evalconsole.formats.golden_rules import CHECKS_NOTHING, checks_nothing
from evalconsole.formats.parsing import images
from evalconsole.formats.parsing.documents import Document
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.parsing.validation import validate
from evalconsole.formats.parsing.yaml_loading import KeyPath, show_path
from evalconsole.formats.problems import UnreadableError


def read_own_evaluation(value: Json, document: Document, at: KeyPath) -> Case:
    """Raises `UnreadableError`."""
    return _case(validate(shape.Evaluation, value, document, at), document, at)


def read_evaluation(node: Node, names: Mapping[str, str], is_ours: bool) -> tuple[Case, list[str]]:
    """The test case, and the names of the shared expectations that it refers to. Raises `UnreadableError`."""
    document, evaluation = node.findings.document, None
    for turns in (node["golden"]["turns"], node["scenario"]["milestones"]):
        if isinstance(turns.value, list) and len(turns.value) > limits.TURNS_PER_CASE:
            message = f"This test case has {len(turns.value):,} turns; the limit is {limits.TURNS_PER_CASE}. Split it."
            raise UnreadableError(document.problem(message, turns.path))
    if is_ours:
        with suppress(ValidationError):  # unless someone has edited it
            evaluation = shape.Evaluation.model_validate(node.value)
    if evaluation is None:
        evaluation = validate(shape.Evaluation, tidy(node, shape.Evaluation, quirks(names)), document, node.path)
    case = _case(evaluation, document, node.path)
    references = [each.display_name for each in evaluation.judged if each.llm_criteria is None]
    if evaluation.golden:
        _check_steps(evaluation.golden, node)
    if evaluation.scenario:
        _check_scenario(evaluation.scenario, node["scenario"])
    # Only a warning: whatever the console could store and export must come back.
    if isinstance(case, Golden) and checks_nothing(case) and not references:
        node.warn(CHECKS_NOTHING)
    return case, references


def _case(evaluation: shape.Evaluation, document: Document, at: KeyPath) -> Case:
    try:
        return case_of(evaluation)
    except ValidationError as error:
        causes = (f"{show_path(details['loc'])} cannot be read: {details['msg']}." for details in error.errors())
        raise UnreadableError(*(document.problem(f"The value of {cause}", at) for cause in causes)) from error


def _at(node: Node, *path: str | int) -> Node:
    return Node(None, (*node.path, *path), node.findings)


def _check_steps(golden: shape.Golden, node: Node) -> None:
    for turn_position, turn in enumerate(golden.turns):
        turn_path = ("golden", "turns", turn_position)
        sent = [step.user_input for step in turn.steps if step.user_input and step.user_input.variables is None]
        if not sent and any(step.expectation for step in turn.steps):
            message = f"Turn {turn_position + 1} has expectations but nothing to send. Add a userInput to it."
            _at(node, *turn_path).warn(message)
        for position, step in enumerate(turn.steps):
            if step.expectation and step.expectation.tool_call:
                for problem in matcher_problems(step.expectation.tool_call.args):
                    _at(node, *turn_path, "steps", position, "expectation", "toolCall", "args").warn(problem)
            if step.user_input and step.user_input.image:
                try:
                    images.image_bytes(step.user_input.image.data)
                except ValueError:
                    _at(node, *turn_path, "steps", position, "userInput", "image").error("This is not valid base64.")


def _check_scenario(scenario: shape.Scenario, node: Node) -> None:
    if scenario.rubrics:
        node["rubrics"].warn("Rubrics become judged expectations, which must all be met for a pass.")
    if scenario.milestones and scenario.scenario_expectations:
        node["scenarioExpectations"].warn("A simulation has only judged expectations, so these are left out.")
    behaviour = scenario.user_goal_behavior or scenario.task_completion_behavior
    if scenario.milestones and behaviour and not behaviour.endswith("SATISFIED"):
        node["userGoalBehavior"].warn("A simulation's goal is always expected to be met, so this is left out.")
    for position, expected in enumerate(scenario.scenario_expectations):
        if expected.tool_expectation:
            for problem in matcher_problems(expected.tool_expectation.expected_tool_call.args):
                _at(node, "scenarioExpectations", position).warn(problem)
