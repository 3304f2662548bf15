"""The judge that asks a language model: one call for each verdict."""

import asyncio
from collections.abc import Iterable
from functools import partial

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.values import show
from evalconsole.engine.judges.base import (
    AS_THE_AGENT,
    REVEALS,
    Aim,
    Evidence,
    Grounding,
    Ruling,
    Satisfaction,
    SemanticScore,
)
from evalconsole.engine.judges.language_model import questions
from evalconsole.engine.judges.language_model.answers import Answer, read_answer
from evalconsole.engine.llm.base import ChatModel
from evalconsole.engine.llm.structured import ask_for_object
from evalconsole.engine.schema.conversation import HistoryItem, Message, ToolResult, Turn, UserInput
from evalconsole.engine.text.markup import visible
from evalconsole.engine.text.passages import relevant

_DOCUMENT_CHARACTERS = 12_000  # in one question


class LanguageModelJudge:
    def __init__(self, model: ChatModel) -> None:
        self._model = model

    @property
    def name(self) -> str:
        return self._model.name

    async def semantic_match(
        self, expected: str, actual: str, *, asked: str = "", earlier: str = "", language: str = ""
    ) -> SemanticScore:
        expected, actual = await asyncio.to_thread(lambda: (visible(expected), visible(actual)))
        data: JsonObject = {"user_said": asked, "expected_reply": expected, "actual_reply": actual}
        answer = await self._ask(questions.SEMANTIC_MATCH, data, language)
        claims = [claim for claim in answer.claims if answer.verdict != 4 or claim.status == "added"]
        return SemanticScore.model_validate({"score": answer.verdict, "reason": answer.reason, "claims": claims})

    async def same_value(self, expected: str, actual: str, *, name: str = "", language: str = "") -> Ruling:
        data: JsonObject = {"argument": name, "expected_value": expected, "actual_value": actual}
        answer = await self._ask(questions.SAME_VALUE, data, language)
        return Ruling(met=answer.verdict == "same", reason=answer.reason)

    async def grounding(self, turn: Turn, evidence: Evidence, *, language: str = "") -> Grounding:
        data = await asyncio.to_thread(_grounding_material, turn, evidence)
        question = questions.GROUNDING if _has_facts(turn, evidence) else questions.GROUNDING_WITHOUT_FACTS
        answer = await self._ask(question, data, language)
        hallucinated = None if answer.verdict == "no_claim" else answer.verdict == "unsupported"
        return Grounding(hallucinated=hallucinated, reason=answer.reason, claims=answer.claims if hallucinated else [])

    async def expectation(self, prompt: str, history: list[HistoryItem], variables: JsonObject) -> Ruling:
        data: JsonObject = {"criterion": prompt, "conversation": _transcript(history), "final_variables": variables}
        answer = await self._ask(questions.EXPECTATION, data)
        return Ruling(met=answer.verdict == "met", reason=answer.reason)

    async def step(self, aim: Aim, turns: list[Turn], earlier: list[HistoryItem], *, language: str = "") -> Ruling:
        data: JsonObject = {
            "criterion": aim.text,
            "earlier_turns": _transcript(earlier),
            "this_step": _transcript(item for turn in turns for item in turn.items),
            "variables_now": turns[-1].variables_after,
            "session_ended": turns[-1].ended,
        }
        answer = await self._ask(questions.STEP_GOAL if aim.is_goal else questions.STEP, data, language)
        return Ruling(met=answer.verdict == "met", reason=answer.reason)

    async def user_goal(self, goal: str, history: list[HistoryItem], *, to_refuse: bool = False) -> Satisfaction:
        data: JsonObject = {"goal": goal, "conversation": _transcript(history)}
        answer = await self._ask(questions.REFUSAL if to_refuse else questions.USER_GOAL, data)
        if answer.verdict == questions.NO_GOAL:
            return Satisfaction(score=-1, reason=answer.reason)
        return Satisfaction(score=1 if answer.verdict in ("satisfied", "refused") else 0, reason=answer.reason)

    async def slip(self, message: str, goal: str) -> str | None:
        answer = await self._ask(questions.SLIP, {"goal": goal, "message": message})
        return {"as_agent": AS_THE_AGENT, "reveals": REVEALS}.get(str(answer.verdict))

    async def _ask(self, question: questions.Question, data: JsonObject, language: str = "") -> Answer:
        material = data | {"language": language} if language else data
        read = partial(read_answer, question, material)
        answer = await ask_for_object(
            self._model, question.system, show(material), question.output, read, flaw=lambda answer: answer.flaw
        )
        if answer.verdict == questions.CANNOT_TELL:
            raise FaultError(Party.JUDGE, f"The judge could not tell: {answer.reason}")
        return answer


def _grounding_material(turn: Turn, evidence: Evidence) -> JsonObject:
    reply = visible(turn.reply)
    query = "\n".join([reply, *(user_input.text for user_input in turn.inputs if user_input.text)])
    texts = [document.text for document in evidence.documents]
    return {
        "agent_instructions": evidence.instructions,
        "documents": list(relevant(query, texts, characters=_DOCUMENT_CHARACTERS)),
        "variables": turn.variables,
        "earlier_turns": _transcript(evidence.history),
        "this_turn": _transcript(item for item in turn.items if not isinstance(item, Message)),
        "variables_set_in_this_turn": turn.variable_changes,
        "expected_reply": visible(evidence.expected),
        "reply": reply,
    }


def _has_facts(turn: Turn, evidence: Evidence) -> bool:
    has_results = any(isinstance(item, ToolResult) for item in (*evidence.history, *turn.items))
    has_a_reply = evidence.expected.strip() and not evidence.is_partial
    return bool(has_a_reply or evidence.documents or turn.tool_calls or has_results)


def _transcript(items: Iterable[HistoryItem]) -> list[Json]:
    return [_entry(item) for item in items]


def _entry(item: HistoryItem) -> Json:
    if isinstance(item, UserInput) and item.image:
        return {"type": "user", "image": f"({item.image.mime_type}, not shown)"}
    entry = item.model_dump(exclude={"faked"}, exclude_none=isinstance(item, UserInput | Message))
    return entry | {"type": "agent_message"} if isinstance(item, Message) else entry
