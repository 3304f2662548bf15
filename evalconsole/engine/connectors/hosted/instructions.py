"""Instructions with their variables, references and conditional sections filled in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from jinja2 import Template, TemplateError, TemplateSyntaxError, nodes

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors.hosted import sandbox
from evalconsole.engine.connectors.hosted.team import Team
from evalconsole.engine.connectors.hosted.template_source import (
    ALL_VARIABLES,
    InstructionError,
    Reference,
    Source,
    translate,
)
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.conversation import END_SESSION, HUMAN
from evalconsole.engine.schema.run_setup import AgentSetup

_BUILT_IN_NAMES = {"_session", ALL_VARIABLES, "loop"}


@dataclass(frozen=True)
class _Compiled:
    source: Source
    template: Template


@lru_cache(maxsize=256)
def _compile(text: str) -> _Compiled:
    source = translate(text)
    try:
        return _Compiled(source, sandbox.compile_guarded(source.jinja))
    except TemplateSyntaxError as error:
        line = "".join(text.split("\n")[error.lineno - 1 : error.lineno])
        raise InstructionError(_in_plain_words(error.message or "", line), error.lineno) from None
    except InstructionError:
        raise
    except (RecursionError, SyntaxError, MemoryError, ValueError):  # Python's own limits, as it compiles
        raise InstructionError("its sections are nested too deeply, or a number in it is too long") from None


def _in_plain_words(message: str, line: str) -> str:
    if ")" not in line:  # it is the bracket that `translate` puts around an expression
        message = message.replace("')'", "'}}'")
    message = message.replace("Jinja was looking for the following tags:", "Expected:").rstrip(".")
    message = message.replace("Jinja is expecting", "Expected")
    message = message.replace("'end of print statement'", "'}}'").replace("'end of statement block'", "'%}'")
    return message[:1].lower() + message[1:].replace("end of template", "end of the text")


def render_instructions(text: str, *, variables: JsonObject, modality: str = "text", channel: str = "") -> str:
    """Raises `InstructionError`, a `ValueError`. Variables' values are put in as they are, never rendered in turn."""
    if "{" not in text:
        return text
    compiled = _compile(text)
    session: JsonObject = {"modality": "TEXT" if modality.lower() == "text" else "VOICE", "channel": channel}
    values = variables | {"_session": session, ALL_VARIABLES: variables}
    try:
        return sandbox.render(compiled.template, compiled.source.written, values)
    except InstructionError:
        raise
    except RecursionError:
        raise InstructionError("a macro calls itself without end") from None
    except (TemplateError, TypeError, ValueError, ArithmeticError, AttributeError) as error:
        raise InstructionError(f"a value does not suit the way it is used ({error})") from None


def instructions_of(setup: AgentSetup, agent_name: str | None, variables: JsonObject) -> str:
    """The global instructions and that agent's own (the main agent's if none has the name). Raises `FaultError`."""
    team = Team(setup.agent)
    member = team.find(agent_name) or team.main
    texts = {
        "global instructions": setup.agent.global_instructions,
        f"instructions of “{member.name}”": member.instructions,
    }
    parts = []
    for place, text in texts.items():
        try:
            parts.append(render_instructions(text, variables=variables, modality=setup.modality, channel=setup.channel))
        except InstructionError as error:
            message = f"The {place} cannot be used: {error}. Correct them under Build."
            raise FaultError(Party.CONNECTION, message) from None
    return "\n\n".join(filter(None, map(str.strip, parts)))


def instruction_problems(text: str, agent: AgentSpec) -> list[str]:
    """Whole sentences, each with its line: a syntax error, or else the references that lead nowhere."""
    try:
        source = _compile(text).source
    except InstructionError as error:
        return [f"{str(error)[:1].upper()}{str(error)[1:]}."]
    known = {
        "tool": {END_SESSION, *(tool.name for tool in agent.tools)},
        "agent": {HUMAN, agent.name, *Team(agent).members},
        "variable": {variable.name for variable in agent.variables},
    }
    problems: dict[tuple[str, str], str] = {}
    for one in sorted([*source.references, *_variables_read(source)], key=lambda reference: reference.line):
        if one.kind in known and one.name not in known[one.kind]:
            problems.setdefault((one.kind, one.name), f"Line {one.line}: there is no {one.kind} “{one.name}”.")
    return list(problems.values())


def _variables_read(source: Source) -> Iterator[Reference]:
    tree = sandbox.parse(source.jinja)
    names = list(tree.find_all(nodes.Name))
    local = {name.name for name in names if name.ctx != "load"} | {macro.name for macro in tree.find_all(nodes.Macro)}
    return (Reference("variable", one.name, one.lineno) for one in names if one.name not in local | _BUILT_IN_NAMES)
