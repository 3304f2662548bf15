"""The rows of a golden CSV to goldens."""

import re
from dataclasses import dataclass, field

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import Case, Expectation, Golden, GoldenTurn
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.formats.cx_studio.golden_csv.layout import CASE_COLUMNS, LAYOUT, STEP_COLUMNS
from evalconsole.formats.cx_studio.golden_csv.steps import Step, read_action, read_step
from evalconsole.formats.gathering import Found, Gathering
from evalconsole.formats.golden_rules import CHECKS_NOTHING, TOO_MANY_CASES, checks_nothing, join_responses
from evalconsole.formats.parsing.tables.table import Record, Table
from evalconsole.formats.problems import LimitError, Problem, ProblemLog, Reading, in_order
from evalconsole.formats.registry import reads_table
from evalconsole.formats.tables.cells import Cells

_INDEX = re.compile(r"([0-9]{1,9})(?:[.,]0*)?")
_OF_A_STEP = frozenset(("turn_index", "action_type", *STEP_COLUMNS))


@reads_table(LAYOUT)
def gather_goldens(table: Table, report: ProblemLog, gathering: Gathering) -> None:
    for case in read_goldens(table, report).cases:
        gathering.add(Found(case, report.file))


def read_goldens(table: Table, report: ProblemLog) -> Reading:
    header_is_sound = not report.errors
    cases: list[Case] = []
    first_lines: dict[tuple[str, str], int] = {}
    for count, records in enumerate(table.by_case(_starts_case), start=1):
        if count > limits.CASES_PER_IMPORT:
            raise LimitError(Problem(TOO_MANY_CASES, report.file))
        if golden := _CaseReader(records, report, first_lines).read():
            cases.append(golden)
    if not cases and not report.errors:
        report.error("The file has a header but no test cases. Add rows below it.", table.header.line)
    return Reading(cases if header_is_sound else [], in_order(report.errors), report.warnings)


def _starts_case(record: Record, opening: Record) -> bool:
    name = record.values.get("display_name")
    name_is_lost = record.row.unclosed and len(record.row.cells) == record.table.positions["display_name"]
    filled_down = name == opening.values.get("display_name") and "action_type" in record.values
    return name_is_lost or bool(name and not filled_down)


@dataclass
class _Turn:
    index: int
    line: int
    variables: JsonObject = field(default_factory=dict)
    inputs: list[UserInput] = field(default_factory=list)
    expectations: list[Expectation] = field(default_factory=list)

    def add(self, step: Step, cells: Cells) -> None:
        if isinstance(step, dict):
            if any(name in self.variables and self.variables[name] != value for name, value in step.items()):
                cells.warn("updated_variables_json", "This turn sets a variable twice. Only the later value is kept.")
            self.variables |= step
        elif isinstance(step, UserInput):
            if self.expectations and self.inputs and step.tool_result is None:
                cells.warn("turn_index", "This input follows an expectation but has its turn_index: they are one turn.")
            self.inputs.append(step)
        else:
            self.expectations.append(step)


class _CaseReader:
    def __init__(self, records: list[Record], report: ProblemLog, first_lines: dict[tuple[str, str], int]) -> None:
        self._records, self._report, self._first_lines = records, report, first_lines
        self._opening = Cells(records[0], report)
        self._turns: list[_Turn] = []
        self._rows_are_sound = True
        self._turns_are_known = True  # once a row cannot be placed, complaints about the turns would be guesses

    def read(self) -> Golden | None:
        errors_before, opening = len(self._report.errors), self._opening
        name, external_id = self._unique("display_name", "name"), self._unique("evaluation_id", "id")
        tags = self._tags()
        self._check_naming()
        for record in self._records:
            if record.damaged:
                self._turns_are_known = False
            else:
                self._read_row(Cells(record, self._report))
        if self._turns_are_known:
            self._check_turns()
        if len(self._report.errors) > errors_before or not (self._rows_are_sound and self._turns_are_known):
            return None
        variables, self._turns[0].variables = self._turns[0].variables, {}
        turns = [
            GoldenTurn(variables=turn.variables, inputs=turn.inputs, expectations=join_responses(turn.expectations))
            for turn in self._turns
            if turn.inputs or turn.variables
        ]
        notes = opening.values.get("description", "")
        golden = Golden(name=name, notes=notes, tags=tags, external_id=external_id, variables=variables, turns=turns)
        if checks_nothing(golden):
            opening.warn("display_name", CHECKS_NOTHING)
        return golden

    def _unique(self, column: str, what: str) -> str:
        if not (value := self._opening.word(column)) or self._opening.record.damaged:
            return ""
        if line := self._first_lines.get((column, value)):
            message = f"The test case in row {line} already has the {what} {quoted(value)}. Change one of them."
            self._opening.error(column, message)
        self._first_lines.setdefault((column, value), self._opening.record.row.line)
        return self._opening.name(column)

    def _tags(self) -> list[str]:
        tags = (
            self._opening.name(column, tag.strip())
            for column in ("tags", "evaluation_groups")
            for tag in self._opening.word(column).split(";")
            if tag.strip()
        )
        return list(dict.fromkeys(tags))

    def _check_naming(self) -> None:
        if "display_name" not in self._opening.values and not self._opening.record.damaged:
            self._opening.error("display_name", "This row belongs to no test case. Start one with a name above it.")
        elif repeat := next((record for record in self._records[1:] if "display_name" in record.values), None):
            message = (
                f"The name {quoted(self._opening.word('display_name'))} is repeated. Write it only on the test "
                "case's first row, and give each test case a name of its own."
            )
            Cells(repeat, self._report).error("display_name", message)
            self._turns_are_known = False

    def _read_row(self, cells: Cells) -> None:
        is_opening = cells.record is self._opening.record
        for column in () if is_opening else CASE_COLUMNS:
            if column in cells.values:
                cells.warn(column, "This column only counts on a test case's first row, so the cell is left out.")
        if _OF_A_STEP.isdisjoint(cells.values):
            return
        if is_opening and "display_name" in cells.values and "action_type" not in cells.values:
            for column in sorted(_OF_A_STEP.intersection(cells.values)):
                cells.warn(column, "This row names a test case and has no action type, so the cell is left out.")
            return
        turn, action = self._turn_of(cells), read_action(cells)
        step = read_step(action, cells) if action else None
        self._rows_are_sound &= cells.sound
        if turn is None or step is None:
            self._turns_are_known = False
        else:
            turn.add(step, cells)

    def _turn_of(self, cells: Cells) -> _Turn | None:
        written = cells.word("turn_index")
        if not (number := _INDEX.fullmatch(written)) or (index := int(number[1])) < 1:
            cause = f"{quoted(written)} is not a turn number." if written else "This step has no turn number."
            cells.error("turn_index", f"{cause} Use a whole number, starting at 1 in each test case.")
            return None
        last = self._turns[-1].index if self._turns else 0
        if index < last and self._turns_are_known:
            way_out = "Put the turns in order, or start a new test case with a display_name."
            cells.error("turn_index", f"The turn_index goes down from {last} to {index}. {way_out}")
            self._turns_are_known = False
        if index != last:
            self._turns.append(_Turn(index, cells.record.row.line))
        return self._turns[-1]

    def _check_turns(self) -> None:
        name = quoted(self._opening.word("display_name"))
        if not self._turns:
            self._opening.error("display_name", f"The test case {name} has no steps. Add rows below it, or remove it.")
        elif not any(turn.inputs or turn.expectations for turn in self._turns):
            self._opening.error("display_name", f"The test case {name} sends nothing. Add an INPUT_TEXT row.")
        for turn in self._turns:
            if turn.expectations and not turn.inputs:
                message = f"Turn {turn.index} has expectations but nothing to send. Add an INPUT_TEXT row to it."
                self._report.error(message, turn.line, "turn_index")
        if len(self._turns) > limits.TURNS_PER_CASE:
            message = f"The test case {name} has {len(self._turns)} turns; the limit is {limits.TURNS_PER_CASE}."
            self._report.error(f"{message} Split it.", self._turns[limits.TURNS_PER_CASE].line, "turn_index")
