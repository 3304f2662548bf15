"""Tells what a JSON or YAML document is, and reads it."""

from evalconsole.engine.schema.cases import JudgedExpectation
from evalconsole.formats.cx_studio.evaluations.file import read_evaluation
from evalconsole.formats.cx_studio.evaluations.quirks import last_part
from evalconsole.formats.cx_studio.runs.archive import is_run_or_result
from evalconsole.formats.cx_studio.tidying import fields_of
from evalconsole.formats.gathering import Dataset, Found, Gathering
from evalconsole.formats.parsing.archive import manifest_content
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.problems import LimitError, UnreadableError
from evalconsole.formats.scrapi.entries import ROOT_KEYS
from evalconsole.formats.scrapi.goldens import TURN_KEYS, read_conversations
from evalconsole.formats.scrapi.simulations import read_simulations

_LOOK_ALIKES = {
    "tests": "seems to hold cxas-scrapi tool tests (the key tests), which call a tool without a conversation",
    "simulations": "has the key simulations, a home-made layout: simulations stand under evals, each with its steps",
    "rootAgent": "describes a CX Agent Studio app, without its test cases (upload the whole export as a ZIP)",
    "connector": "describes an agent, not its test cases (import it as an agent)",
}
_TURN_EVALS = "seems to hold cxas-scrapi turn evals (expectations with a type and a value), which are not goldens"


def read_document(root: Node, gathering: Gathering, is_ours: bool) -> str | None:
    """`None` if it was read; otherwise what it is instead, to follow “This file”."""
    if root.value in (None, {}, []):
        return "is empty"
    if manifest_content(root.findings.document):
        return None if is_ours else "is only the manifest of an export (upload the whole ZIP)"
    if is_run_or_result(root.value) or any(is_run_or_result(each.value) for each in root["evaluationResults"].items()):
        return "holds a run or its results, which can only be read from a whole ZIP that evalconsole exported"
    if any(isinstance(root[key].value, list) for key in ("conversations", "evals")) or _is_simulation(root["evals"]):
        return _read_lists(root, gathering)
    entries = (root["evaluations"] if any(map(_is_evaluation, root["evaluations"].items())) else root).items()
    if any(map(_is_evaluation, entries)):
        _read_evaluations(entries, gathering, is_ours)
    elif any(map(_is_simulation, entries)):
        read_simulations(entries, _no_common_keys(root), gathering)
    elif any(map(_is_conversation, entries)):
        read_conversations(entries, {key: root[key] for key in ROOT_KEYS}, gathering)
    elif not _read_shared(root, gathering):
        return next((what for key, what in _LOOK_ALIKES.items() if root[key]), "is JSON or YAML of another kind")
    return None


def _no_common_keys(root: Node) -> dict[str, Node]:
    return {key: Node(None, (key,), root.findings) for key in ROOT_KEYS}


def _is_evaluation(node: Node) -> bool:
    return isinstance(node["golden"].value, dict) or isinstance(node["scenario"].value, dict)


def _is_simulation(entry: Node) -> bool:
    """Build pipelines have steps too."""
    keys = ("goal", "static_utterance", "staticUtterance", "event", "success_criteria")
    steps = entry["steps"] or entry["milestones"]
    return isinstance(steps.value, list) and any(step[key] for step in steps.items() for key in keys)


def _is_conversation(entry: Node) -> bool:
    """Home-made layouts have turns with a user too, but say what they expect under keys of their own."""
    keys = {key for turn in entry["turns"].items() if isinstance(turn.value, dict) for key in turn.value}
    has_their_marks = entry["conversation"] or not keys.isdisjoint({"agent", "tool_calls"})
    return bool(keys) and not _is_turn_eval(entry) and bool(has_their_marks or keys <= set(TURN_KEYS))


def _is_turn_eval(entry: Node) -> bool:
    typed = (each["type"] for part in (entry, *entry["turns"].items()) for each in part["expectations"].items())
    return any(typed) or (not entry["turns"] and bool(entry["user"] or entry["event"]))


def _read_lists(root: Node, gathering: Gathering) -> str | None:
    conversations, simulations = root["conversations"].items(), root["evals"].items()
    gathering.make_room(len(conversations) + len(simulations))
    if any(map(_is_turn_eval, conversations)):
        if not simulations:
            return _TURN_EVALS
        root["conversations"].warn(f"This list {_TURN_EVALS}, so it is left out.")
        conversations = []
    common = root.fields(ROOT_KEYS, ignored=("metadata",))
    read_conversations(conversations, common, gathering)
    read_simulations(simulations, common, gathering)
    return None


def _read_evaluations(entries: list[Node], gathering: Gathering, is_ours: bool) -> None:
    gathering.make_room(len(entries))
    for position, entry in enumerate(entries):
        errors = entry.findings.errors
        before = len(errors)
        try:
            case, references = read_evaluation(entry, gathering.names, is_ours)
        except LimitError:
            raise
        except UnreadableError as error:
            gathering.note(error.problems)
        else:
            if len(errors) == before:
                gathering.add(Found(case, entry.findings.document.file, references))
        gathering.meter.reach(position / len(entries))


def _read_shared(root: Node, gathering: Gathering) -> bool:
    """A judged expectation or a dataset, which test cases in other files refer to."""
    fields = fields_of(root)
    if "displayName" not in fields:
        return False
    file = root.findings.document.file
    is_dataset = "evaluations" in fields or "evaluationDatasets/" in file
    if not (is_dataset or "llmCriteria" in fields) or not (name := fields["displayName"].name()):
        return False
    keys = {name, last_part(root["name"].text())} - {""}
    if is_dataset:
        dataset = Dataset(name, {last_part(member.text()) for member in root["evaluations"].items()} - {""})
        for key in keys:
            gathering.datasets.setdefault(key, []).append((file, dataset))
    elif prompt := fields["llmCriteria"]["prompt"].text():
        for key in keys:
            gathering.shared.setdefault(key, []).append((file, JudgedExpectation(name=name, prompt=prompt)))
    else:
        fields["llmCriteria"].warn("This expectation has no prompt, so it is left out.")
    return True
