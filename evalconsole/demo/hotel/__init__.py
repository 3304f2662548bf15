"""A rule-based hotel agent that speaks the native webhook contract.

It stores nothing. To know where a conversation stands, it goes through the request's history again.
"""

from typing import Any

from evalconsole.demo.hotel.dialogue import Dialogue
from evalconsole.demo.hotel.releases import RELEASES
from evalconsole.demo.hotel.toolbox import Toolbox
from evalconsole.demo.hotel.values import Data, as_object, objects_in
from evalconsole.engine.common.base import JsonObject

__all__ = ["answer"]


def answer(request: JsonObject, release: int) -> JsonObject:
    fakes = None if request.get("tool_fakes") is None else objects_in(request["tool_fakes"])
    variables = as_object(request.get("variables"))
    toolbox = Toolbox(fakes, objects_in(request.get("tool_intercepts")), RELEASES[release])
    dialogue = Dialogue(RELEASES[release], toolbox, variables)
    dialogue.follow(request.get("start_agent"))
    for user_input, steps in _turns(request.get("history")):
        dialogue.recall(user_input, steps)
    dialogue.respond(as_object(request.get("input")))
    return {
        "steps": [*dialogue.steps],
        "variables": dialogue.variable_changes,
        "applied": [key for key in ("history", "tool_fakes", "tool_intercepts", "start_agent") if key in request],
        "ended": dialogue.ended,
    }


def _turns(history: Any) -> list[tuple[Data, list[Data]]]:
    turns: list[tuple[Data, list[Data]]] = []
    for item in objects_in(history):
        if item.get("type") == "user":
            turns.append((item, []))
        elif turns:
            turns[-1][1].append(item)
    return turns
