"""One simulation as the YAML of its editor. Files are read more leniently, by `simulation_file`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import JudgedExpectation, Simulation, SimulationStep
from evalconsole.formats.editor_yaml.steps import ENTRY_KEYS, STEP_KEYS, misplaced, read_step, step_nodes, step_to_yaml
from evalconsole.formats.parsing.documents import load_document
from evalconsole.formats.parsing.dumping import dump_yaml
from evalconsole.formats.parsing.nodes import Findings, Node
from evalconsole.formats.problems import Problem, UnreadableError, closest, in_order

_STEP_FIELDS_IN_YAML = {"type", "goal", "success_criteria", "max_turns", "user_information", "text", "event"}


@dataclass
class EditorReading:
    simulation: Simulation | None = None  # `None` if there is any error
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    undeclared: list[str] = field(default_factory=list)  # session parameters; each is among the errors too


def simulation_to_yaml(simulation: Simulation) -> str:
    entry: JsonObject = {
        "name": simulation.name,
        "tags": [*simulation.tags],
        "session_parameters": simulation.variables,
        "steps": [step_to_yaml(step) for step in simulation.steps],
        "expectations": [expectation.prompt for expectation in simulation.judged_expectations],
    }
    return dump_yaml({"evals": [{key: value for key, value in entry.items() if value or key == "name"}]})


def simulation_from_yaml(
    text: str, *, base: Simulation | None, variables: Collection[str], expectations: Sequence[JudgedExpectation]
) -> EditorReading:
    """What the YAML has no key for comes from `base`. `variables` and `expectations` are the agent's."""
    reading = EditorReading()
    try:
        findings = Findings(load_document(text.replace("\r\n", "\n")))
        if (entry := _first_entry(findings.root)) is not None:
            fields = entry.strict_fields(ENTRY_KEYS)
            reading.undeclared = _undeclared(fields["session_parameters"], variables)
            reading.simulation = _simulation(fields, base, expectations)
    except UnreadableError as error:
        return EditorReading(errors=error.problems)
    reading.errors, reading.warnings = in_order(findings.errors), in_order(findings.warnings)
    return reading


def _first_entry(root: Node) -> Node | None:
    evals = root["evals"]
    if not isinstance(evals.value, list) or not evals.value:
        evals.error("There is no evals list. Start with “evals:”, and below it “- name:” and the simulation's name.")
        return None
    root.strict_fields(("evals",))
    first, *others = evals.items()
    if others:
        others[0].warn(f"There are {len(others) + 1} entries, and the editor uses the first. Upload a file for all.")
    return first


def _undeclared(parameters: Node, declared: Collection[str]) -> list[str]:
    undeclared = []
    for name in parameters.mapping():
        if name in declared:
            continue
        if name in ENTRY_KEYS and isinstance(parameters[name].value, list):
            parameters[name].error(misplaced(name))
            continue
        near = closest(name, declared, cutoff=0.8)
        way_out = f"Did you mean {near}? If not, declare it." if near else "Declare it, or remove it."
        parameters[name].error(f"The agent does not declare the variable {quoted(name)}. {way_out}")
        undeclared.append(name)
    return undeclared


def _simulation(
    fields: dict[str, Node], base: Simulation | None, expectations: Sequence[JudgedExpectation]
) -> Simulation | None:
    if not (name := fields["name"].name()):
        fields["name"].error("This simulation has no name. Add one: it is judged as the overall goal.")
    nodes = enumerate(step_nodes(fields["steps"]), start=1)
    steps = [read_step(number, node, node.strict_fields(STEP_KEYS)) for number, node in nodes]
    judged = _judged(fields["expectations"], list(base.judged_expectations) if base else [], expectations)
    tags = fields["tags"].names()
    if fields["name"].findings.errors:
        return None
    written = {
        "name": name,
        "tags": tags,
        "variables": fields["session_parameters"].mapping(),
        "steps": _with_unwritten_fields([step for step in steps if step], list(base.steps) if base else []),
        "judged_expectations": judged,
    }
    return Simulation.model_validate(dict(base or {}) | written)


def _with_unwritten_fields(steps: list[SimulationStep], earlier: list[SimulationStep]) -> list[SimulationStep]:
    """A step is its earlier self if that reads the same, or else if it stands in the same place."""
    merged = []
    for position, step in enumerate(steps):
        in_place = [each for each in earlier[position : position + 1] if each.type == step.type]
        same = [each for each in (*in_place, *earlier) if step_to_yaml(each) == step_to_yaml(step)]
        before = next(iter(same + in_place), step)
        merged.append(step.model_copy(update={key: value for key, value in before if key not in _STEP_FIELDS_IN_YAML}))
    return merged


def _judged(
    written: Node, own: list[JudgedExpectation], shared: Sequence[JudgedExpectation]
) -> list[JudgedExpectation]:
    """The simulation's own come first, since two expectations can have one prompt."""
    judged = []
    for item in written.items():
        prompt = item.text()
        matches = [each for each in (*own, *shared) if each.prompt.strip().casefold() == prompt.strip().casefold()]
        if not matches:
            item.error(f"No expectation has the prompt {quoted(prompt)}. Create it with Add expectations.")
            continue
        judged.append(next((each for each in matches if each.prompt == prompt), matches[0]))
        if judged[-1] in own:
            own.remove(judged[-1])
    return judged
