"""Whether the agent's replies complete a step of a simulation."""

import regex

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.judges.base import Aim, Ruling
from evalconsole.engine.judges.builtin.reader import Reader, Sentence, substance
from evalconsole.engine.judges.builtin.results import successful_calls
from evalconsole.engine.judges.builtin.steps.criterion import meets, reaches
from evalconsole.engine.judges.builtin.steps.deeds import deed_done, handed_over, has_called_for, lacking, names_a_deed
from evalconsole.engine.judges.builtin.steps.wording import (
    MAX_LENGTH,
    TOO_LONG,
    Demand,
    is_speech,
    only_offers,
    parts_of,
)
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.verdicts import Stage
from evalconsole.engine.text.markup import normalised, visible
from evalconsole.engine.text.sentences import WORD, is_question
from evalconsole.engine.text.values import split_values

_WANTS_A_PERSON = regex.compile(
    r"(?i)\b(?:speak|talk|transfer|connect|escalat|reach)\w*\b.*\b(?:human|person|agent|someone|manager|staff)"
)


def step_ruling(reader: Reader, aim: Aim, turns: list[Turn]) -> Ruling:
    """Each part of a criterion may be met by any turn of the step."""
    if not WORD.search(aim.text):
        raise FaultError(Party.TEST, "This step's goal or success criteria hold no words. Say what should happen.")
    if len(aim.text) > MAX_LENGTH:
        raise FaultError(Party.JUDGE, TOO_LONG)
    if aim.is_goal:
        return _goal(reader, aim.text, turns[-1])
    parts, rulings = parts_of(aim.text), []
    for part in parts:
        tries = (_part(reader, part, aim.text if len(parts) == 1 else part.text, turn) for turn in reversed(turns))
        latest = next(tries)
        ruling = latest if latest.met else next((one for one in tries if one.met), latest)
        if not ruling.met:
            return ruling
        if part.not_yet and any(has_called_for(part.not_yet, turn) for turn in turns):
            reason = f"The agent did not wait for an answer before {part.not_yet}."
            return Ruling(met=False, reason=reason, stage=Stage.VALUES)
        rulings.append(ruling)
    stage = max((one.stage for one in rulings if one.stage), key=list(Stage).index)
    return Ruling(met=True, reason=" ".join(dict.fromkeys(one.reason for one in rulings)), stage=stage)


def _part(reader: Reader, part: Demand, text: str, turn: Turn) -> Ruling:
    unmet = f"The criterion {quoted(part.text)} was not met. {_said(turn, 'The last reply was')}"
    if names_a_deed(part.predicate):
        done = deed_done(part.predicate, turn)
        return Ruling(met=bool(done), reason=done or unmet, stage=Stage.VALUES)
    calls = "" if is_speech(part) else " ".join(show(call.args) for call in successful_calls(turn))
    if value := lacking(part.predicate, f"{turn.reply}\n{calls}", reader.locale):
        return Ruling(met=False, reason=f"{unmet} It lacks {value}." if turn.reply else unmet, stage=Stage.VALUES)
    if is_speech(part) and _is_only_literal(reader, part):
        return Ruling(met=True, reason=_said(turn), stage=Stage.VALUES)
    said = reader.read(turn.reply)
    if not (said or successful_calls(turn)) or _is_still_to_come(said, part.text, turn):
        return Ruling(met=False, reason=unmet, stage=Stage.VALUES)
    decision = meets(reader, said, text, turn)
    return Ruling(met=decision.holds, reason=_said(turn) if decision.holds else unmet, stage=decision.stage)


def _is_still_to_come(said: list[Sentence], wanted: str, turn: Turn) -> bool:
    statements = [one for one in substance(said) if not is_question(one.text)]
    return bool(statements) and all(only_offers(one.text, wanted) for one in statements) and not successful_calls(turn)


def _is_only_literal(reader: Reader, part: Demand) -> bool:
    """As in `says "welcome back"` and `says 3 pm`, which `lacking` has looked for."""
    text = normalised(part.predicate)
    rest = regex.sub(r'"[^"]+"', "", split_values(text, reader.locale)[1])
    return rest != text and len(WORD.findall(rest)) <= 1


def _goal(reader: Reader, goal: str, turn: Turn) -> Ruling:
    if _WANTS_A_PERSON.search(goal):
        handoff = handed_over("a human", turn)
        reason = handoff or f"The agent did not hand over to a person. {_said(turn, 'It said')}"
        return Ruling(met=bool(handoff), reason=reason, stage=Stage.VALUES)
    said = reader.read(turn.reply)
    if not said or _is_still_to_come(said, goal, turn):
        return Ruling(met=False, reason=_said(turn, "The agent only offered it:"), stage=Stage.VALUES)
    decision = reaches(reader, said, goal, turn)
    reason = _said(turn) if decision.holds else _said(turn, "This does not show that the goal was reached:")
    return Ruling(met=decision.holds, reason=reason, stage=decision.stage)


def _said(turn: Turn, lead: str = "The agent said") -> str:
    return f"{lead} {quoted(visible(turn.reply), 160)}" if turn.reply else "The agent gave no reply."
