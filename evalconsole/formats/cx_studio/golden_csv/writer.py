"""Goldens to the rows of a golden CSV, with an account of what that format cannot hold."""

import io
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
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
from evalconsole.engine.schema.conversation import HUMAN, UserInput
from evalconsole.formats.cx_studio.golden_csv.layout import ANY_AGENT, LAYOUT
from evalconsole.formats.omissions import ONLY_GOLDENS, Omissions, changed_cells, lists_of, tables_and_options_of
from evalconsole.formats.parsing.tables.spreadsheet import guard_formula, write_rows
from evalconsole.formats.registry import writes

_Cells = dict[str, str]
_INPUT_NAMES = {"text": "Empty inputs", "event": "Event inputs", "dtmf": "Keypad (DTMF) inputs"}
_EXPECTATION_NAMES = {
    "message": "Empty expected replies",
    "variables": "Expected variables",
    "no_tool_calls": "“No tool calls” expectations",
    "flow": "Expected flows",
    "intent": "Expected intents",
}


@writes("test cases", "csv", "Golden CSV, in CX Agent Studio's layout", only_goldens=True)
def write_golden_csv(cases: Iterable[Case], file: BinaryIO) -> list[str]:
    """Return a sentence for each kind of thing that was left out or changed."""
    omissions = Omissions()

    def rows() -> Iterator[Iterable[str]]:
        yield LAYOUT.columns
        for case in cases:
            if not isinstance(case, Golden):
                omissions.add([ONLY_GOLDENS], case.name)
                continue
            writer = _CaseWriter(case)
            for cells in writer.rows():
                yield [cells.get(column, "") for column in LAYOUT.columns]
            omissions.add([*writer.omissions, *tables_and_options_of(case)], case.name)

    write_rows(rows(), file, guard_formula)
    return omissions.sentences


class _CaseWriter:
    def __init__(self, golden: Golden) -> None:
        self._golden = golden
        self.omissions: dict[str, None] = {}

    def rows(self) -> list[_Cells]:
        golden, steps, index = self._golden, list[_Cells](), 0
        for position, turn in enumerate(golden.turns):
            variables = turn.variables if position else golden.variables | turn.variables
            if rows := self._turn(turn.model_copy(update={"variables": variables})):
                index += 1
                steps += [{"turn_index": str(index), **row} for row in rows]
        if all(step["action_type"] == "INPUT_UPDATED_VARIABLES" for step in steps):
            self.omissions = {"Test cases with no input that the CSV can hold are left out whole": None}
            return []
        rows = [self._opening(), *steps]
        self.omissions |= dict.fromkeys(changed_cells(rows))
        return rows

    def _leave_out(self, what: str) -> None:
        self.omissions[f"{what} are left out"] = None

    def _opening(self) -> _Cells:
        golden = self._golden
        for what, present in {
            "Languages": golden.language,
            "Limits to some environments": golden.environments,
            "Judged expectations": golden.judged_expectations,
            "Conversation expectations": golden.must_occur or golden.sequential,
            "Metadata fields of turns": any(turn.metadata for turn in golden.turns),
            "Recordings": any(turn.recording for turn in golden.turns),
            "Starting points": golden.start,
            "A test case's own thresholds": golden.overrides.model_dump(exclude_none=True),
        }.items():
            if present:
                self._leave_out(what)
        if any(";" in tag for tag in golden.tags):
            self.omissions["Tags that hold a semicolon are split at it"] = None
        return {
            "display_name": golden.name,
            "evaluation_id": golden.external_id,
            "description": golden.notes,
            "tags": ";".join(golden.tags),
        }

    def _turn(self, turn: GoldenTurn) -> list[_Cells]:
        variables = {"action_type": "INPUT_UPDATED_VARIABLES", "updated_variables_json": show(turn.variables)}
        rows = [variables] if turn.variables else []
        inputs = [cells for cells in map(self._input, turn.inputs) if cells]
        if not inputs:
            if turn.expectations:
                self._leave_out("The expectations of turns with nothing left to send")
            return rows
        # Responses find their calls by order, so either every call of a tool has a response row or none has.
        answered = {
            each.name
            for each in turn.expectations
            if isinstance(each, ExpectedToolResponse)
            or (isinstance(each, ExpectedToolCall) and each.response is not None)
        }
        rows += inputs
        for expectation in turn.expectations:
            if cells := self._expectation(expectation):
                rows.append({**cells, "expectation_note": expectation.note})
                if isinstance(expectation, ExpectedToolCall) and expectation.name in answered:
                    rows.append(self._response("EXPECTATION_TOOL_RESPONSE", expectation.name, expectation.response))
        return rows

    def _input(self, sent: UserInput) -> _Cells | None:
        if sent.text and sent.text.strip():
            return {"action_type": "INPUT_TEXT", "text_content": sent.text}
        if image := sent.image:
            return {"action_type": "INPUT_IMAGE", "image_mime_type": image.mime_type, "image_content": image.data}
        if sent.tool_result:
            return self._response("INPUT_TOOL_RESPONSE", sent.tool_result.name, sent.tool_result.result)
        self._leave_out(_INPUT_NAMES[sent.kind])
        return None

    def _expectation(self, expectation: Expectation) -> _Cells | None:
        match expectation:
            case ExpectedToolResponse(name=name, response=response):
                return self._response("EXPECTATION_TOOL_RESPONSE", name, response)
            case _ if expectation.context_only:
                self._leave_out("Expectations that are only context")
            case ExpectedMessage(text=text, agent=agent) if text.strip() or not expectation.acceptable:
                self.omissions |= dict.fromkeys(lists_of(expectation))
                if not text.strip():
                    return None
                if expectation.match != "semantic":
                    self.omissions["Replies matched by equals, contains or pattern become semantic matches"] = None
                return {"action_type": "EXPECTATION_TEXT", "response_agent": agent or ANY_AGENT, "text_content": text}
            case ExpectedToolCall(name=name, written_args=args):
                arguments = show(args) if args else ""
                return {"action_type": "EXPECTATION_TOOL_CALL", "tool_name": name, "tool_call_args_json": arguments}
            case ExpectedHandoff(target=target):
                return {"action_type": "EXPECTATION_AGENT_TRANSFER", "agent_transfer_target": target}
            case _:
                self._leave_out(_EXPECTATION_NAMES[expectation.type])
        return None

    def _response(self, action: str, tool: str, response: Json) -> _Cells:
        if response is not None and not isinstance(response, dict):
            self.omissions['Tool responses that are not JSON objects become {"output": …}'] = None
            response = {"output": response}
        written = "" if response is None else show(response)
        return {"action_type": action, "tool_name": tool, "tool_response_json": written}


__all__ = ["template", "write_golden_csv"]


def template() -> bytes:
    file = io.BytesIO()
    write_golden_csv([_tracking(), _damage()], file)
    return file.getvalue()


def _tracking() -> Golden:
    question = GoldenTurn(
        inputs=[UserInput(text="Hello, where is my parcel?")],
        expectations=[
            ExpectedMessage(text="What is your tracking number?", note="Any wording with this meaning passes")
        ],
    )
    answer = GoldenTurn(
        inputs=[UserInput(text="It is PX-4821.")],
        expectations=[
            ExpectedToolCall(name="track_parcel", args={"number": "PX-4821"}, response={"arrives": "Thursday"}),
            ExpectedMessage(text="Your parcel arrives on Thursday."),
        ],
    )
    return Golden(
        name="Track a parcel",
        notes="A row with a name starts a test case. Each row below it is one step.",
        tags=["delivery", "smoke"],
        variables={"customer_id": "C-1007"},
        turns=[question, answer],
    )


def _damage() -> Golden:
    report = ExpectedToolCall(
        name="report_damage",
        args={"number": "PX-3310", "details": {"$matchType": "contains", "$matchValue": "lamp"}},
        note="The details only have to contain the word lamp",
    )
    complaint = GoldenTurn(
        inputs=[UserInput(text="The lamp in parcel PX-3310 arrived broken.")],
        expectations=[report, ExpectedMessage(text="I am sorry about that. I have reported the damage.")],
    )
    escalation = GoldenTurn(
        inputs=[UserInput(text="I would like to talk to a person.")], expectations=[ExpectedHandoff(target=HUMAN)]
    )
    return Golden(name="Report a damaged parcel", tags=["claims"], turns=[complaint, escalation])
