"""The golden YAML of cxas-scrapi."""

from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import PurePosixPath

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.schema.cases import (
    Case,
    Expectation,
    ExpectedHandoff,
    ExpectedMessage,
    ExpectedToolCall,
    ExpectedToolResponse,
    Golden,
    GoldenTurn,
)
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.matchers import matcher_problems
from evalconsole.formats.cx_studio.evaluations.quirks import last_part
from evalconsole.formats.editor_yaml.steps import event_name, misplaced
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.golden_rules import CHECKS_NOTHING, checks_nothing
from evalconsole.formats.parsing.nodes import Node, name_problem
from evalconsole.formats.scrapi.entries import (
    ROOT_KEYS,
    fields_of,
    judged_expectations,
    read_entries,
    session_parameters,
)

_KEYS = ("conversation", "description", "tags", "session_parameters", "turns", "expectations", "mocks")
_ALIASES = {"name": "conversation", "display_name": "conversation", "variables": "session_parameters"}
TURN_KEYS = ("user", "user_event", "variables", "agent", "tool_calls")
_CALL_KEYS = ("action", "args", "output", "agent")
_CALL_ALIASES = {"tool": "action", "name": "action", "arguments": "args", "parameters": "args", "response": "output"}
_TRANSFER = "transfer_to_agent"
_SILENT = "# silent"


def read_conversations(entries: list[Node], common: Mapping[str, Node], gathering: Gathering) -> None:
    common_variables = session_parameters(common["common_session_parameters"])
    stem = PurePosixPath(entries[0].findings.document.file).stem.strip()[:MAX_NAME_LENGTH] if entries else ""
    file_tags = [stem] if stem and not name_problem(stem) else []

    def read(entry: Node) -> tuple[Case, list[str]] | None:
        fields = fields_of(entry, _KEYS, _ALIASES, ignored=("metadata", *(() if entry.path else ROOT_KEYS)))
        if not (name := (entry["displayName"] or fields["conversation"]).name()):
            entry.error("This conversation has no name. Add one, under the key conversation.")
        if not 0 < len(written := fields["turns"].items()) <= limits.TURNS_PER_CASE:
            fields["turns"].error(f"A conversation needs 1 to {limits.TURNS_PER_CASE} turns, not {len(written):,}.")
            return None
        turns = [_turn(turn, gathering.names) for turn in written]
        _add_mocks(fields["mocks"], turns)
        variables = common_variables | session_parameters(fields["session_parameters"]) | turns[0].variables
        turns[0].variables = {}
        judged, references = judged_expectations(gathering, common["common_expectations"], fields["expectations"])
        golden = Golden(
            name=name or "?",
            notes=fields["description"].text(),
            tags=list(dict.fromkeys([*fields["tags"].names(), *file_tags])),
            variables=variables,
            judged_expectations=judged,
            turns=turns,
        )
        if checks_nothing(golden) and not references:
            entry.warn(CHECKS_NOTHING)
        return golden, references

    read_entries(entries, read, gathering)


def _turn(turn: Node, names: Mapping[str, str]) -> GoldenTurn:
    fields = fields_of(turn, TURN_KEYS, {"event": "user_event", "session_parameters": "variables"})
    event = event_name(fields["user_event"])
    inputs = [UserInput(event=event or "welcome")] if event or not fields["user"] else []
    if fields["user"] and ((text := fields["user"].text()) or not event):
        inputs.append(UserInput(text=text))
    texts = (reply.text() for reply in fields["agent"].items())
    replies = [ExpectedMessage(text=text) for text in texts if text.strip() and _SILENT not in text]
    # The file lists the replies first, but an agent calls its tools before it answers, and replay keeps this order.
    calls = [
        expected for call in fields["tool_calls"].items() for expected in _call(call, names, bool(fields["agent"]))
    ]
    return GoldenTurn(variables=session_parameters(fields["variables"]), inputs=inputs, expectations=[*calls, *replies])


def _call(call: Node, names: Mapping[str, str], has_reply: bool) -> Iterator[Expectation]:
    fields = fields_of(call, _CALL_KEYS, _CALL_ALIASES)
    if not (action := _display_name(fields["action"], names)):
        call.error("This tool call has no action. Add the tool's name under that key.")
        return
    args = fields["args"].variables()
    target = fields["args"]["agent"] or fields["args"]["agent_name"] or fields["agent"]
    if action == _TRANSFER and isinstance(target.value, str) and target.value.strip():
        yield ExpectedHandoff(target=_display_name(target, names))
        return
    for problem in matcher_problems(args):
        fields["args"].warn(problem)
    if fields["agent"] and action != _TRANSFER:
        fields["agent"].error(misplaced("agent", "a tool call", "no expected reply"))
    # A tool's data can really have such keys, so these are only warnings.
    strays = {"agent": not has_reply, "expectations": True, "tool_calls": True, "output": not fields["output"]}
    for part, key in product(("args", "output"), strays):
        if strays[key] and fields[part][key] and (part, key) != ("output", "output"):
            fields[part][key].warn(f"{misplaced(key, part, f'part of the {part}')[:-1]}, unless that is meant.")
    yield ExpectedToolCall(name=action, args=args, response=fields["output"].value)


def _display_name(reference: Node, names: Mapping[str, str]) -> str:
    name = last_part(reference.name())
    return names.get(name, name)


def _add_mocks(mocks: Node, turns: list[GoldenTurn]) -> None:
    """Each answers the first call of its tool that has no output; one without a call stays as a fake."""
    calls = [each for turn in turns for each in turn.expectations if isinstance(each, ExpectedToolCall)]
    for mock in mocks.items():
        fields = mock.fields(("tool", "response"), {"action": "tool", "output": "response"})
        tool, response = _display_name(fields["tool"], {}), fields["response"].value
        if not tool:
            mock.error("This mock has no tool. Add the tool's name under that key.")
        elif call := next((call for call in calls if call.name == tool and call.response is None), None):
            call.response = response
        elif not any(call.name == tool and call.response == response for call in calls):
            turns[0].expectations.append(ExpectedToolResponse(name=tool, response=response))
