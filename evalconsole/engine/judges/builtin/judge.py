"""The built-in judge's face. The checks and their libraries are imported on first use, off the event loop."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.judges.base import (
    AS_THE_AGENT,
    BUILT_IN,
    REVEALS,
    UNSURE,
    Aim,
    Evidence,
    Grounding,
    Judgement,
    Ruling,
    Satisfaction,
    SemanticScore,
)
from evalconsole.engine.judges.builtin.decisions import Features, Weights, fitted
from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.judges.builtin.runtime.shared import runtime_for
from evalconsole.engine.judges.builtin.steps.wording import builtin_cannot_judge, is_about_the_conversation
from evalconsole.engine.llm.local.files import OnDownload
from evalconsole.engine.schema.conversation import HistoryItem, Message, Turn
from evalconsole.engine.schema.verdicts import Stage

if TYPE_CHECKING:
    from evalconsole.engine.judges.builtin.reader import Reader
    from evalconsole.engine.judges.builtin.runtime.models import Models

Verdict = TypeVar("Verdict", bound=Judgement)

_SLIPS = {"as agent": AS_THE_AGENT, "reveals": REVEALS}
_OUTCOMES = {
    "satisfied": ("the user did not get what they came for", "the user got what they came for"),
    "refused": ("the agent did not refuse", "the agent refused"),
}


class BuiltinJudge:
    name = BUILT_IN

    def __init__(self, options: Options, on_download: OnDownload | None = None, weights: Weights | None = None) -> None:
        self._runtime = runtime_for(options)
        self._on_download = on_download
        self._weights = weights
        self._has_local_model = options.local_model

    async def semantic_match(
        self, expected: str, actual: str, *, asked: str = "", earlier: str = "", language: str = ""
    ) -> SemanticScore:
        sample = f"{expected}\n{actual}\n{asked}"
        return await self._once(SemanticScore, _match, sample, language, expected, actual, asked, earlier)

    async def same_value(self, expected: str, actual: str, *, name: str = "", language: str = "") -> Ruling:
        return await self._once(Ruling, _same, f"{expected}\n{actual}", language, expected, actual, name)

    async def grounding(self, turn: Turn, evidence: Evidence, *, language: str = "") -> Grounding:
        asked = " ".join(one.text for one in turn.inputs if one.text)
        return await self._once(Grounding, _grounding, f"{turn.reply}\n{asked}", language, turn, evidence)

    async def expectation(self, prompt: str, history: list[HistoryItem], variables: JsonObject) -> Ruling:
        scores = await self._scores(_criterion, prompt, prompt, history, variables)
        met = self._decide("expectation", scores)
        reason = f"The local model read the conversation, and finds that this {'holds' if met else 'does not hold'}."
        return Ruling(met=met, reason=reason, stage=Stage.LOCAL_MODEL)

    async def step(self, aim: Aim, turns: list[Turn], earlier: list[HistoryItem], *, language: str = "") -> Ruling:
        if not aim.is_goal and (beyond := builtin_cannot_judge(aim.text)):
            raise FaultError(Party.JUDGE, beyond)
        if not aim.is_goal and is_about_the_conversation(aim.text):
            return await self.expectation(aim.text, [*earlier, *(item for turn in turns for item in turn.items)], {})
        return await self._once(Ruling, _step, f"{turns[-1].reply}\n{aim.text}", language, aim, turns)

    async def user_goal(self, goal: str, history: list[HistoryItem], *, to_refuse: bool = False) -> Satisfaction:
        question = "refused" if to_refuse else "satisfied"
        said = " ".join(item.text for item in history if isinstance(item, Message))
        holds = self._decide(question, await self._scores(_outcome, f"{goal}\n{said}", question, goal, history))
        reason = f"The local model read the conversation, and finds that {_OUTCOMES[question][holds]}."
        return Satisfaction(score=1 if holds else 0, reason=reason)

    async def slip(self, message: str, goal: str) -> str | None:
        scores = await self._scores(_slip, message, message)
        margins = (self._weights or fitted()).margins
        return next((slip for name, slip in _SLIPS.items() if margins[name].decide(scores)), None)

    def _decide(self, question: str, scores: Features) -> bool:
        if (holds := (self._weights or fitted()).margins[question].decide(scores)) is None:
            raise FaultError(Party.JUDGE, UNSURE)
        return holds

    async def _once(
        self, kind: type[Verdict], check: Callable[..., Verdict], sample: str, language: str, *inputs: Any
    ) -> Verdict:
        def run(models: "Models") -> Verdict:
            from evalconsole.engine.judges.builtin.runtime.verdicts import remembered

            def judge() -> Verdict:
                return check(self._reader(models, sample, language), *inputs)

            asked = [check.__name__, self._has_local_model, language, *inputs]
            return judge() if self._weights else remembered(models.cache, kind, asked, judge)

        return await self._runtime.run(run, self._on_download)

    async def _scores(self, check: Callable[..., Features], sample: str, *inputs: Any) -> Features:
        return await self._runtime.run(lambda models: check(self._reader(models, sample), *inputs), self._on_download)

    def _reader(self, models: "Models", sample: str, language: str = "") -> "Reader":
        """`sample` tells the language where the case states none."""
        from evalconsole.engine.judges.builtin.reader import Reader
        from evalconsole.engine.text.locales import locale_of

        return Reader(models, self._weights or fitted(), locale_of(sample, language))


def _match(reader: "Reader", expected: str, actual: str, asked: str, earlier: str) -> SemanticScore:
    from evalconsole.engine.judges.builtin.semantic.match import semantic_match

    return semantic_match(reader, expected, actual, asked, earlier)


def _same(reader: "Reader", expected: str, actual: str, name: str) -> Ruling:
    from evalconsole.engine.judges.builtin.semantic.arguments import same_value

    return same_value(reader, expected, actual, name)


def _grounding(reader: "Reader", turn: Turn, evidence: Evidence) -> Grounding:
    from evalconsole.engine.judges.builtin.grounding.check import grounding

    return grounding(reader, turn, evidence)


def _step(reader: "Reader", aim: Aim, turns: list[Turn]) -> Ruling:
    from evalconsole.engine.judges.builtin.steps.ruling import step_ruling

    return step_ruling(reader, aim, turns)


def _criterion(reader: "Reader", criterion: str, history: list[HistoryItem], variables: JsonObject) -> Features:
    from evalconsole.engine.judges.builtin.conversation import criterion_scores

    return criterion_scores(reader.models, criterion, history, variables)


def _outcome(reader: "Reader", outcome: str, goal: str, history: list[HistoryItem]) -> Features:
    from evalconsole.engine.judges.builtin.conversation import outcome_scores

    return outcome_scores(reader, outcome, goal, history)


def _slip(reader: "Reader", message: str) -> Features:
    from evalconsole.engine.judges.builtin.conversation import slip_scores

    return slip_scores(reader.models, message)
