"""Botium's text, YAML and JSON scripts, and its botium.json."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath

from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.botium.project import Convo, Project
from evalconsole.formats.botium.steps import Step
from evalconsole.formats.conversion.draft import place_of
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.problems import Problem
from evalconsole.formats.registry import reads_document, reads_text

_SENDERS = ("me", "bot", "begin", "end", "include")
_TAG = re.compile(rf"^[ \t]*#({'|'.join(_SENDERS)})(?:[ \t]+[\w#@-]+)?[ \t]*$", re.MULTILINE | re.IGNORECASE)


def _is_convo(text: str, name: str) -> bool:
    senders = {tag.lower() for tag in _TAG.findall(text)}
    return senders >= {"me", "bot"} or (bool(senders) and name.endswith("convo.txt"))


@reads_text(_is_convo)
def _read_convo(text: str, file: str, gathering: Gathering) -> None:
    head, *parts = _TAG.split(text)
    name, _, description = head.strip().partition("\n")
    steps = [Step(sender.lower(), lines.split("\n")) for sender, lines in zip(parts[::2], parts[1::2], strict=True)]
    name = name.strip() or PurePosixPath(file).name.partition(".")[0]
    convo = Convo(name, file, partial(Problem, file=file), steps, description)
    gathering.project(Project).add(convo, is_partial=file.lower().endswith(".pconvo.txt"))


@reads_text(lambda text, name: name.endswith(".utterances.txt"))
def _read_utterances(text: str, file: str, gathering: Gathering) -> None:
    name, *phrasings = text.strip().split("\n")
    gathering.project(Project).add_utterances(name, phrasings)


def _is_script(root: Node) -> bool:
    convos = [*root["convos"].items(), *root["partialConvos"].items()]
    has_steps = any(step["me"] or step["bot"] for convo in convos for step in convo["steps"].items())
    has_only_utterances = isinstance(root["utterances"].value, dict) and len(root.mapping()) == 1
    return has_steps or has_only_utterances


@reads_document(_is_script)
def _read_script(root: Node, gathering: Gathering, is_ours: bool) -> None:
    project = gathering.project(Project)
    fields = root.fields(("convos", "partialConvos", "utterances"))
    for name in fields["utterances"].mapping():
        project.add_utterances(name, [one.text() for one in fields["utterances"][name].items()])
    for key in ("convos", "partialConvos"):
        for node in fields[key].items():
            before, keys = len(root.findings.errors), node.fields(("name", "description", "steps"))
            steps = [one for step in keys["steps"].items() for one in _steps(step)]
            file = root.findings.document.file
            convo = Convo(keys["name"].text(), file, place_of(node), steps, keys["description"].text())
            if len(root.findings.errors) == before:
                project.add(convo, is_partial=key != "convos")


def _steps(step: Node) -> Iterator[Step]:
    step.strict_fields(_SENDERS)
    for sender in step.value if isinstance(step.value, dict) else ():
        yield Step(sender, [line for one in step[sender].items() for line in _lines(one)])


def _lines(node: Node) -> Iterator[str]:
    """As the text format has them."""
    if not isinstance(node.value, dict):
        yield node.text()
        return
    named = node["asserter"] or node["logichook"] or node["logicHook"] or node["userinput"] or node["userInput"]
    modifiers = "?" * bool(node["optional"].value) + "!" * bool(node["not"].value)
    for name, args in [(modifiers + named.text(), node["args"])] if named else [(key, node[key]) for key in node.value]:
        listed = "|".join(as_text(arg.value).replace("|", "\\|") for arg in args.items())
        yield re.sub("^([?]?)NOT_", r"\1!", re.sub("^OPTIONAL_", "?", name)) + f" {listed}"


@reads_document(lambda root: bool(root["botium"]["Capabilities"]))
def _read_configuration(root: Node, gathering: Gathering, is_ours: bool) -> None:
    project = gathering.project(Project)
    project.matching = root["botium"]["Capabilities"]["SCRIPTING_MATCHING_MODE"].text() or project.matching
