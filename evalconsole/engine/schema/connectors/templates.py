"""Placeholders such as `{{text}}`. They are filled into parsed JSON in one pass, so users' text stays text."""

import re
from collections.abc import Iterator
from urllib.parse import quote, urlsplit

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.values import show

VARIABLE = "variables."  # followed by its name
PLACEHOLDERS = {
    "text": "what the user says",
    "event": "the name of an event",
    "dtmf": "the keys that the user pressed",
    "conversation_id": "the same throughout a conversation",
    "user_id": "new for each conversation",
    "request_id": "new for each request",
    "variables": "all variables, as an object",
    "history": "the earlier messages, each with a role and content",
    "messages": "the earlier messages and this one",
}

_PLACEHOLDER = re.compile(r"\{\{([^{}]*)\}\}")


def placeholders_in(template: Json) -> Iterator[str]:
    if isinstance(template, str):
        yield from (name.strip() for name in _PLACEHOLDER.findall(template))
    elif isinstance(template, dict | list):
        for child in template.values() if isinstance(template, dict) else template:
            yield from placeholders_in(child)


def fill_json(template: Json, values: JsonObject) -> Json:
    """A placeholder that is a whole string keeps its value's type; without a value, its key is left out."""
    if isinstance(template, dict):
        return {key: fill_json(child, values) for key, child in template.items() if not _is_absent(child, values)}
    if isinstance(template, list):
        return [fill_json(child, values) for child in template if not _is_absent(child, values)]
    if not isinstance(template, str):
        return template
    if whole := _PLACEHOLDER.fullmatch(template):
        return values.get(whole[1].strip())
    return _PLACEHOLDER.sub(lambda found: _text(found[1].strip(), values), template)


def fill_url(template: str, values: JsonObject) -> str:
    url = _PLACEHOLDER.sub(lambda found: quote(_text(found[1].strip(), values), safe=""), template)
    if _dot_segments(url) > _dot_segments(template):
        message = "“.” and “..” cannot be sent as part of an address. Move the placeholder to the query or the body."
        raise FaultError(Party.TEST, message)
    return url


def _dot_segments(url: str) -> int:
    return sum(segment in {".", ".."} for segment in urlsplit(url).path.split("/"))


def _is_absent(template: Json, values: JsonObject) -> bool:
    whole = _PLACEHOLDER.fullmatch(template) if isinstance(template, str) else None
    return whole is not None and whole[1].strip() not in values


def _text(name: str, values: JsonObject) -> str:
    if name.startswith(VARIABLE) and name not in values:
        raise FaultError(
            Party.TEST,
            f"The request needs the variable “{name.removeprefix(VARIABLE)}”, which has no value. "
            "Set it in the test case, or give it a default.",
        )
    value = values.get(name, "")
    return value if isinstance(value, str) else show(value)
