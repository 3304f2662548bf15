"""Simulation YAML as teams keep it: every entry, with the keys and spellings that other tools accept."""

from collections.abc import Mapping

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema.cases import Case, EventStep, Simulation, SimulationStep, UtteranceStep
from evalconsole.formats.editor_yaml.steps import ENTRY_KEYS, STEP_KEYS, event_name, read_step, step_nodes
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.nodes import Node, name_problem
from evalconsole.formats.scrapi.entries import fields_of, judged_expectations, read_entries, session_parameters

_ENTRY_KEYS = (*ENTRY_KEYS, "max_turns", "initial_event", "initial_utterance", "description")
_ENTRY_ALIASES = {
    "display_name": "name",
    "milestones": "steps",
    "evaluation_expectations": "expectations",
    "variable_overrides": "session_parameters",
}
_STEP_ALIASES = {"protocol": "response_guide", "max_turn_count": "max_turns"}


def read_simulations(entries: list[Node], common: Mapping[str, Node], gathering: Gathering) -> None:
    common_variables = session_parameters(common["common_session_parameters"])

    def read(entry: Node) -> tuple[Case, list[str]] | None:
        fields = fields_of(entry, _ENTRY_KEYS, _ENTRY_ALIASES, ignored=("metadata",))
        if not (name := fields["name"].name()):
            entry.error("This simulation has no name. Add one: it is judged as the overall goal.")
        variables = common_variables | session_parameters(fields["session_parameters"])
        steps = _steps(fields["steps"], variables)
        steps = _opening(fields, common["initial_event"], steps) + steps
        if len(steps) > limits.TURNS_PER_CASE:
            entry.error(f"With its opening, this simulation has more than {limits.TURNS_PER_CASE} steps. Split it.")
        elif name and steps:
            judged, references = judged_expectations(gathering, common["common_expectations"], fields["expectations"])
            simulation = Simulation(
                name=name,
                notes=fields["description"].text(),
                tags=fields["tags"].names(),
                variables=variables,
                judged_expectations=judged,
                steps=steps,
                max_turns=fields["max_turns"].whole_number(limits.TURNS_PER_CASE, limits.TURNS_PER_CASE),
            )
            return simulation, references
        return None

    read_entries(entries, read, gathering)


def _steps(written: Node, variables: JsonObject) -> list[SimulationStep]:
    steps = []
    for number, node in enumerate(step_nodes(written), start=1):
        fields = fields_of(node, (*STEP_KEYS, "inject_variables"), _STEP_ALIASES, ignored=("metadata",))
        if number == 1:
            variables |= fields["inject_variables"].variables()
        elif fields["inject_variables"].value:
            fields["inject_variables"].warn("Variables can only be set as a simulation starts, so these are left out.")
        if step := read_step(number, node, fields):
            steps.append(_as_sent(step, fields["static_utterance"]))
    return steps


def _as_sent(step: SimulationStep, written: Node) -> SimulationStep:
    """cxas-scrapi sends an utterance that starts with `event:` or `dtmf:` as that kind of input."""
    if isinstance(step, UtteranceStep):
        kind, _, rest = step.text.partition(":")
        if kind == "event" and rest.strip() and not name_problem(rest.strip()):
            return EventStep(event=rest, goal=step.goal, success_criteria=step.success_criteria)
        if kind == "dtmf" and rest:
            written.warn("A simulation cannot press keys, so this is sent as text.")
    return step


def _opening(fields: Mapping[str, Node], common_event: Node, steps: list[SimulationStep]) -> list[SimulationStep]:
    if text := fields["initial_utterance"].text():
        return [_as_sent(UtteranceStep(text=text), fields["initial_utterance"])]
    event = event_name(fields["initial_event"] or common_event)
    return [EventStep(event=event)] if event and not (steps and isinstance(steps[0], EventStep)) else []
