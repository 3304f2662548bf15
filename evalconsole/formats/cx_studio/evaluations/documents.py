"""Documents that hold Evaluations, or what those refer to."""

from evalconsole.engine.schema.cases import JudgedExpectation
from evalconsole.formats.cx_studio.evaluations.file import read_evaluation
from evalconsole.formats.cx_studio.evaluations.quirks import last_part
from evalconsole.formats.cx_studio.tidying import fields_of
from evalconsole.formats.gathering import Dataset, Found, Gathering
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.problems import LimitError, UnreadableError
from evalconsole.formats.registry import reads_document


def _is_evaluation(node: Node) -> bool:
    return isinstance(node["golden"].value, dict) or isinstance(node["scenario"].value, dict)


def _evaluations(root: Node) -> list[Node]:
    return (root["evaluations"] if any(map(_is_evaluation, root["evaluations"].items())) else root).items()


@reads_document(lambda root: any(map(_is_evaluation, _evaluations(root))))
def _read_evaluations(root: Node, gathering: Gathering, is_ours: bool) -> None:
    entries = _evaluations(root)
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


def read_shared(root: Node, gathering: Gathering) -> bool:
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
