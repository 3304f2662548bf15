"""Getting at a model's final answer."""

import re

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import parse_json

_OPENS_REASONING = re.compile(r"\s*<think(?:ing)?>")
_CLOSES_REASONING = re.compile(r"</think(?:ing)?>")
_FENCE = re.compile(r"^[ \t]*```(?:json)?(.*?)```[ \t\r]*$", re.DOTALL | re.MULTILINE | re.IGNORECASE)


def without_reasoning(text: str) -> str:
    """Some templates supply the opening tag themselves, so the closing one alone marks the end."""
    if json_object(text) is not None:  # any tag in it is being quoted
        return text.strip()
    answer = _CLOSES_REASONING.split(text)[-1]
    return "" if _OPENS_REASONING.match(answer) else answer.strip()


def without_fence(text: str) -> str:
    """Of several fenced blocks none is picked, since that would be a guess."""
    blocks = _FENCE.findall(text)
    return str(blocks[0]) if len(blocks) == 1 else text


def json_object(text: str) -> JsonObject | None:
    try:
        value = parse_json(text)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None
