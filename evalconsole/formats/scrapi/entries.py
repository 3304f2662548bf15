"""What the entries of simulation YAML and of cxas-scrapi's golden YAML have in common."""

from collections.abc import Callable, Collection, Iterator, Mapping

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.schema.cases import Case, JudgedExpectation
from evalconsole.formats.cx_studio.evaluations.quirks import last_part
from evalconsole.formats.editor_yaml.steps import ENTRY_KEYS, misplaced
from evalconsole.formats.gathering import Found, Gathering
from evalconsole.formats.parsing.nodes import Node

EntryReader = Callable[[Node], tuple[Case, list[str]] | None]

ROOT_KEYS = ("conversations", "evals", "common_session_parameters", "common_expectations", "initial_event")
_LISTS = {  # with the keys that mark their items
    "turns": ("user", "agent", "tool_calls"),
    "steps": ("goal", "static_utterance"),
    "tool_calls": ("action", "tool"),
    "mocks": ("tool", "action"),
    "conversations": ("turns",),
    "evals": ("steps",),
}
_HOMES = {
    "expectations": "a conversation or simulation",
    "turns": "a conversation",
    "steps": "a simulation",
    "tool_calls": "a turn",
    "user": "a turn",
    "agent": "a turn",
    "success_criteria": "a step",
}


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
    """An agent's own variable can have one of our names, so only what also has our shape is an error."""
    values = parameters.variables()
    for key, value in values.items():
        if key in {"expectations", "common_expectations"} or (key in _LISTS and _has_keys(value, _LISTS[key])):
            parameters[key].error(misplaced(key, str(parameters.path[-1])))
        elif key in {*ENTRY_KEYS, *_LISTS} - {"name"} and isinstance(value, list):
            parameters[key].warn(misplaced(key, str(parameters.path[-1])))
    return values


def _has_keys(value: Json, keys: Collection[str]) -> bool:
    return isinstance(value, list) and any(key in one for one in value if isinstance(one, dict) for key in keys)


def fields_of(
    node: Node, known: Collection[str], aliases: Mapping[str, str] = {}, ignored: Collection[str] = ()
) -> dict[str, Node]:
    """Unknown keys are left out with a warning, but not one that holds checks at another level of the file."""
    written = node.value if isinstance(node.value, dict) else {}
    own = {*known, *aliases, *ignored}
    astray = [key for key in _HOMES if key not in own and written.get(key) and _is_ours(key, written[key])]
    for key in astray:
        node[key].error(f"“{key}” belongs to {_HOMES[key]}, so it would be lost here. Correct its indentation.")
    return node.fields(known, aliases, (*ignored, *astray))


def _is_ours(key: str, value: Json) -> bool:
    return _has_keys(value, _LISTS[key]) if key in _LISTS else isinstance(value, str | list)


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
