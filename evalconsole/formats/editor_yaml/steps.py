"""A simulation's steps in YAML, for the editor and the importer alike."""

from collections.abc import Mapping

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema.cases import EventStep, GoalStep, SimulationStep, UtteranceStep
from evalconsole.formats.parsing.nodes import Node

ENTRY_KEYS = ("name", "tags", "session_parameters", "steps", "expectations")
STEP_KEYS = ("goal", "success_criteria", "max_turns", "response_guide", "static_utterance", "event")
DEFAULT_TURNS: int = GoalStep.model_fields["max_turns"].default


def step_to_yaml(step: SimulationStep) -> JsonObject:
    keys: JsonObject = {"goal": step.goal}
    if isinstance(step, UtteranceStep):
        keys["static_utterance"] = step.text
    elif isinstance(step, EventStep):
        keys["event"] = step.event
    keys["success_criteria"] = step.success_criteria
    if isinstance(step, GoalStep):
        keys |= {"max_turns": step.max_turns, "response_guide": step.user_information}
    return {key: value for key, value in keys.items() if value}


def step_nodes(steps: Node) -> list[Node]:
    if not (nodes := steps.items()):
        steps.error("This simulation has no steps. Add steps, with at least one goal, static_utterance or event.")
    elif len(nodes) > limits.TURNS_PER_CASE:
        steps.error(f"This simulation has {len(nodes):,} steps; the limit is {limits.TURNS_PER_CASE}. Split it.")
        return []
    return nodes


def read_step(number: int, step: Node, fields: Mapping[str, Node]) -> SimulationStep | None:
    goal, criteria = fields["goal"].text(), fields["success_criteria"].text()
    text, event = fields["static_utterance"].text(), event_name(fields["event"])
    if text and event:
        step.error(f"Step {number} has both static_utterance and event. Make two steps of it.")
    elif text or event:
        for key in ("max_turns", "response_guide"):
            if fields[key].value not in (None, "", 1):
                fields[key].warn(f"A static utterance or event is sent once, as written, so {key} is left out.")
        if text:
            return UtteranceStep(text=text, goal=goal, success_criteria=criteria)
        return EventStep(event=event, goal=goal, success_criteria=criteria)
    elif goal:
        turns = fields["max_turns"].whole_number(DEFAULT_TURNS, limits.TURNS_PER_CASE)
        information = fields["response_guide"].text()
        return GoalStep(goal=goal, success_criteria=criteria, max_turns=turns, user_information=information)
    else:
        step.error(f"Step {number} needs a goal, a static_utterance or an event.")
    return None


def event_name(event: Node) -> str:
    if not isinstance(event.value, dict):
        return event.name()
    return event.fields(("event",), {"name": "event"})["event"].name()


def misplaced(key: str, under: str = "session_parameters", what: str = "a variable") -> str:
    return f"“{key}” is indented under {under}, which makes it {what}. Move it to the left."
