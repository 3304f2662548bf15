"""Tells what a JSON or YAML document is, and reads it."""

from evalconsole.formats.cx_studio.evaluations.documents import read_shared
from evalconsole.formats.cx_studio.runs.archive import is_run_or_result
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.archive import manifest_content
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.registry import registry

_LOOK_ALIKES = {
    "tests": "seems to hold cxas-scrapi tool tests (the key tests), which call a tool without a conversation",
    "simulations": "has the key simulations, a home-made layout: simulations stand under evals, each with its steps",
    "rootAgent": "describes a CX Agent Studio app, without its test cases (upload the whole export as a ZIP)",
    "connector": "describes an agent, not its test cases (import it as an agent)",
}


def read_document(root: Node, gathering: Gathering, is_ours: bool) -> str | None:
    """`None` if it was read; otherwise what it is instead, to follow “This file”."""
    if root.value in (None, {}, []):
        return "is empty"
    if manifest_content(root.findings.document):
        return None if is_ours else "is only the manifest of an export (upload the whole ZIP)"
    if is_run_or_result(root.value) or any(is_run_or_result(each.value) for each in root["evaluationResults"].items()):
        return "holds a run or its results, which can only be read from a whole ZIP that evalconsole exported"
    for recognises, read in registry().documents.items():
        if recognises(root):
            return read(root, gathering, is_ours)
    if read_shared(root, gathering):
        return None
    return next((what for key, what in _LOOK_ALIKES.items() if root[key]), "is JSON or YAML of another kind")
