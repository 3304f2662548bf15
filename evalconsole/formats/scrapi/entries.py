"""What the entries of simulation YAML and of cxas-scrapi's golden YAML have in common."""

from collections.abc import Callable, Iterator

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema.cases import Case, JudgedExpectation
from evalconsole.formats.cx_studio.evaluations.quirks import last_part
from evalconsole.formats.editor_yaml.steps import ENTRY_KEYS, misplaced
from evalconsole.formats.gathering import Found, Gathering
from evalconsole.formats.parsing.nodes import Node

EntryReader = Callable[[Node], tuple[Case, list[str]] | None]

ROOT_KEYS = ("conversations", "evals", "common_session_parameters", "common_expectations", "initial_event")


def read_entries(entries: list[Node], read: EntryReader, gathering: Gathering) -> None:
    """Only entries without errors become test cases."""
    gathering.make_room(len(entries))
    for position, entry in enumerate(entries):
        errors = entry.findings.errors
        before = len(errors)
        if (read_entry := read(entry)) and len(errors) == before:
            case, references = read_entry
            gathering.add(Found(case, entry.findings.document.file, references))
        gathering.meter.reach(position / len(entries))


def session_parameters(parameters: Node) -> JsonObject:
    values = parameters.variables()
    for key in (*ENTRY_KEYS, "turns"):
        if key in values and key != "name" and isinstance(values[key], list):
            parameters[key].warn(misplaced(key))
    return values


def judged_expectations(gathering: Gathering, *lists: Node) -> tuple[list[JudgedExpectation], list[str]]:
    """Those given as prompts, and the ids of those given as resource paths."""
    judged: dict[str, JudgedExpectation] = {}
    references = []
    for prompt, title in (pair for written in lists for pair in _prompts(written)):
        if last_part(prompt) != prompt:
            references.append(last_part(prompt))
        else:
            expectation = gathering.expectation(prompt, title)
            judged[expectation.name] = expectation
    return list(judged.values()), references


def _prompts(written: Node) -> Iterator[tuple[str, str]]:
    for item in written.items():
        title = ""
        if isinstance(item.value, dict):
            title = (item["title"] or item["displayName"] or item["name"]).name()
            given = item["expectation"] or item["prompt"] or item["llmCriteria"]["prompt"] or item["description"]
            if not given and len(item.value) == 1 and " " in (start := next(iter(item.value))):
                prompt = f"{start}: {item[start].text()}"  # a sentence with a colon, and no quotes around it
            else:
                prompt = (given or item["title"] or item).text()
        else:
            prompt = item.text()
        if prompt.strip():
            yield prompt, title
