"""Where the parts of a CX Agent Studio app export are."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.schema.audio.config import FASTEST, SLOWEST, Noise, Voice
from evalconsole.engine.schema.personas import Persona
from evalconsole.formats.cx_studio.evaluations.quirks import last_part
from evalconsole.formats.cx_studio.tidying import camel_case
from evalconsole.formats.parsing.archive import Member
from evalconsole.formats.parsing.nodes import Findings, Node, name_problem
from evalconsole.formats.problems import UnreadableError

_OWN_FOLDERS = {"agents", "tools", "toolsets", "guardrails", "examples"}
_OWN_FILES = {"app", "environment", "global_instruction"}
_MARKS = ("rootAgent", "root_agent", "displayName", "display_name")
_NOISES = {  # by the name and the number of Google's background environment
    **dict.fromkeys(["CALL_CENTER", "3"], Noise.CALL_CENTRE),
    **dict.fromkeys(["TRAFFIC", "4"], Noise.TRAFFIC),
    **dict.fromkeys(["KIDS_NOISE", "5"], Noise.CHILDREN),
    **dict.fromkeys(["CAFE", "6"], Noise.CAFE),
}


def part(node: Node, *keys: str) -> Node:
    """By keys in snake_case, which the file may have in camelCase."""
    for key in keys:
        node = node[camel_case(key)] or node[key]
    return node


def text_of(node: Node) -> str:
    return node.value if isinstance(node.value, str) else ""


def app_files(members: list[Member]) -> list[Member]:
    """The outermost first: one app can sit inside another's folder."""
    named = (member for member in members if member.is_document and member.path.stem == "app")
    # A tool or test case can be called “app” too, and then lies in a folder of that name, among others of its kind.
    in_place = (
        each
        for each in named
        if each.path.parent.parent.name not in {*_OWN_FOLDERS, "evaluations"} or each.path.parent.name != "app"
    )
    return sorted((each for each in in_place if _is_app(each)), key=lambda each: len(each.path.parts))


def _is_app(member: Member) -> bool:
    text = member.text()
    return any(mark in text for mark in _MARKS)


def describes_app(path: PurePosixPath, roots: set[PurePosixPath]) -> bool:
    """Whether this file belongs to an app's agents and tools, as opposed to its tests."""
    if path.parent in roots and path.stem in _OWN_FILES:
        return True
    nearest = next((folder for folder in path.parents if folder in roots), None)
    return nearest is not None and path.relative_to(nearest).parts[0] in _OWN_FOLDERS


def resources(members: list[Member], root: PurePosixPath, folder: str) -> Iterator[Member]:
    inside = root / folder
    return (each for each in members if each.is_document and inside in (each.path.parent, each.path.parent.parent))


def display_names(members: list[Member], root: PurePosixPath) -> dict[str, str]:
    """Of tools, toolsets and agents, by id. A file that cannot be read only leaves its id unexplained."""
    names = {}
    for member in (each for folder in ("agents", "tools", "toolsets") for each in resources(members, root, folder)):
        try:
            resource = Findings(member.load()).root
        except UnreadableError:
            continue
        key, name = last_part(text_of(resource["name"])), text_of(part(resource, "display_name")).strip()
        if key and name and not name_problem(name):
            names[key] = name
    return names


def _voice(persona: Node) -> Voice:
    speech = part(persona, "speech_config")
    written = part(speech, "speaking_rate")
    rate = written.value or 1
    if not isinstance(rate, int | float) or not SLOWEST <= rate <= FASTEST:
        written.warn(
            f"A speaking rate is a number from {SLOWEST:g} to {FASTEST:g}, so this persona gets the usual one."
        )
        rate = 1
    noise = _NOISES.get(str(speech["environment"].value), Noise.NONE)
    return Voice(name=text_of(part(speech, "voice_id"))[:MAX_NAME_LENGTH], rate=rate, noise=noise)


def personas_of(app: Node) -> list[Persona]:
    personas = {}
    for written in part(app, "evaluation_personas").items():
        if name := (part(written, "display_name") or written["name"]).name():
            personality, context = written["personality"].text(), written["description"].text()
            personas[name] = Persona(name=name, personality=personality, context=context, voice=_voice(written))
        else:
            written.warn("This persona has no name, so it is left out.")
    return list(personas.values())
