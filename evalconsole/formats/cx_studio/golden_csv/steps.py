"""One row of the golden CSV to one input, expectation or set of variables."""

import base64

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import (
    Expectation,
    ExpectedHandoff,
    ExpectedMessage,
    ExpectedToolCall,
    ExpectedToolResponse,
)
from evalconsole.engine.schema.conversation import ClientToolResult, Image, UserInput
from evalconsole.engine.schema.matchers import matcher_problems
from evalconsole.formats.cx_studio.golden_csv.layout import ACTIONS, ANY_AGENT, STEP_COLUMNS
from evalconsole.formats.parsing import images
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.problems import suggestion
from evalconsole.formats.tables.cells import Cells

Step = UserInput | Expectation | JsonObject

_ACTION_BY_PLAIN = {plain(action): action for action in ACTIONS}
_UNUSED = {action: frozenset(STEP_COLUMNS) - {*needs, *may_have} for action, (needs, may_have) in ACTIONS.items()}


def read_action(cells: Cells) -> str | None:
    written = cells.word("action_type")
    action = written if written in ACTIONS else _ACTION_BY_PLAIN.get(plain(written))
    if not written:
        cells.error("action_type", f"This step has no action type. Use one of: {', '.join(ACTIONS)}.")
    elif action is None:
        cells.error("action_type", f"There is no action type {quoted(written)}. {suggestion(written, ACTIONS)}")
    return action


def read_step(action: str, cells: Cells) -> Step:
    for column in ACTIONS[action].needs:
        if column not in cells.record.table.positions:
            cells.lacks(column)
        elif column not in cells.values:
            cells.error(column, f"{action} needs a value in {column}.")
    for column in cells.values:
        if column in _UNUSED[action]:
            cells.warn(column, f"{action} does not use this column, so the cell is left out.")
    return _input(action, cells) if action.startswith("INPUT") else _expectation(action, cells)


def _input(action: str, cells: Cells) -> UserInput | JsonObject:
    match action:
        case "INPUT_TEXT":
            return UserInput(text=cells.text("text_content"))
        case "INPUT_IMAGE":
            return UserInput(image=_image(cells))
        case "INPUT_TOOL_RESPONSE":
            result = ClientToolResult(name=cells.name("tool_name"), result=cells.json("tool_response_json"))
            return UserInput(tool_result=result)
        case _:
            return cells.json_object("updated_variables_json")


def _expectation(action: str, cells: Cells) -> Expectation:
    note = cells.values.get("expectation_note", "")
    match action:
        case "EXPECTATION_TEXT":
            speaker = cells.word("response_agent")
            agent = None if speaker in {"", ANY_AGENT} else speaker
            return ExpectedMessage(text=cells.text("text_content"), agent=agent, note=note)
        case "EXPECTATION_TOOL_CALL":
            args = cells.json_object("tool_call_args_json")
            for problem in matcher_problems(args):
                cells.error("tool_call_args_json", problem)
            return ExpectedToolCall(name=cells.name("tool_name"), args=args, note=note)
        case "EXPECTATION_TOOL_RESPONSE":
            response = cells.json("tool_response_json")
            return ExpectedToolResponse(name=cells.name("tool_name"), response=response, note=note)
        case _:
            return ExpectedHandoff(target=cells.name("agent_transfer_target"), note=note)


def _image(cells: Cells) -> Image:
    mime_type, data = cells.word("image_mime_type").lower(), b""
    if mime_type and mime_type not in images.MIME_TYPES:
        way_out = f"Use one of: {', '.join(images.MIME_TYPES)}."
        cells.error("image_mime_type", f"{quoted(mime_type)} is not an image type that can be sent. {way_out}")
    if content := cells.word("image_content"):
        try:
            data = images.image_bytes(content)
        except ValueError:
            cells.error("image_content", "This cell is not valid base64. It needs the image's bytes, not its name.")
    if cells.sound and not images.looks_like(mime_type, data):
        cells.warn("image_content", f"The data does not look like {mime_type}. Check the image and its type.")
    return Image(mime_type=mime_type, data=base64.b64encode(data).decode())
