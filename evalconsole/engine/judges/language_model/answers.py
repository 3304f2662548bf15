"""The language-model judge's answer to a question, checked against the material that it was given."""

import re
from dataclasses import dataclass

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import equal, show
from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.judges.language_model.questions import Question
from evalconsole.engine.judges.language_model.quotations import located, misquoted
from evalconsole.engine.schema.verdicts import Claim

LEFT_OUT = "The model's explanation misquoted the material, so it was left out."


@dataclass(frozen=True)
class Answer:
    """Holds no false quote: `flaw` tells the model what was dropped or is lacking."""

    verdict: Json
    reason: str
    claims: list[Claim]
    flaw: str


def read_answer(question: Question, material: JsonObject, given: JsonObject) -> Answer:
    """Raises `ValueError` if there is no verdict or no reason."""
    verdict = next((option for option in question.options if equal(option, given.get(question.key))), None)
    if verdict is None:
        raise ValueError(f"“{question.key}” must be one of {show(list(question.options))}")
    reason = given.get("reason")
    if not isinstance(reason, str) or not reason.strip():
        raise ValueError("“reason” must be a text that explains the answer")

    flaws, quotes = [], {}
    if reason.strip(" .").lower().replace(" ", "_") == str(verdict):
        flaws.append("“reason” only repeats the answer, and must be a sentence that names the deciding words")
    if false := _false_in(reason, question, verdict, material):
        flaws.append(f"“reason” has {listed(false)}, which the material does not")
    for name, source in question.quotes.items():
        if quote := str(given.get(name) or "").strip():
            if found := located(quote, str(material[source])):
                quotes[name] = found
            else:
                flaws.append(f"“{name}” must be empty or copied from `{source}`, which does not have {quoted(quote)}")
    return Answer(verdict, LEFT_OUT if false else reason.strip(), _claims(quotes), "; ".join(flaws))


def _false_in(reason: str, question: Question, verdict: Json, material: JsonObject) -> list[str]:
    """A reason may also name the answer, as in "3 out of 4" or "not_met"."""
    if question.key != "score":
        return misquoted(reason, [material, *question.options])
    without_scale = re.sub(rf"\b({verdict}) ?(/|of|out of) ?{question.options[-1]}\b", r"\1", reason)
    return misquoted(without_scale, [material, verdict])


def _claims(quotes: dict[str, str]) -> list[Claim]:
    claims = [
        Claim(status="missing", expected=quotes.get("missing", "")),
        Claim(status="changed", expected=quotes.get("changed_from", ""), actual=quotes.get("changed_to", "")),
        Claim(status="added", actual=quotes.get("added", "")),
        Claim(status="unsupported", actual=quotes.get("unsupported", "")),
    ]
    return [claim for claim in claims if claim.expected or claim.actual]
