"""Scripts for a `tests.support.servers.chat_model` that plays a hosted agent.

def script(body):
    if results := tool_results(body):
        return f"It is {results[0]['status']}."
    if "invoice" in last_user_text(body) and "billing" in handoff_targets(body):
        return hands_off("billing")
    return calls(("get_order", {"id": "A1"}))

with chat_model(script) as model: ...
"""

import json
from itertools import takewhile
from uuid import uuid4

from tests.support.servers import completion

HAND_OFF = "hand_off"


def calls(*made, text=None):
    """One answer with calls, each a name or `(name, args)`. Arguments given as text are sent as they are."""
    pairs = [(one, {}) if isinstance(one, str) else one for one in made]
    tool_calls = [
        {
            "id": uuid4().hex[:9],
            "type": "function",
            "function": {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)},
        }
        for name, args in pairs
    ]
    return completion(text, "tool_calls", tool_calls=tool_calls)


def hands_off(target, text=None):
    """The model is then asked again, as the receiver; after a hand-off to `human`, only if it gave no `text`."""
    return calls((HAND_OFF, {"target": target}), text=text)


def ends_session(text="Goodbye."):
    return calls("end_session", text=text)


def is_agent_request(body):
    """Tells the agent's requests from a judge's or a simulated user's, where one server plays them all."""
    return any(tool["function"]["name"] == HAND_OFF for tool in body.get("tools", []))


def system_text(body):
    return "\n".join(message["content"] for message in body["messages"] if message["role"] == "system")


def last_user_text(body):
    content = next(message["content"] for message in reversed(body["messages"]) if message["role"] == "user")
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def tool_results(body):
    """The results of the calls made since the last user message, in order. Hand-offs are left out."""
    turn = list(takewhile(lambda message: message["role"] != "user", reversed(body["messages"])))[::-1]
    names = {call["id"]: call["function"]["name"] for message in turn for call in message.get("tool_calls", [])}
    answers = [message for message in turn if message["role"] == "tool"]
    return [_value(answer["content"]) for answer in answers if names[answer["tool_call_id"]] != HAND_OFF]


def tool_names(body):
    """The speaking agent's own tools."""
    names = [tool["function"]["name"] for tool in body["tools"]]
    return [name for name in names if name not in {HAND_OFF, "end_session"}]


def handoff_targets(body):
    [tool] = [tool["function"] for tool in body["tools"] if tool["function"]["name"] == HAND_OFF]
    return tool["parameters"]["properties"]["target"]["enum"]


def _value(content):
    try:
        return json.loads(content)
    except ValueError:
        return content
