"""The columns and action types of the golden CSV."""

from typing import NamedTuple

from evalconsole.formats.parsing.tables.table import Layout

CASE_COLUMNS = ("evaluation_id", "description", "tags", "evaluation_groups")
STEP_COLUMNS = (
    "response_agent",
    "text_content",
    "image_mime_type",
    "image_content",
    "tool_name",
    "tool_call_args_json",
    "tool_response_json",
    "updated_variables_json",
    "agent_transfer_target",
    "expectation_note",
)
LAYOUT = Layout(required=("display_name", "turn_index", "action_type"), optional=CASE_COLUMNS + STEP_COLUMNS)

ANY_AGENT = "agent"  # Google's name for a speaker that is not stated


class Action(NamedTuple):
    needs: tuple[str, ...]
    may_have: tuple[str, ...] = ()


ACTIONS = {
    "INPUT_TEXT": Action(("text_content",)),
    "INPUT_IMAGE": Action(("image_mime_type", "image_content")),
    "INPUT_TOOL_RESPONSE": Action(("tool_name",), ("tool_response_json",)),
    "INPUT_UPDATED_VARIABLES": Action(("updated_variables_json",)),
    "EXPECTATION_TEXT": Action(("text_content",), ("response_agent", "expectation_note")),
    "EXPECTATION_TOOL_CALL": Action(("tool_name",), ("tool_call_args_json", "expectation_note")),
    "EXPECTATION_TOOL_RESPONSE": Action(("tool_name",), ("tool_response_json", "expectation_note")),
    "EXPECTATION_AGENT_TRANSFER": Action(("agent_transfer_target",), ("expectation_note",)),
}
