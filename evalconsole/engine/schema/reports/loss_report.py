"""The loss report. Exports hold it, so this is a released format."""

from typing import Literal

from evalconsole.engine.common.base import Json, Model
from evalconsole.engine.schema.usage import Spending

Blame = Literal["agent", "test", "error"]
Part = Literal["instructions", "global_instructions", "sub_agent_description", "tool_description"]


class Edit(Model):
    part: Part
    name: str = ""  # of the sub-agent or tool; empty for the main agent
    find: str = ""  # occurs once in the text; empty to add a paragraph at its end
    replace: str


class Example(Model):
    result: int
    case: str
    turn: int | None = None


class Sample(Example):
    """An example with its evidence."""

    reason: str
    expected: Json = None
    actual: Json = None
    speaker: str = ""  # the sub-agent that the turn began with
    transcript: list[str] = []  # the last few lines up to the failure


class Advice(Model):
    cause: str
    fix: str  # in words
    edits: list[Edit] = []  # only for a hosted agent


class Group(Model):
    """Failures that have the same evidence."""

    kind: str
    title: str
    blame: Blame
    examples: list[Example] = []  # all of them, one for each result
    samples: list[Sample] = []
    advice: Advice | None = None
    advice_error: str = ""

    @property
    def cases(self) -> int:
        return len({example.case for example in self.examples})


class LossReport(Model):
    summary: str
    groups: list[Group] = []  # the agent's faults first, the largest first
    model: str | None = None  # that gave the advice
    spending: Spending = {}
