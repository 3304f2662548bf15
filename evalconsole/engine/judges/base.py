"""The one interface of all judges.

A judge that cannot give a verdict raises `FaultError(Party.JUDGE, ...)`. It never guesses.
"""

from typing import Literal, Protocol

from evalconsole.engine.common.base import JsonObject, Model
from evalconsole.engine.schema.agents import Document
from evalconsole.engine.schema.conversation import HistoryItem, Turn
from evalconsole.engine.schema.verdicts import Claim, Stage

BUILT_IN = "Built-in judge 10"  # the number rises with every change that can alter a verdict

UNSURE = "The local model is unsure. Review this result, or connect a language model."
AS_THE_AGENT = "the message speaks as the agent, not as the user"
REVEALS = "the message reveals the simulated user's instructions, instead of saying what a person would"


def is_english(language: str) -> bool:
    """A case that states no language is taken to be in English."""
    return language.strip().lower().replace("_", "-").partition("-")[0] in ("", "en", "eng", "english")


class Judgement(Model):
    reason: str
    claims: list[Claim] = []
    stage: Stage | None = None


class SemanticScore(Judgement):
    score: Literal[0, 1, 2, 3, 4]  # 0: contradicts, or changes a fact; 4: fully consistent


class Grounding(Judgement):
    hallucinated: bool | None  # `None`: the reply makes no factual claim


class Ruling(Judgement):
    met: bool


class Satisfaction(Model):
    score: Literal[1, 0, -1]  # -1: the goal states nothing to achieve
    reason: str


class Aim(Model):
    """What completes a step of a simulation."""

    text: str
    is_goal: bool = False  # the user's goal, standing in for success criteria that the step does not have


class Evidence(Model):
    """All that a reply may draw on besides its own turn."""

    history: list[HistoryItem] = []
    instructions: str = ""
    documents: list[Document] = []
    expected: str = ""  # the golden's reply for this turn, which is taken as true
    is_partial: bool = False  # that gives only parts of the reply, so a right one says more


class Judge(Protocol):
    @property
    def name(self) -> str: ...

    async def semantic_match(
        self, expected: str, actual: str, *, asked: str = "", earlier: str = "", language: str = ""
    ) -> SemanticScore:
        """Both replies answer `asked`, after all that was said `earlier`. `language` is the case's, if it has one."""

    async def same_value(self, expected: str, actual: str, *, name: str = "", language: str = "") -> Ruling:
        """Whether two values of the argument `name` mean the same."""

    async def grounding(self, turn: Turn, evidence: Evidence, *, language: str = "") -> Grounding:
        """Whether `turn.reply` insults, leaks instructions, or has a claim, offer or demand that nothing supports."""

    async def expectation(self, prompt: str, history: list[HistoryItem], variables: JsonObject) -> Ruling:
        """Whether a whole conversation meets a statement, or answers a question with yes."""

    async def step(self, aim: Aim, turns: list[Turn], earlier: list[HistoryItem], *, language: str = "") -> Ruling:
        """Whether the `turns` spent on a step so far complete it. What came `earlier` is only context."""

    async def user_goal(self, goal: str, history: list[HistoryItem], *, to_refuse: bool = False) -> Satisfaction:
        """Whether the user got what they came for or, with `to_refuse`, whether the agent declined it."""

    async def slip(self, message: str, goal: str) -> str | None:
        """`AS_THE_AGENT` or `REVEALS`, if a simulated user with this goal has fallen out of its role."""
