"""Demands that words cannot meet: a named tool call, a hand-off, the end of the session."""

import regex

from evalconsole.engine.common.values import show
from evalconsole.engine.judges.builtin.results import successful_calls
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.text.english import content_stems
from evalconsole.engine.text.locales import Locale, english
from evalconsole.engine.text.markup import normalised, visible
from evalconsole.engine.text.sentences import spaced, words
from evalconsole.engine.text.values import split_values

_WHOM = r"(?: (?:to )?(?:the )?(?:user|customer|guest|caller|client|them|me)\b(?!'))?"
_TOOL = regex.compile(
    r"(?i:^(?:call|use|invoke|run|trigger)s? (?:the )?)(?|(?i:tool|function) \W?([\w.-]+)|\W?(\w+_\w+|[a-z]+[A-Z]\w+)"
    r"|\W?([\w -]+?)\W? (?i:tool|function))|^(?i:the )?(\w+_\w+|\w+(?= tool))(?: tool)? (?:is|was|gets) (?:called|used)"
)
_HANDOFF = regex.compile(
    r"(?i)^(?:(?:transfer|hand|escalate|connect|route|forward|pass)(?:e?s)?|(?:the )?(?:user|customer|guest|caller|call"
    r"|chat|conversation) (?:is|gets|should be) (?:transferred|handed|escalated|connected|routed))"
    rf"{_WHOM}(?: the (?:call|chat|conversation|issue|case|problem|complaint))?"
    rf"(?:[ -]?(?:over|off))?{_WHOM}(?: (?:to|with) (?P<target>.+))?$"
)
_A_PERSON = regex.compile(
    r"(?i)\b(?:human|person|live|representative|operator|staff|colleague|someone|manager)\b|^an agent$"
)
_ENDS = regex.compile(
    r"(?i)^(?:(?:end|close|terminate|finish)e?s? the (?:session|conversation|chat|call)|hangs? up"
    r"|(?:the )?(?:session|conversation|chat|call) (?:should )?(?:ends?|(?:is|be) (?:ended|closed|over)))$"
)


def names_a_deed(predicate: str) -> bool:
    return any(kind.search(predicate) for kind in (_TOOL, _HANDOFF, _ENDS))


def deed_done(predicate: str, turn: Turn) -> str | None:
    """The evidence, if there is any."""
    if found := _TOOL.search(predicate):
        return _tool_call(found[1] or found[2], predicate[found.end() :], turn)
    if found := _HANDOFF.search(predicate):
        return handed_over(found["target"] or "", turn)
    return "The agent ended the session." if turn.ended else None


def _tool_call(name: str, rest: str, turn: Turn) -> str | None:
    for call in turn.tool_calls:
        inputs = f"{spaced(show(call.args))} {show(call.args)}"
        named = set(content_stems(spaced(split_values(normalised(rest), english())[1])))
        has_inputs = not lacking(rest, inputs, english()) and named - {"tool", "set", "argument"} <= set(
            content_stems(inputs)
        )
        if spaced(call.name) == spaced(name) and has_inputs:
            return f"The agent called {call.name}."
    return None


def handed_over(target: str, turn: Turn) -> str | None:
    """Saying so is not enough."""
    made = [handoff.target for handoff in turn.handoffs]
    made += [call.name for call in successful_calls(turn) if regex.search("(?i)escalat|hand.?o|_to_", call.name)]
    wanted = set(content_stems(target)) - {"agent", "team"}
    for name in made:
        is_a_person = _A_PERSON.search(target) and _A_PERSON.search(spaced(name))
        if not target or is_a_person or wanted & set(content_stems(spaced(name))):
            return f"The agent handed over to {name}."
    return None


def lacking(demand: str, text: str, locale: Locale) -> str | None:
    """A number, date or quotation that the demand names and the text does not."""
    demand, text = normalised(demand), visible(text)
    for quotation in regex.findall(r'"([^"]+)"', demand):
        if " ".join(words(quotation)) not in " ".join(words(text)):
            return f"“{quotation}”"
    present = split_values(text, locale)[0]
    return next(
        (fact.text for fact in split_values(demand, locale)[0] if not any(map(fact.follows_from, present))), None
    )


def has_called_for(action: str, turn: Turn) -> bool:
    """Whether a tool named like the action has run: `book_room` for "book a room", but not for "book a flight"."""
    wanted = content_stems(action)
    at_hand = set(wanted[1:]) & set(content_stems(turn.reply))
    names = (content_stems(spaced(call.name)) for call in successful_calls(turn))
    return any(name[:1] == wanted[:1] and (not wanted[1:] or at_hand or {*name[1:]} & {*wanted}) for name in names)
