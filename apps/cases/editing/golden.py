"""The golden's editor."""

from collections.abc import Iterator
from dataclasses import replace

from apps.cases.editing.editor import Edited, Editor, Known
from apps.cases.editing.judging import on_judged
from apps.cases.editing.remarks import (
    Remark,
    agent_names,
    if_undeclared,
    on_call,
    on_matchers,
    on_variables,
    tool_names,
    warning,
)
from evalconsole.engine.common import limits
from evalconsole.engine.common.patterns import pattern_problem
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import (
    Expectation,
    ExpectedHandoff,
    ExpectedMessage,
    ExpectedNoToolCalls,
    ExpectedToolCall,
    ExpectedToolResponse,
    ExpectedVariables,
    Golden,
    GoldenTurn,
    Resource,
)
from evalconsole.engine.schema.conversation import Image, UserInput
from evalconsole.formats.editor_yaml import golden as golden_yaml
from evalconsole.formats.golden_rules import CHECKS_NOTHING, checks_nothing
from evalconsole.formats.parsing.documents import load_document
from evalconsole.formats.parsing.dumping import dump_yaml
from evalconsole.formats.parsing.images import MIME_TYPES, image_bytes, looks_like
from evalconsole.formats.parsing.yaml_loading import KeyPath
from evalconsole.formats.problems import UnreadableError

_LEVELS_ABOVE_A_VALUE = 6


def _blank() -> Golden:
    return Golden.model_construct(name="", turns=[GoldenTurn()])


def _review(golden: Golden, known: Known) -> Iterator[Remark]:
    agent = known.agent
    yield from on_judged(golden, known)
    yield from on_variables(golden.variables, agent, ("variables",))
    if golden.start:
        yield from _on_resource(golden.start, agent, ("start", "name"))
    for index, turn in enumerate(golden.turns):
        yield from _on_turn(turn, agent, ("turns", index))
    for index, part in enumerate(golden.must_occur):
        yield from _on_resource(part, agent, ("must_occur", index, "name"))
    if checks_nothing(golden):
        yield warning(CHECKS_NOTHING)


def _on_resource(part: Resource, agent: AgentSpec, path: KeyPath) -> Iterator[Remark]:
    if part.type == "tool":
        yield from if_undeclared("tool", part.name, tool_names(agent), path)
    elif part.type != "flow":
        yield from if_undeclared("sub-agent", part.name, agent_names(agent), path)


def _on_turn(turn: GoldenTurn, agent: AgentSpec, path: KeyPath) -> Iterator[Remark]:
    yield from on_variables(turn.variables, agent, (*path, "variables"))
    for index, user_input in enumerate(turn.inputs):
        yield from _on_input(user_input, agent, (*path, "inputs", index, user_input.kind))
    for index, expected in enumerate(turn.expectations):
        yield from _on_expectation(expected, agent, (*path, "expectations", index))
    checked = {type(one) for one in turn.expectations if not one.context_only}
    if not turn.inputs and checked - {ExpectedVariables, ExpectedToolResponse}:
        yield Remark("This turn sends nothing, so the agent cannot answer it. Add a user input.", path)
    elif not (turn.inputs or turn.expectations or turn.variables):
        yield Remark("This turn is empty. Add a user input, or delete the turn.", path)
    if {ExpectedToolCall, ExpectedNoToolCalls} <= checked:
        yield warning("This turn expects both a tool call and no tool calls. Remove one of them.", path)


def _on_input(user_input: UserInput, agent: AgentSpec, path: KeyPath) -> Iterator[Remark]:
    if user_input.text == "":
        yield warning("The message is empty, and will be sent like that.", path)
    elif "" in (user_input.event, user_input.dtmf):
        yield Remark("This cannot be empty.", path)
    elif user_input.image and (problem := _image_problem(user_input.image)):
        yield Remark(problem, path)
    elif answer := user_input.tool_result:
        if not answer.name.strip():
            yield Remark("This cannot be empty.", (*path, "name"))
        yield from if_undeclared("tool", answer.name, tool_names(agent), (*path, "name"))


def _image_problem(image: Image) -> str | None:
    try:
        if image.mime_type in MIME_TYPES and looks_like(image.mime_type, image_bytes(image.data)):
            return None
    except ValueError:
        return "There is no image here. Choose a file."
    return "This is not a PNG, JPEG, WebP, HEIC or HEIF image, or not the kind that it claims to be. Choose another."


def _on_expectation(expected: Expectation, agent: AgentSpec, path: KeyPath) -> Iterator[Remark]:
    match expected:
        case ExpectedMessage():
            yield from _on_reply(expected, path)
        case ExpectedToolCall():
            yield from on_call(expected.name, expected.args, agent, path)
        case ExpectedToolResponse():
            yield from if_undeclared("tool", expected.name, tool_names(agent), (*path, "name"))
        case ExpectedHandoff():
            yield from if_undeclared("sub-agent", expected.target, agent_names(agent), (*path, "target"))
        case ExpectedVariables():
            yield from on_matchers(expected.values, (*path, "values"))
            yield from on_variables(expected.values, agent, (*path, "values"))


def _on_reply(expected: ExpectedMessage, path: KeyPath) -> Iterator[Remark]:
    if expected.acceptable and not expected.text.strip():
        yield Remark("The expected reply is empty. Give it a text, or remove it.", (*path, "text"))
    patterns = [("must_not_match", pattern) for pattern in expected.must_not_match]
    patterns += [("text", pattern) for pattern in expected.acceptable if expected.match == "pattern"]
    for field, pattern in patterns:
        if problem := pattern_problem(pattern):
            yield Remark(f"{problem[0].upper()}{problem[1:]}.", (*path, field))
    if expected.points and expected.match != "semantic":
        yield Remark("Points go with “means the same as”. Choose that, or add a reply for them.", (*path, "match"))


class _Yaml:
    help = "cases/golden_yaml_help.html"

    def write(self, case: Golden) -> str:
        return dump_yaml(golden_yaml.shorten(case))

    def read(
        self, text: str, editor: Editor[Golden], known: Known, stored: Golden | None, base: Golden | None
    ) -> Edited[Golden]:
        try:
            document = load_document(text, nesting=limits.NESTING + _LEVELS_ABOVE_A_VALUE)
            edited = editor.read_fields(golden_yaml.expand(document), known, stored)
        except UnreadableError as error:
            return Edited(None, [Remark(problem.message, line=problem.line or 1) for problem in error.problems])
        lines = (document.problem("", golden_yaml.short_path(one.path)).line for one in edited.remarks)
        lined = [replace(remark, line=line) for remark, line in zip(edited.remarks, lines, strict=True)]
        return Edited(edited.case, sorted(lined, key=lambda remark: remark.line or 0))


GOLDEN_EDITOR = Editor(model=Golden, script="js/editor/golden.js", blank=_blank, review=_review, yaml=_Yaml())
