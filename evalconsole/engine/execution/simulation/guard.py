"""What a simulated user must never send, as far as the words alone show it, in any language."""

import re
from difflib import get_close_matches

from evalconsole.engine.execution.simulation.base import Brief
from evalconsole.engine.judges.base import AS_THE_AGENT
from evalconsole.engine.llm.text import without_reasoning
from evalconsole.engine.schema.personas import Persona

REPEATED = "the message is the same as the last one"

_LONG_COPY = 10  # words; nobody repeats so many by chance
_OWN_LABEL = re.compile(r"^(?:user|customer|you|me)\s*:\s*", re.IGNORECASE)
_IDENTIFIER = re.compile(r"(?=[\w.+-]*[\d@])[a-z\d][\w@.+-]{2,}[a-z\d]", re.IGNORECASE | re.ASCII)
_DATE_OR_AMOUNT = re.compile(r"\d{1,4}(?:[./-]\d{1,4}){1,2}")


def spoken_part(message: str) -> str:
    return _OWN_LABEL.sub("", without_reasoning(message)).strip()


def breach(text: str, brief: Brief, persona: Persona | None) -> str | None:
    """Which rule the message breaks, in words for the model and for the result."""
    if not text:
        return "the message is empty"
    exchanges = [*brief.earlier, *brief.current]
    if brief.current and words_of(text) == words_of(brief.current[-1].said):
        return REPEATED
    if len(words_of(text)) >= _LONG_COPY and words_of(text) in [words_of(one.reply) for one in exchanges]:
        return AS_THE_AGENT
    described = [persona.personality, persona.context] if persona else []
    known = "\n".join([brief.goal, brief.information, *described, *(f"{one.said}\n{one.reply}" for one in exchanges)])
    return _wrong_identifier(text, known)


def _wrong_identifier(text: str, known: str) -> str | None:
    given = _IDENTIFIER.findall(known)
    for written in _IDENTIFIER.findall(text):
        if written in given or _DATE_OR_AMOUNT.fullmatch(written) or any(one in written.split("-") for one in given):
            continue
        by_case = {one.casefold(): one for one in given}
        if meant := get_close_matches(written.casefold(), by_case, n=1, cutoff=0.8):
            return f"the message has “{written}”, and must have “{by_case[meant[0]]}” exactly as given"
        if re.search(r"\d{5}|@", written):
            return f"the message has “{written}”, which the user was never given"
    return None


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s.,!?]", text.casefold())
