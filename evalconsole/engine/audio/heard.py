"""A conversation as it was heard, which is what the checks and the simulated user go by."""

from collections.abc import Iterable, Iterator
from statistics import median

from evalconsole.engine.audio.alignment import mishearings, noticeable, respelled, word_errors
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.audio.spoken import Spoken
from evalconsole.engine.schema.conversation import Conversation, Turn
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome, Verdict

AFTER_MISHEARING = "This follows a mishearing"
_MOST_NAMED = 3
_ON_THE_REPLY = {Kind.SEMANTIC_MATCH, Kind.MESSAGE}


def as_heard(turn: Turn) -> Turn:
    """Its inputs as the agent got them, and its messages as the user heard them."""
    if not turn.speech:
        return turn
    heard = turn.model_copy(deep=True)
    heard.said_steps = turn.steps
    texts, messages = (one for one in heard.inputs if one.text is not None), heard.messages
    for spoken in turn.speech:
        if spoken.speaker == "user":
            if (user_input := next(texts, None)) and spoken.heard is not None:
                user_input.text = spoken.heard
            continue
        own, messages = messages[: spoken.messages], messages[spoken.messages :]
        if own and spoken.said:
            for message, text in zip(own, respelled([one.text for one in own], spoken.heard or ""), strict=True):
                message.text = text if spoken.heard else ""
    return heard


def all_as_heard(conversation: Conversation) -> Conversation:
    return conversation.model_copy(update={"turns": [as_heard(turn) for turn in conversation.turns]})


def word_error_rate(speech: Iterable[Spoken]) -> float | None:
    counts = [word_errors(one.said, one.heard or "") for one in speech if one.is_comparable]
    words = sum(words for _, words in counts)
    return sum(errors for errors, _ in counts) / words if words else None


def first_audio(turns: Iterable[Turn]) -> float | None:
    """The median."""
    waits = [turn.first_audio for turn in turns if turn.first_audio is not None]
    return median(waits) if waits else None


def point_at_mishearings(verdict: Verdict, turns: list[Turn], *, apart: bool) -> None:
    """Adds to each failure's reason what had been misheard by then. Turns that are `apart` cannot affect each other."""
    numbered = [(number, spoken) for number, turn in enumerate(turns, start=1) for spoken in turn.speech]
    if not numbered:
        return
    for number, checks in enumerate(verdict.turns, start=1):
        for check in checks:
            earlier = [] if apart else [(at, one) for at, one in numbered if at < number and one.speaker == "user"]
            sides = {"user", "agent"} if check.kind in _ON_THE_REPLY else {"user"}
            _point(check, earlier + [(at, one) for at, one in numbered if at == number and one.speaker in sides])
    for check in verdict.overall:
        _point(check, numbered)


def _point(check: Check, speech: list[tuple[int, Spoken]]) -> None:
    if check.outcome is not Outcome.FAIL:
        return
    users_first = sorted(speech, key=lambda one: (one[1].speaker != "user", -one[0]))
    if found := [f"in turn {number}, {one}" for number, spoken in users_first for one in _described(spoken)]:
        more = f"; and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else ""
        check.reason += f" {AFTER_MISHEARING}: {'; '.join(found[:_MOST_NAMED])}{more}."


def _described(spoken: Spoken) -> Iterator[str]:
    whole = spoken.heard or ""
    find = mishearings if spoken.speaker == "user" else noticeable
    for one in find(spoken.said, whole) if spoken.is_comparable else ():
        said, heard = spoken.said[one.said], whole[one.heard]
        if not said:
            yield f"{quoted(heard)} was heard, which the {spoken.speaker} did not say"
        else:
            yield f"the {spoken.speaker}'s {quoted(said)} was {f'heard as {quoted(heard)}' if heard else 'not heard'}"
