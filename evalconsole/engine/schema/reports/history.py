"""What a real conversation is scored by."""

from enum import IntFlag

from evalconsole.engine.common.base import Model, Name
from evalconsole.engine.schema.cases import JudgedExpectation


class Criteria(Model):
    signs: bool = True
    rules: bool = True
    hallucination: bool = True
    handoffs_fail: bool = True  # or a hand-off to a person is only worth a look
    people: list[Name] = []  # further tools and hand-off targets that stand for a person
    expectations: list[JudgedExpectation] = []


class Cause(IntFlag):
    """Why a conversation went badly. The numbers are stored."""

    TOOL_ERROR = 1
    REPETITION = 2
    HANDED_TO_PERSON = 4
    GAVE_UP = 8
    NO_ANSWER = 16
    RULE = 32
    HALLUCINATION = 64
    EXPECTATION = 128

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Cause.TOOL_ERROR: "Tool error",
    Cause.REPETITION: "Repeated question",
    Cause.HANDED_TO_PERSON: "Hand-off to a person",
    Cause.GAVE_UP: "User gave up",
    Cause.NO_ANSWER: "No answer",
    Cause.RULE: "Rule",
    Cause.HALLUCINATION: "Hallucination",
    Cause.EXPECTATION: "Judged expectation",
}
