"""An agent file, in YAML or JSON."""

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.formats.parsing.documents import load_document
from evalconsole.formats.parsing.text import check_upload_size, decode
from evalconsole.formats.parsing.validation import validate
from evalconsole.formats.problems import Problem, UnreadableError

_ACCEPTED = "An agent file is YAML or JSON with the keys name and connector."


def read_agent(data: bytes, filename: str, name: str | None = None) -> AgentSpec:
    """`name` replaces or supplies the file's. Raises `UnreadableError` with every problem found."""
    check_upload_size(data, filename)
    if (text := decode(data)) is None:
        raise UnreadableError(Problem(f"This file is not text. {_ACCEPTED}", filename))
    document = load_document(text.content, filename)
    if not isinstance(document.value, dict):
        what = "is empty" if document.value is None else "does not describe an agent"
        raise UnreadableError(Problem(f"This file {what}. {_ACCEPTED}", filename))
    if document.value and document.value.keys().isdisjoint(AgentSpec.model_fields.keys() - {"description"}):
        raise UnreadableError(Problem(f"This file does not describe an agent. {_ACCEPTED}", filename))
    content = _filled(document.value)
    if name is not None:
        content["name"] = name
    if "connector" in content:
        content["connector"] = _with_lower_case_type(content["connector"])
    if isinstance(variables := content.get("variables"), list):
        content["variables"] = [_with_lower_case_type(variable) for variable in variables]
    return validate(AgentSpec, content, document)


def _filled(content: JsonObject) -> JsonObject:
    """An optional key with nothing after it, as when its entries are commented out, counts as absent."""
    optional = {key for key, field in AgentSpec.model_fields.items() if not field.is_required()}
    return {key: value for key, value in content.items() if value is not None or key not in optional}


def _with_lower_case_type(part: Json) -> Json:
    if isinstance(part, dict) and isinstance(kind := part.get("type"), str):
        return part | {"type": kind.strip().lower()}
    return part
