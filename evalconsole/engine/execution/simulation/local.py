"""How the local model is asked to play the user: in short steps, each after the same text, which is read once."""

import re
from collections.abc import Awaitable, Sequence
from typing import TypeVar

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.execution.simulation.base import LOCAL_USER, Brief, Exchange
from evalconsole.engine.llm.local import Writer
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.text.markup import visible

Answer = TypeVar("Answer")

_ROLE = (
    "You play a customer who is chatting with a company's agent. You write only the customer's messages, briefly, "
    "as people type them. Use only the details that the customer knows, exactly as given."
)
_FIRST = "Write the customer's first message to the agent, in {}: one sentence that says what they want."
_NEXT = "Write the customer's short reply to the agent's last message, in {}. Answer what the agent asked."
_LAST = "Write the customer's goodbye, in {}, in at most four words."
_OVER = "Has the agent completed, answered or refused what the customer came for?"
_WAITING = "Does the agent's last message ask for a detail or a confirmation that it needs to go on?"
_LEAD, _LEAD_AFTER_A_QUESTION = -0.3, 1.0  # log odds, from benchmarks/judge/examples/outcomes.yaml
_QUESTION_MARK = re.compile("[?？؟]")


class LocalActor:
    name = LOCAL_USER

    def __init__(self, model: Writer, persona: Persona | None, language: str) -> None:
        self._model, self._persona, self._language = model, persona, language

    async def is_done(self, brief: Brief) -> bool:
        """The model leans to one answer whatever the question, so two opposite ones are set against each other."""
        material = self._material(brief)
        over, waiting = [
            await _as_user(self._model.odds(_ROLE, material, f"\n{question} Answer Yes or No."))
            for question in (_OVER, _WAITING)
        ]
        # To leave before answering "Shall I book it?" would fail a right agent. To stay costs only a turn.
        return over - waiting > (_LEAD_AFTER_A_QUESTION if _QUESTION_MARK.search(brief.current[-1].reply) else _LEAD)

    async def write(self, brief: Brief, rejected: Sequence[tuple[str, str]], *, leaving: bool) -> str:
        from evalconsole.engine.text.locales import language_name, locale_of  # its libraries are slow to load

        request = _LAST if leaving else _NEXT if brief.current else _FIRST
        language = language_name(locale_of(brief.goal, self._language).language)
        # Shown a rejected draft, a model this small copies it. So it is made to begin otherwise.
        line = self._model.write(
            _ROLE, self._material(brief), f"\n{request.format(language)}", 'Customer: "', variant=len(rejected)
        )
        return await _as_user(line)

    def _material(self, brief: Brief) -> list[str]:
        about = {
            "The customer's goal": brief.goal,
            "What the customer knows": "; ".join(brief.information.splitlines()),
            "The customer's manner": f"{self._persona.personality} {self._persona.context}" if self._persona else "",
        }
        head = "".join(f"{label}: {_line(text)}\n" for label, text in about.items() if text.strip())
        return [f"{head}\n", *map(_exchange, (*brief.earlier, *brief.current))]


def _exchange(exchange: Exchange) -> str:
    return (
        f'Customer: "{_line(exchange.said)}"\n' * bool(exchange.said) + f'Agent: "{_line(visible(exchange.reply))}"\n'
    )


def _line(text: str) -> str:
    return " ".join(text.replace('"', "'").split())


async def _as_user(answer: Awaitable[Answer]) -> Answer:
    """The model is shared with the judge, in whose name it fails."""
    try:
        return await answer
    except FaultError as error:
        raise FaultError(Party.SIMULATED_USER, error.fault.message) from error
