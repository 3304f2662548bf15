"""Runs as one table, with a row for each check."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import BinaryIO

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.reports.records import ResultRecord
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome
from evalconsole.formats.cx_studio.runs.archive import Runs
from evalconsole.formats.parsing.tables.spreadsheet import write_rows
from evalconsole.formats.registry import writes
from evalconsole.formats.reports.facts import RESULT_FACTS, RUN_FACTS, result_facts, run_facts, total

Cell = str | float | None

_RESULT_COLUMNS = ("run", "case", "repeat", "status")
_CHECK_COLUMNS = ("turn", "user_input", "check", "outcome", "score", "expected", "actual", "reason", "judge", "counts")
_SPENDING_COLUMNS = ("input_tokens", "output_tokens", "cost")


@writes("runs", "csv", "CSV table, one row for each check")
def write_run_csv(runs: Runs, file: BinaryIO) -> None:
    write_rows(run_rows(runs), file)


def run_rows(runs: Runs) -> Iterator[list[Cell]]:
    yield [*_RESULT_COLUMNS, *_CHECK_COLUMNS, *RESULT_FACTS, *_SPENDING_COLUMNS, *RUN_FACTS]
    for run, results in runs:
        origin = run_facts(run).values()
        for result in results:
            identity: list[Cell] = [run.name, result.case.name, result.repeat, result.status or "pending"]
            facts, spent = result_facts(run, result).values(), total(result.spending)
            spending: list[Cell] = [spent.input_tokens, spent.output_tokens, spent.cost]
            for cells in list(_check_rows(result)) or [[None] * len(_CHECK_COLUMNS)]:
                yield [*identity, *cells, *facts, *spending, *origin]
                spending = [None] * len(_SPENDING_COLUMNS)  # once, so that the columns can be added up


def _check_rows(result: ResultRecord) -> Iterator[list[Cell]]:
    for position, (turn, checks) in enumerate(zip_longest(result.conversation.turns, result.verdict.turns)):
        sent = "\n".join(map(said, _inputs(result, position)))
        if (
            turn
            and not any(check.actual == turn.reply for check in checks or ())
            and not isinstance(result.case, Golden)
        ):
            # No check shows this reply, and without it the conversation could not be followed.
            yield [position + 1, sent, Kind.MESSAGE.label, Outcome.UNSCORED, None, None, turn.reply, None, None, "no"]
        for check in checks or ():
            yield [position + 1, sent, *_check_cells(check)]
    for check in result.verdict.overall:
        yield [None, None, *_check_cells(check)]


def _inputs(result: ResultRecord, position: int) -> list[UserInput]:
    """What was sent, or what would have been in a turn that was not reached."""
    for turns in (result.conversation.turns, result.case.turns if isinstance(result.case, Golden) else []):
        if position < len(turns):
            return turns[position].inputs
    return []


def said(sent: UserInput) -> str:
    if sent.text is not None:
        return sent.text
    if sent.image:
        return f"[image: {sent.image.mime_type}]"
    if sent.tool_result:
        return f"[result of {sent.tool_result.name}: {show(sent.tool_result.result)}]"
    return f"[event: {sent.event}]" if sent.event is not None else f"[keypad: {sent.dtmf}]"


def _check_cells(check: Check) -> list[Cell]:
    # A whole score has no decimal point, which a spreadsheet that expects a decimal comma would misread.
    score = None if check.score is None else int(check.score) if check.score.is_integer() else round(check.score, 4)
    reason = f"{check.party.label} error: {check.reason}" if check.party else check.reason
    shown = [_shown(check.expected), _shown(check.actual)]
    return [check.title, check.outcome, score, *shown, reason, check.judge, "yes" if check.counts else "no"]


def _shown(value: Json) -> str | None:
    return value if value is None or isinstance(value, str) else show(value)
