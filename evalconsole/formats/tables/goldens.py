"""The dialogues of a team's own table to goldens."""

import re

from evalconsole.engine.common import limits
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import Expectation, ExpectedIntent, ExpectedVariables, Golden, GoldenTurn
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.settings import Overrides
from evalconsole.formats.conversion.draft import Draft
from evalconsole.formats.gathering import Found, Gathering
from evalconsole.formats.golden_rules import CHECKS_NOTHING, checks_nothing
from evalconsole.formats.problems import Problem, ProblemLog
from evalconsole.formats.promptfoo.assertions import apply, prefixed
from evalconsole.formats.tables.calls import expected_calls, parameters_in
from evalconsole.formats.tables.cells import Cells, is_blank, structure_in
from evalconsole.formats.tables.entries import Entry
from evalconsole.formats.tables.grouping import Dialogue, Exchange
from evalconsole.formats.tables.mapping import Answers
from evalconsole.formats.tables.replies import answers_in, expected_replies, method_in

_MESSAGES_PER_TURN = 100


def gather_goldens(dialogues: list[Dialogue], answers: Answers, report: ProblemLog, gathering: Gathering) -> None:
    spoken = sum(bool(dialogue.exchanges) for dialogue in dialogues)
    gathering.make_room(spoken)
    # A table with no place for tools says nothing about them.
    names_tools = any(entry.cells.word(entry.columns.tool) for dialogue in dialogues for entry in dialogue.entries)
    for dialogue in dialogues:
        if golden := _golden(dialogue, answers):
            golden.overrides = Overrides(unexpected_calls_fail=None if names_tools else False)
            gathering.add(Found(golden, report.file, line=dialogue.entries[0].line, unit=report.unit))
    for dialogue in dialogues if report.errors else ():
        for entry in dialogue.entries:
            report.enter_case(entry.line, entry.name if entry.cells.record.damaged else dialogue.name)
    if not spoken and not report.errors:
        report.error("The table has no test cases: in no row does the user say anything.")


def _golden(dialogue: Dialogue, answers: Answers) -> Golden | None:
    opening = dialogue.entries[0]
    if any(entry.cells.record.damaged for entry in dialogue.entries):
        return None
    _check_shape(dialogue, answers)
    if not 0 < len(dialogue.exchanges) <= limits.TURNS_PER_CASE:
        return None
    name = opening.cells.name(opening.columns.name or opening.columns.said, dialogue.name)
    turns = [_turn(exchange) for exchange in dialogue.exchanges]
    tags = dict.fromkeys(tag for entry in dialogue.entries for tag in _tags(entry))
    if not all(entry.cells.sound for entry in dialogue.entries):
        return None
    golden = Golden(name=name, tags=list(tags), turns=turns)
    if checks_nothing(golden):
        opening.cells.warn(opening.columns.said, CHECKS_NOTHING)
    return golden


def _check_shape(dialogue: Dialogue, answers: Answers) -> None:
    cells, columns = dialogue.entries[0].cells, dialogue.entries[0].columns
    skips = answers.extra_answers == "skip"
    for entry in [*dialogue.extra, *dialogue.early] if skips else ():
        entry.cells.warn(entry.columns.said, "This answer has no question, so it is left out, as chosen.")
    for entry in () if skips else dialogue.early:
        if columns.speaker or (dialogue.entries[0].name and dialogue.exchanges and entry.replies):  # a greeting
            entry.cells.warn(columns.said, "The agent says this before the user has spoken, so it is left out.")
        else:
            message = "This row expects something before the user has said anything. Fill in this cell."
            entry.cells.error(entry.columns.said, message)
    for exchange in (one for one in dialogue.exchanges if len(one.said) + len(one.replies) > _MESSAGES_PER_TURN):
        message = f"This turn has more than {_MESSAGES_PER_TURN} messages. Choose the column that names each test case."
        exchange.said[0].cells.error(columns.said, message)
    for entry in dialogue.doubled:
        number = quoted(entry.cells.word(columns.turn))
        entry.cells.error(columns.turn, f"Another turn has the number {number} too. Renumber or rename one of them.")
    if not (dialogue.exchanges or dialogue.early):
        cells.warn(columns.said, "The user says nothing under this name, so it is left out.")
    elif (count := len(dialogue.exchanges)) > limits.TURNS_PER_CASE:
        way_out = "Split it, or choose the column that names each test case."
        cells.error(
            columns.said, f"This test case has {count:,} turns; the limit is {limits.TURNS_PER_CASE}. {way_out}"
        )


def _turn(exchange: Exchange) -> GoldenTurn:
    expectations = [expectation for entry in exchange.entries for expectation in _calls_and_intent(entry)]
    for reply in exchange.replies:
        first = reply[0]
        answers = [answer for entry in reply for column in entry.replies for answer in answers_in(entry.cells, column)]
        method = method_in(first.cells, first.columns.match, first.replies[0])
        if method == "semantic" and any(map(prefixed, answers)):
            expectations += _asserted(answers, first.cells, first.replies[0])
        else:
            expectations += expected_replies(answers, method, first.cells, first.replies[0])
    inputs = [UserInput(text=entry.cells.text(entry.columns.said)) for entry in exchange.said]
    return GoldenTurn(inputs=inputs, expectations=expectations)


def _asserted(answers: list[str], cells: Cells, column: str) -> list[Expectation]:
    """A cell in promptfoo's syntax, such as `not-contains: waived`. As prose, that would pass the wrong reply."""
    draft = Draft("", "", Problem)
    turn = draft.say(UserInput(text=""))
    if len(answers) == 1 and (assertion := prefixed(answers[0])):
        apply(assertion, draft)
    if turn.expectations:
        cells.warn(column, "This cell starts with the name of a check, so it is read as promptfoo reads it.")
    else:
        way_out = "Write a reply instead, or name the column __expected to have the table read as promptfoo's."
        cells.error(column, f"This cell holds an assertion that cannot be checked in a table of your own. {way_out}")
    return turn.expectations


def _calls_and_intent(entry: Entry) -> list[Expectation]:
    cells, columns = entry.cells, entry.columns
    if is_blank(cells.word(columns.intent)):
        return (
            expected_calls(cells, columns.tool or columns.intent, columns.arguments)
            if columns.tool or columns.arguments
            else []
        )
    intent = ExpectedIntent(name=cells.name(columns.intent))
    if not is_blank(cells.word(columns.tool)):
        return [intent, *expected_calls(cells, columns.tool, columns.arguments)]
    values = parameters_in(cells, columns.arguments)
    return [intent, ExpectedVariables(values=values)] if values else [intent]


def _tags(entry: Entry) -> list[str]:
    text = entry.cells.word(entry.columns.tags)
    tags = structure_in(text)
    parts = map(str, tags) if isinstance(tags, list) else re.split(r"[;,\n]", text)
    return [entry.cells.name(entry.columns.tags, part.strip()) for part in parts if not is_blank(part.strip())]
