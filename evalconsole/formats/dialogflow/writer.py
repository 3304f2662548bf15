"""Goldens as a Dialogflow CX test-case CSV, with an account of what that format cannot hold."""

from collections.abc import Iterable
from typing import BinaryIO

from evalconsole.engine.common.values import show
from evalconsole.engine.schema.cases import (
    Case,
    Expectation,
    ExpectedFlow,
    ExpectedIntent,
    ExpectedMessage,
    ExpectedVariables,
    Golden,
    GoldenTurn,
)
from evalconsole.formats.dialogflow import layout as column
from evalconsole.formats.omissions import ONLY_GOLDENS, Omissions, changed_cells, lists_of, tables_and_options_of
from evalconsole.formats.parsing.tables.spreadsheet import guard_formula, write_rows
from evalconsole.formats.registry import writes

_Cells = dict[str, str]
_NO_COLUMN = {
    "message": "Replies that are empty, matched by pattern or only context",
    "tool_call": "Expected tool calls",
    "tool_response": "Tool responses",
    "handoff": "Expected hand-offs",
    "no_tool_calls": "“No tool calls” expectations",
}


@writes("test cases", "dialogflow-csv", "Dialogflow CX CSV", suffix="csv", only_goldens=True)
def write_dialogflow_csv(cases: Iterable[Case], file: BinaryIO, language: str = "en") -> list[str]:
    """Return a sentence for each kind of thing that was left out or changed. `language` is for cases without one."""
    omissions, rows = Omissions(), list[_Cells]()
    for case in cases:
        if isinstance(case, Golden):
            writer = _CaseWriter(case, language)
            rows += writer.rows()
            omissions.add([*writer.omissions, *tables_and_options_of(case)], case.name)
        else:
            omissions.add([ONLY_GOLDENS], case.name)
    # The heading of the notes is not certain, so it is only written when it is needed.
    has_notes = any(row.get(column.NOTE) for row in rows)
    columns = [each for each in column.LAYOUT.columns if has_notes or each != column.NOTE]
    write_rows([columns, *([row.get(each, "") for each in columns] for row in rows)], file, guard_formula)
    return omissions.sentences


class _CaseWriter:
    def __init__(self, golden: Golden, language: str) -> None:
        self._golden, self._language = golden, language
        self.omissions: dict[str, None] = {}

    def _note(self, omissions: dict[str, object]) -> None:
        self.omissions |= {loss: None for loss, present in omissions.items() if present}

    def rows(self) -> list[_Cells]:
        rows: list[_Cells] = []
        for position, turn in enumerate(self._golden.turns):
            variables = turn.variables if position else self._golden.variables | turn.variables
            rows += self._turn(turn.model_copy(update={"variables": variables}))
        if not any(column.TEXT in row for row in rows):
            self.omissions = {"Test cases with no text to send are left out whole": None}
            return []
        rows.insert(0, self._opening())
        self.omissions |= dict.fromkeys(changed_cells(rows))
        return rows

    def _opening(self) -> _Cells:
        golden = self._golden
        start = golden.start if golden.start and golden.start.type in {"flow", "playbook"} else None
        tags = ["_".join(tag.split()) for tag in golden.tags]
        thresholds = golden.overrides.model_dump(exclude_none=True)
        self._note(
            {
                f"Test cases without a language get “{self._language}”": not golden.language,
                "Spaces in tags become underscores": tags != golden.tags,
                "Ids are left out": golden.external_id,
                "Limits to some environments are left out": golden.environments,
                "Judged expectations are left out": golden.judged_expectations,
                "Conversation expectations are left out": golden.must_occur or golden.sequential,
                "Starting points other than a flow or playbook are left out": golden.start and not start,
                "A test case's own thresholds are left out": thresholds not in ({}, {"unexpected_calls_fail": False}),
            }
        )
        return {
            column.NAME: golden.name,
            column.LANGUAGE: golden.language or self._language,
            column.TAGS: " ".join(tags),
            column.NOTE: golden.notes,
            column.START: f"start_{start.type}:{start.name}" if start else "",
        }

    def _turn(self, turn: GoldenTurn) -> list[_Cells]:
        rows = [{column.TEXT: sent.text} for sent in turn.inputs if sent.text and sent.text.strip()]
        self._note(
            {
                "Inputs other than text are left out": len(rows) < len(turn.inputs),
                "Several inputs in one turn become a turn each": len(rows) > 1,
                "The expectations of turns with no text to send are left out": turn.expectations and not rows,
                "Metadata fields of turns are left out": turn.metadata.keys() - {column.AUDIO},
                "Recordings are left out": turn.recording,
            }
        )
        expectations = turn.expectations if rows else []
        rows = rows or [{}]
        if turn.variables:
            rows[0][column.INJECTED] = show(turn.variables)
        if column.AUDIO in turn.metadata:
            rows[0][column.AUDIO] = show(turn.metadata[column.AUDIO])
        last = rows[-1]
        for heading, cell in filter(None, map(self._expectation, expectations)):
            if heading not in last:
                last[heading] = cell
            elif heading == column.RECORDED_REPLY:
                self._note({"Several replies in one turn are joined": True})
                last[heading] += f"\n{cell}"
            else:
                self._note({"A turn's further expectations of one kind stand on rows without an input": True})
                rows.append({heading: cell})
        return list(filter(None, rows))

    def _expectation(self, expected: Expectation) -> tuple[str, str] | None:
        self._note({"Notes on expectations are left out": expected.note})
        if isinstance(expected, ExpectedMessage) and not expected.context_only:
            self.omissions |= dict.fromkeys(lists_of(expected))
            if not (expected.text.strip() or expected.acceptable):
                return None
        match expected:
            case ExpectedVariables(values=values) if values:
                is_now_checked = not (expected.context_only or expected.always_checked)
                self._note({"Expected variables become checks whatever the settings say": is_now_checked})
                return column.RECORDED_PARAMETERS if expected.context_only else column.PARAMETERS, show(values)
            case ExpectedMessage(text=text, match=how, context_only=False) if text.strip() and how != "pattern":
                self._note(
                    {
                        "Replies matched by equals are matched by contains": how == "equals",
                        "The names of replying agents are left out": expected.agent,
                    }
                )
                return column.RECORDED_REPLY if how == "semantic" else column.REPLY, text
            case ExpectedFlow(name=name, context_only=False):
                return column.FLOW, name
            case ExpectedIntent(name=name, context_only=False):
                return column.INTENT, name
        self._note({f"{_NO_COLUMN.get(expected.type, 'Expectations that check nothing')} are left out": True})
        return None
