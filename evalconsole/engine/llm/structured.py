"""Asking a model for a JSON object of a given shape."""

from collections.abc import Callable
from typing import TypeVar

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.llm.base import AssistantMessage, ChatMessage, ChatModel, OutputSchema, UserMessage
from evalconsole.engine.llm.text import json_object, without_fence

Answer = TypeVar("Answer")


async def ask_for_object(
    model: ChatModel,
    system: str,
    question: str,
    output: OutputSchema,
    read: Callable[[JsonObject], Answer],
    *,
    flaw: Callable[[Answer], str] = lambda _: "",
) -> Answer:
    """`read` raises `ValueError` to say what is wrong with an answer. The model gets one chance to repair it.

    `flaw` names what is worth that repair but no error: failing a better answer, the flawed one is returned.
    """
    system = f"{system}\n\nAnswer with one JSON object and nothing else. Its JSON Schema:\n{show(output.schema)}"
    messages: list[ChatMessage] = [UserMessage(question)]
    usable: list[Answer] = []
    for _ in range(2):
        completion = await model.complete(system, messages, output=output)
        if completion.refusal:
            raise FaultError(model.party, f"The model “{model.name}” declined to answer: {shorten(completion.refusal)}")
        try:
            usable.append(read(_object_in(completion.text)))
        except ValueError as error:
            problem = str(error)
        else:
            if not (problem := flaw(usable[-1])):
                break
        repair = f"That answer cannot be used: {problem}. Answer again, with only the JSON object."
        messages += [AssistantMessage(completion.text or "(no answer)"), UserMessage(repair)]
    if usable:
        return usable[-1]
    said = f" It said: {shorten(completion.text, 300)}" if completion.text else ""
    raise FaultError(
        model.party, f"The model “{model.name}” twice gave an answer that cannot be used: {problem}.{said}"
    )


def _object_in(text: str) -> JsonObject:
    for candidate in (text, without_fence(text)):
        if (value := json_object(candidate)) is not None:
            return value
    raise ValueError("it is not a JSON object" if text else "it is empty")
