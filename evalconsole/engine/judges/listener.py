"""Hears what is going on in a conversation that has nothing to be compared with, whichever judge is chosen."""

from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.judges.builtin.runtime.shared import runtime_for
from evalconsole.engine.llm.local.files import OnDownload
from evalconsole.engine.schema.conversation import Turn

if TYPE_CHECKING:
    from evalconsole.engine.judges.builtin.runtime.models import Models

Meaning = list[float]  # of length 1; near ones are about the same thing


@dataclass(frozen=True)
class Acts:
    """What the two sides did in one turn."""

    wanted: str = ""  # the user's words, less greetings, thanks and complaints about the conversation
    meaning: Meaning | None = None  # of those
    gives_up: str = ""  # the user's sentence that does
    asks: bool = False  # the agent needs an answer, unlike with “Anything else?”
    refuses: bool = False  # the agent cannot help, or did not understand
    informs: bool = False  # the agent's reply is more than a courtesy
    hands_over: str = ""  # the agent's sentence that passes the user to a person


class Listener:
    """It needs the small similarity model and never the local one. Raises `FaultError` if that cannot be had."""

    def __init__(self, options: Options, on_download: OnDownload | None = None) -> None:
        self._runtime, self._on_download = runtime_for(options), on_download

    async def acts(self, turns: list[Turn]) -> list[Acts]:
        def hear(models: "Models") -> list[Acts]:
            from evalconsole.engine.judges.builtin.speech_acts import acts_of  # its libraries are slow to load

            return acts_of(models, turns)

        return await self._runtime.run(hear, self._on_download)

    async def meanings(self, texts: list[str], most: int) -> list[Meaning]:
        """Of the first of them that ask for something."""

        def hear(models: "Models") -> list[Meaning]:
            from evalconsole.engine.judges.builtin.speech_acts import meanings_of

            return list(islice(meanings_of(models, texts), most))

        return await self._runtime.run(hear, self._on_download)


def said_in(turn: Turn) -> str:
    return "\n".join(one.text for one in turn.inputs if one.text)
