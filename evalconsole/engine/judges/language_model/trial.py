"""A small labelled set, on which a team can try its model before trusting it as the judge."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

import yaml

from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.judges.base import Evidence, Judge
from evalconsole.engine.schema.agents import Document
from evalconsole.engine.schema.conversation import Message, Turn, UserInput

_PASS_MARK = 3


@dataclass(frozen=True)
class TriedExample:
    check: str
    reply: str
    given: str  # the expected reply, the source, the criterion or the goal
    good: bool
    passed: bool | None  # `None`: no verdict
    reason: str

    @property
    def outcome(self) -> str:
        if self.passed is None:
            return "Error"
        return "Right" if self.passed == self.good else "False pass" if self.passed else "False alarm"


async def try_judge(judge: Judge) -> list[TriedExample]:
    """Raises `BlockedError` if the model cannot be called at all."""
    examples = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return await asyncio.gather(*(_tried(judge, check, *row) for check, rows in examples.items() for row in rows))


async def _tried(judge: Judge, check: str, asked: str, reply: str, given: str, good: bool) -> TriedExample:
    turn = Turn(inputs=[UserInput(text=asked)], steps=[Message(text=reply)])
    try:
        return TriedExample(check, reply, given, good, *await _verdict(judge, check, turn, given))
    except FaultError as error:
        return TriedExample(check, reply, given, good, None, str(error))


async def _verdict(judge: Judge, check: str, turn: Turn, given: str) -> tuple[bool, str]:
    if check == "Semantic match":
        match = await judge.semantic_match(given, turn.reply, asked=turn.inputs[0].text or "")
        return match.score >= _PASS_MARK, match.reason
    if check == "Hallucination":
        grounding = await judge.grounding(turn, Evidence(documents=[Document(name="Source", text=given)]))
        return not grounding.hallucinated, grounding.reason
    if check == "Judged expectation":
        ruling = await judge.expectation(given, turn.items, {})
        return ruling.met, ruling.reason
    satisfaction = await judge.user_goal(given, turn.items)
    return satisfaction.score == 1, satisfaction.reason
