"""Copilot Studio's test sets, of single responses or of conversations, to goldens."""

import re

from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import ExpectedMessage
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.formats.conversion.draft import Draft
from evalconsole.formats.conversion.sheet import Sheet
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.registry import reads_sheet
from evalconsole.formats.tables.cells import Cells
from evalconsole.formats.tables.replies import expected_replies, method_of

_ROLES = {
    "question": "question",
    "expectedresponse": "response",
    "response": "response",
    "testingmethod": "method",
    "testmethodtype": "method",
    "passingscore": "score",
    "conversationnumber": "conversation",
}
_TEMPLATE = ["question", "expectedResponse"]  # in any other spelling, these two are some team's own headings
_DEFAULT_METHODS = re.compile(r"#\s*test methods?:(.+)", re.IGNORECASE)
_QUALITY = "The agent's reply is relevant to what the user asked, and answers it completely."


def _is_header(cells: list[str]) -> bool:
    headings = list(filter(None, cells))
    roles = {_ROLES.get(plain(heading)) for heading in headings}
    has_its_marks = headings == _TEMPLATE or not roles.isdisjoint({"method", "conversation"})
    return has_its_marks and None not in roles and roles >= {"question", "response"}


@reads_sheet(lambda sheet: sheet.header(_is_header) is not None)
def _read(sheet: Sheet, gathering: Gathering) -> None:
    header = sheet.header(_is_header)
    assert header
    columns = dict.fromkeys(_ROLES.values(), "") | {_ROLES[plain(cell)]: cell for cell in header.cells if cell}
    stated = (_DEFAULT_METHODS.match(",".join(row.cells)) for row in sheet.start if row.line < header.line)
    default = next((found[1] for found in stated if found), "")
    drafts: dict[str | int, tuple[Draft, list[Cells]]] = {}
    for record in sheet.table(header):
        cells = Cells(record, sheet.report)
        key = cells.word(columns["conversation"]) or record.row.line
        draft, rows = drafts.setdefault(key, (Draft("", sheet.report.file, sheet.place(record.row)), []))
        rows.append(cells)
        if record.damaged:
            cells.sound = False
        elif not cells.word(columns["question"]):
            cells.error(columns["question"], "This row has no question. Fill in this cell, or remove the row.")
        else:
            draft.say(UserInput(text=cells.text(columns["question"])))
            for method in re.split("[,;]", cells.word(columns["method"]) or default.strip(", ")):
                _check(method.strip(), cells, columns, draft)
    for draft, rows in drafts.values():
        if all(cells.sound for cells in rows):
            draft.finish(gathering)


def _check(method: str, cells: Cells, columns: dict[str, str], draft: Draft) -> None:
    column, word = columns["response"], plain(method)
    response = cells.text(column)
    if word == "generalquality" or not (word or response):
        draft.judge(_QUALITY, of_this_turn=bool(columns["conversation"]))
        if response:  # which this method does not compare the reply with
            draft.expect(ExpectedMessage(text=response, context_only=True))
    elif not response:
        draft.leave_out(f"the method {quoted(method)}, which has no expected response")
    elif word == "anykeywordmatch":
        first, *others = expected_replies([response], "keywords", cells, column) or [ExpectedMessage(text=response)]
        draft.expect(first.model_copy(update={"alternatives": [one.text for one in others]}))
    elif known := method_of(method or "semantic"):
        draft.expect(*expected_replies([response], known, cells, column))
    elif word.startswith(("capabilit", "tooluse", "custom")):
        draft.leave_out(f"the method {quoted(method)}")
    else:
        way_out = "Use General quality, Compare meaning, Similarity, Exact match, Partial match or Keyword match."
        cells.error(columns["method"] or column, f"There is no method {quoted(method)}. {way_out}")
    if cells.word(columns["score"]):
        draft.leave_out("its passing score (the agent's threshold applies)")
