"""Spans as OTLP's JSON has them, and an exporter that posts them."""

import json

from apps.conversations.models import StoredSpan
from tests.api.calling import Api

BEGINNING = 1_780_000_000  # seconds


def value(given):
    if isinstance(given, dict):
        return {"kvlistValue": {"values": pairs(given)}}
    if isinstance(given, list):
        return {"arrayValue": {"values": [value(one) for one in given]}}
    return {"stringValue": given} if isinstance(given, str) else {"intValue": str(given)}


def pairs(attributes):
    return [{"key": key, "value": value(one)} for key, one in attributes.items() if one is not None]


def span(name, seconds, attributes, parent="", error=""):
    """`name` is "trace.span", both numbers, and `seconds` its start and end."""
    trace, own = map(int, name.split("."))
    return {
        "traceId": f"{trace:032X}",
        "spanId": f"{own:016x}",
        "parentSpanId": f"{parent:016x}" if parent else "",
        "startTimeUnixNano": str(int((BEGINNING + seconds[0]) * 1000) * 10**6),
        "endTimeUnixNano": int((BEGINNING + seconds[1]) * 1000) * 10**6,
        "attributes": pairs(attributes),
        "status": {"code": 2, "message": error} if error else {},
    }


def chat(name, seconds, given, answer=None, conversation="c1", operation="chat", more=None, **options):
    attributes = {
        "gen_ai.operation.name": operation,
        "gen_ai.conversation.id": conversation,
        "gen_ai.input.messages": json.dumps(given) if given else None,
        "gen_ai.output.messages": json.dumps([answer]) if answer else None,
    }
    return span(name, seconds, attributes | (more or {}), **options)


def invocation(name, seconds, given=None, answer=None, **options):
    return chat(name, seconds, given, answer, operation="invoke_agent", **options)


def tool(name, seconds, tool_name, args, result=None, **options):
    attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": tool_name,
        "gen_ai.tool.call.arguments": json.dumps(args),
        "gen_ai.tool.call.result": result and json.dumps(result),
    }
    return span(name, seconds, attributes, **options)


def user(text):
    return {"role": "user", "parts": [{"type": "text", "content": text}]}


def assistant(text):
    return {"role": "assistant", "parts": [{"type": "text", "content": text}]}


def calls(name, *arguments):
    parts = [{"type": "tool_call", "id": f"{n}", "name": name, "arguments": args} for n, args in enumerate(arguments)]
    return {"role": "assistant", "parts": parts}


def returned(*results):
    parts = [{"type": "tool_call_response", "id": f"{n}", "response": one} for n, one in enumerate(results)]
    return {"role": "tool", "parts": parts}


def export(*spans):
    resource = {"attributes": pairs({"service.name": "desk", "host.name": "not-kept"})}
    return {"resourceSpans": [{"resource": resource, "scopeSpans": [{"spans": list(spans)}]}]}


def outline(turns):
    """Each turn as a list of short lines."""

    def line(item):
        item = item if isinstance(item, dict) else item.model_dump()
        match item["type"]:
            case "tool_call":
                return f"{item['name']}({json.dumps(item['args'])})"
            case "tool_result":
                return f"= {json.dumps(item['result'])}"
            case "handoff":
                return f"-> {item['target']}"
        return f"{'>' if item['type'] == 'user' else '<'} {item['text']}"

    turns = [turn if isinstance(turn, dict) else turn.model_dump() for turn in turns]
    return [
        [*map(line, turn["inputs"] + turn["steps"]), *([f"! {turn['fault']['message']}"] if turn["fault"] else [])]
        for turn in turns
    ]


class Exporter:
    def __init__(self, person, agent, **limits):
        self.client, self.agent = Api(person, **limits).client, agent

    def post(self, body, content_type="application/json", **headers):
        return self.client.post(f"/api/v1/agents/{self.agent.pk}/traces/", body, content_type, headers=headers)

    def send(self, *spans):
        response = self.post(export(*spans))
        assert response.status_code == 200, response.content
        return response.json()

    def one_by_one(self, spans):
        for one in spans:
            self.send(one)

    @property
    def conversations(self):
        return {row.conversation_id: outline(row.transcript.turns) for row in self.agent.conversations.all()}

    @property
    def kept(self):
        """All that is stored of spans, as one text."""
        return " ".join(row.span.model_dump_json() for row in StoredSpan.objects.all())
