"""Plain signs that a conversation went badly, in any language.

A sure sign fails its turn. A doubtful one is shown unscored, and only orders the conversations.
"""

import re
from collections.abc import Collection, Iterator
from math import fsum

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.judges.listener import Acts, said_in
from evalconsole.engine.schema.conversation import HUMAN, Turn
from evalconsole.engine.schema.reports.history import Cause
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome
from evalconsole.engine.text.sentences import is_question, sentences, spaced, words

Sign = tuple[int, Check]  # with the index of its turn

_REWORDED = 0.7  # cosine
_LOOK_BACK = 2  # turns
_FEWEST_WORDS = 3  # of a question; “the second” may well be said twice

# These are the conventions of programs, which do not follow the conversation's language.
_ERROR_KEYS = {"error", "errors", "is error", "error message", "error code", "exception"}
_FAILED_STATES = {"error", "failed", "failure", "timeout"}
_NO_ERROR = {"", "0", "none", "null", "false", "ok", "success"}
_ERROR_TEXT = re.compile(r"\s*(?:\w*(?:error|exception)\s*(?:[:(]|executing\b|\d{3}\b|$)|traceback \()", re.IGNORECASE)
_A_PERSON = re.compile(
    r"(?:(?:transfer|hand ?off|hand ?over|escalate|connect|route|request|talk|speak)\b.* )?"
    r"(?:humans?|live (?:agent|chat)|operator)(?: (?:agents?|support|hand ?off|hand ?over|transfer|escalation))?"
    r"|escalate"
)


def recorded_signs(turns: list[Turn], people: Collection[str]) -> Iterator[Sign]:
    """Those that need no model."""
    yield from _tool_errors(turns)
    for index, turn in enumerate(turns):
        names = [*(one.target for one in turn.handoffs), *(call.name for call in turn.tool_calls)]
        if person := next((name for name in names if _is_a_person(name, people)), None):
            yield index, _sign(Cause.HANDED_TO_PERSON, f"The agent handed the conversation over ({quoted(person)}).")
            break
    last = turns[-1]
    if last.fault:
        yield len(turns) - 1, _sign(Cause.NO_ANSWER, f"The agent failed: {last.fault.message}")
    elif not any(turn.steps for turn in turns):
        yield len(turns) - 1, _sign(Cause.NO_ANSWER, "The agent never answered.")


def spoken_signs(turns: list[Turn], acts: list[Acts]) -> Iterator[Sign]:
    for index in range(1, len(turns)):
        if repetition := _repetition(turns, acts, index):
            yield index, repetition
    yield from _ending(turns, acts)


def requests_in(acts: list[Acts]) -> list[int]:
    """The indexes of the turns in which the user asks for something, and does not answer or insist."""
    found: list[int] = []
    for index, turn in enumerate(acts):
        if turn.wanted and not (found and (acts[index - 1].asks or _insists(acts, index))):
            found.append(index)
    return found


def _sign(cause: Cause, reason: str, *, is_sure: bool = True) -> Check:
    outcome = Outcome.FAIL if is_sure else Outcome.UNSCORED
    return Check(kind=Kind.METRIC, subject=cause.label, outcome=outcome, reason=reason)


def _is_a_person(name: str, people: Collection[str]) -> bool:
    return name == HUMAN or name in people or bool(_A_PERSON.fullmatch(spaced(name[:200])))


def _tool_errors(turns: list[Turn]) -> Iterator[Sign]:
    results = [
        (index, call.name, _error_in(result.result))
        for index, turn in enumerate(turns)
        for call in turn.tool_calls
        if (result := turn.result_of(call))
    ]
    last_success = {name: position for position, (_, name, error) in enumerate(results) if error is None}
    for position, (index, name, error) in enumerate(results):
        if error is not None:
            recovered = last_success.get(name, -1) > position
            reason = f"{quoted(name)} returned {quoted(error, 200)}.{' A later call succeeded.' * recovered}"
            yield index, _sign(Cause.TOOL_ERROR, reason, is_sure=not recovered)


def _error_in(result: Json) -> str | None:
    if isinstance(result, str):
        return result if _ERROR_TEXT.match(result) else None
    if not isinstance(result, dict):
        return None
    fields = {spaced(key): value for key, value in result.items()}
    for key, value in fields.items():
        if key in _ERROR_KEYS and value and str(value).strip().lower() not in _NO_ERROR:
            return value if isinstance(value, str) else show(result)
    states = [fields[key] for key in ("status", "status code") if key in fields]
    # Beside a record's own fields, “failed” is the state of what was looked up, such as a payment.
    is_bare = fields.keys() <= {"status", "status code", "code", "message", "reason", "detail", "details"}
    if (
        any(fields.get(key) is False for key in ("success", "ok"))
        or any(type(state) is int and 400 <= state < 600 for state in states)
        or (is_bare and any(str(state).lower() in _FAILED_STATES for state in states))
    ):
        return show(result)
    return _error_in(next(iter(fields.values()))) if fields.keys() in ({"result"}, {"output"}) else None


def _repetition(turns: list[Turn], acts: list[Acts], index: int) -> Check | None:
    now, before = acts[index], acts[index - 1]
    is_same_reply = now.informs and words(turns[index].reply) == words(turns[index - 1].reply)
    said = f"The user had to ask again: {quoted(said_in(turns[index]))}"
    if _insists(acts, index) and (is_same_reply or now.refuses):
        return _sign(Cause.REPETITION, said)
    if is_same_reply and now.asks and now.wanted:
        return _sign(Cause.REPETITION, f"The agent asked the same again: {quoted(turns[index].reply)}")
    if not now.wanted or (before.asks and not before.refuses):  # an answer may well restate the wish
        return None
    for earlier in acts[max(index - _LOOK_BACK, 0) : index]:
        first = words(earlier.wanted)
        if len(first) >= _FEWEST_WORDS and f" {' '.join(first)} " in f" {' '.join(words(now.wanted))} ":
            return _sign(Cause.REPETITION, said, is_sure=is_same_reply or before.refuses or first == words(now.wanted))
    if _insists(acts, index) or (is_same_reply and _is_reworded(before, now)):
        return _sign(Cause.REPETITION, said, is_sure=is_same_reply)
    return None


def _insists(acts: list[Acts], index: int) -> bool:
    return acts[index - 1].refuses and _is_reworded(acts[index - 1], acts[index])


def _is_reworded(one: Acts, other: Acts) -> bool:
    return bool(one.meaning and other.meaning and cosine(one.meaning, other.meaning) >= _REWORDED)


def cosine(one: list[float], other: list[float]) -> float:
    return fsum(a * b for a, b in zip(one, other, strict=True))


def _ending(turns: list[Turn], acts: list[Acts]) -> Iterator[Sign]:
    last = len(turns) - 1
    answered = next((index for index in range(last, -1, -1) if turns[index].steps), None)
    if answered is None:
        return
    final = turns[answered]
    if acts[answered].hands_over and not final.handoffs and not any(one.wanted for one in acts[answered + 1 :]):
        yield answered, _sign(Cause.HANDED_TO_PERSON, f"The agent said {quoted(acts[answered].hands_over)}")
    elif gave_up := [index for index in range(1, last + 1) if acts[index].gives_up]:
        index = gave_up[-1]
        went_on = any(one.wanted for one in acts[index + 1 :]) or (acts[index].wanted and index < last - 1)
        reason = f"The user said {quoted(acts[index].gives_up)}{', but went on.' * bool(went_on)}"
        yield index, _sign(Cause.GAVE_UP, reason, is_sure=not went_on)
    elif answered < last:
        if acts[last].wanted and not final.ended:
            said = said_in(turns[last])
            yield last, _sign(Cause.NO_ANSWER, f"Nothing answers {quoted(said)}", is_sure=is_question(said))
    elif acts[last].refuses:
        reason = f"The user left after {quoted(final.reply)}"
        yield (
            last,
            _sign(Cause.GAVE_UP, reason, is_sure=last > 0 and acts[last - 1].refuses and bool(acts[last].wanted)),
        )
    elif acts[last].asks and not final.ended and any(map(is_question, sentences(final.reply))):
        yield last, _sign(Cause.GAVE_UP, "The user left the agent’s question unanswered.", is_sure=False)
