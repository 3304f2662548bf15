"""Imports a file, and plays its test case against an agent that answers as told."""

import json

from evalconsole.formats.importing import read_cases
from tests.engine.harness import run


def read(content, name="tests.yaml"):
    content = json.dumps(content, indent=1) if isinstance(content, dict | list) else content
    return read_cases(content if isinstance(content, bytes) else content.encode(), name)


def only_case(content, name="tests.yaml"):
    reading = read(content, name)
    assert reading.errors == []
    [case] = reading.cases
    return case


def messages(problems):
    return [problem.message for problem in problems]


def said(case):
    return [one.text for turn in case.turns for one in turn.inputs]


def expected(turn):
    return [{"type": one.type} | one.model_dump(exclude_defaults=True) for one in turn.expectations]


def passes(case, text, *calls, **reply):
    """Unless told otherwise, the agent also looks something up, which a format without tools must allow."""
    steps = [{"type": "tool_call", "name": name, "args": args} for name, args in calls or [("look_up", {})]]
    result = run(case, {"steps": [*steps, {"type": "message", "text": text}], "applied": ["history"], **reply})
    assert result.status != "error", [check.reason for check in result.verdict.checks]
    return result.status == "pass"
