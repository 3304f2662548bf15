"""The simulation's editor."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from apps.cases.editing.editor import Edited, Editor, Known
from apps.cases.editing.judging import on_criteria, on_judged
from apps.cases.editing.remarks import Fix, Remark, declaring, on_variables
from evalconsole.engine.schema.cases import GoalStep, Simulation
from evalconsole.engine.text.placeholders import with_placeholders
from evalconsole.formats.editor_yaml.simulation import simulation_from_yaml, simulation_to_yaml
from evalconsole.formats.parsing.documents import Document, load_document
from evalconsole.formats.parsing.yaml_loading import show_path
from evalconsole.formats.problems import UnreadableError

_ENTRY = ("evals", 0)
_YAML_KEYS: dict[str | int, str] = {"variables": "session_parameters", "judged_expectations": "expectations"}


def _blank() -> Simulation:
    return Simulation.model_construct(name="", steps=[GoalStep.model_construct(goal="")])


def _review(simulation: Simulation, known: Known) -> Iterator[Remark]:
    yield from on_criteria(simulation, known)
    yield from on_variables(simulation.variables, known.agent, ("variables",))
    yield from on_judged(simulation, known)


class _Yaml:
    help = "cases/simulation_yaml_help.html"

    def write(self, case: Simulation) -> str:
        return simulation_to_yaml(case)

    def read(
        self, text: str, editor: Editor[Simulation], known: Known, stored: Simulation | None, base: Simulation | None
    ) -> Edited[Simulation]:
        declared = [variable.name for variable in known.agent.variables]
        reading = simulation_from_yaml(text, base=base, variables=declared, expectations=known.expectations)
        remarks = [Remark(one.message, level="warning", line=one.line or 1) for one in reading.warnings]
        if reading.simulation:
            document = load_document(text)
            reading.simulation.model_fields_set.discard("placeholders")  # this YAML has no key for it
            reading.simulation = with_placeholders(reading.simulation, base)
            remarks += [_on_its_line(remark, document) for remark in editor.remarks_on(reading.simulation, known)]
        else:
            fixes = _fixes(text, reading.undeclared)
            remarks += [Remark(one.message, line=one.line or 1, fix=fixes.get(one.column)) for one in reading.errors]
        return Edited(reading.simulation, sorted(remarks, key=lambda remark: remark.line or 0))


def _on_its_line(remark: Remark, document: Document) -> Remark:
    key, *rest = remark.path
    return replace(remark, line=document.problem("", (*_ENTRY, _YAML_KEYS.get(key, key), *rest)).line)


def _fixes(text: str, undeclared: list[str]) -> dict[str, Fix]:
    """By the place of the error that each would mend."""
    try:
        root: Any = load_document(text).value
        entry = dict(root["evals"][0])
    except (UnreadableError, LookupError, TypeError, ValueError):
        return {}
    fixes = {
        show_path((*_ENTRY, "session_parameters", name)): declaring(name, entry["session_parameters"][name])
        for name in undeclared
    }
    prompts = entry.get("expectations")
    for index, prompt in enumerate(prompts if isinstance(prompts, list) else []):
        if isinstance(prompt, str):
            fixes[show_path((*_ENTRY, "expectations", index))] = Fix("add_expectation", prompt)
    return fixes


SIMULATION_EDITOR = Editor(
    model=Simulation, script="js/editor/simulation.js", blank=_blank, review=_review, yaml=_Yaml()
)
