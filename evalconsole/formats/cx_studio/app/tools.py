"""The tools of a CX Agent Studio app, as declarations."""

from collections.abc import Iterator

from evalconsole.engine.common.base import MAX_NAME_LENGTH, JsonObject
from evalconsole.engine.schema.agents import Tool
from evalconsole.formats.cx_studio.app.files import AppFiles
from evalconsole.formats.cx_studio.app.layout import part, text_of
from evalconsole.formats.cx_studio.app.python_signatures import read_signature
from evalconsole.formats.cx_studio.app.tool_schemas import SchemaReader, operations
from evalconsole.formats.cx_studio.tidying import fields_of
from evalconsole.formats.parsing.documents import load_document
from evalconsole.formats.parsing.nodes import Findings, Node
from evalconsole.formats.problems import UnreadableError

_NO_ACTION = "Until they are given an action or a fake, their calls are answered only by the responses in test cases."
_PYTHON = f"Python is never run, so these tools are declared but do nothing: {{}}. {_NO_ACTION}"
_SERVICES = f"These tools are declared without the service, data store or client behind them: {{}}. {_NO_ACTION}"
_NO_SIGNATURE = (
    "The source or schema of these tools is missing or cannot be read, so their parameters are only those that the "
    "test cases use: {}. Check them."
)
_FAKES = "The fakes of these tools are Python, and are left out: {}. Enter them again as data, on each tool."
_TOOLSETS = "The export does not say which tools these toolsets have, so only those that agents name are declared: {}."


def tools_of(files: AppFiles) -> Iterator[Tool]:
    """A tool whose parameters are not known has no `properties`."""
    for name, written in files.parts("tools"):
        if part(written, "tool_fake_config"):
            files.leave_out(_FAKES, name)
        tool = _python_tool(name, written, files) if part(written, "python_function") else _other(name, written, files)
        if "properties" not in tool.parameters:
            files.leave_out(_NO_SIGNATURE, name)
        yield tool


def _python_tool(name: str, written: Node, files: AppFiles) -> Tool:
    function = part(written, "python_function")
    files.leave_out(_PYTHON, name)
    description = text_of(function["description"])
    if signature := read_signature(files.long_text(part(function, "python_code")) or "", text_of(function["name"])):
        return Tool(name=name, description=description or signature.description, parameters=signature.parameters)
    return Tool(name=name, description=description)


def _other(name: str, written: Node, files: AppFiles) -> Tool:
    files.leave_out(_SERVICES, name)
    kind = next((each for key, each in fields_of(written).items() if key.endswith(("Tool", "Function"))), written)
    description = text_of(kind["description"])
    if schema := (kind["parameters"] or part(kind, "input_schema")).value:
        parameters = {"type": "object", "properties": {}} | SchemaReader(schema).schema(schema)
        return Tool.model_validate({"name": name, "description": description, "parameters": parameters})
    for _, described, found in _operations(kind, files):
        return Tool(name=name, description=description or described, parameters=found)
    return Tool(name=name, description=description)


def toolsets_of(files: AppFiles) -> dict[str, list[Tool]]:
    toolsets = {}
    for name, written in files.parts("toolsets"):
        toolsets[name] = [
            Tool(name=toolset_tool(name, operation), description=description, parameters=parameters)
            for operation, description, parameters in _operations(part(written, "open_api_toolset"), files)
        ]
        for tool in toolsets[name]:
            files.leave_out(_SERVICES, tool.name)
        if not toolsets[name]:
            files.leave_out(_TOOLSETS, name)
    return toolsets


def toolset_tool(toolset: str, tool_id: str) -> str:
    """As instructions refer to it."""
    return f"{toolset}_{tool_id}"[:MAX_NAME_LENGTH].strip()


def _operations(definition: Node, files: AppFiles) -> list[tuple[str, str, JsonObject]]:
    try:
        document = load_document(files.long_text(part(definition, "open_api_schema")) or "")
        return list(operations(Findings(document).root))
    except UnreadableError:
        return []
