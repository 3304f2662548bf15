"""promptfoo's CSV of tests: a column for each variable, and assertions under `__expected`."""

import re

from evalconsole.engine.common.wording import quoted
from evalconsole.formats.conversion.draft import Draft
from evalconsole.formats.conversion.sheet import Sheet
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.promptfoo.assertions import Assertion, assertion_in
from evalconsole.formats.promptfoo.turns import Test, user_variable
from evalconsole.formats.registry import reads_sheet
from evalconsole.formats.tables.sample import heading_key

_EXPECTED = "__expected"
_CONVERSATION = "__metadata:conversationId"
_TAGS = re.compile(r"__metadata:(tags|category)(\[\])?")
_READ_OR_IDLE = re.compile(r"__(expected.*|description|prefix|suffix|metric|metadata:.*|config:.*)", re.IGNORECASE)


def _is_header(cells: list[str]) -> bool:
    return any(cell.lower().startswith(_EXPECTED) for cell in cells)


def _user_column(sheet: Sheet) -> str | None:
    """`None` also if it is not plain which that is; the table then asks for its columns."""
    if not (header := sheet.header(_is_header)):
        return None
    variables = [cell for cell in header.cells if cell and not cell.startswith("__")]
    chosen = heading_key(mapping.user_text or "") if (mapping := sheet.mapping) else ""
    return next((one for one in variables if heading_key(one) == chosen), None) or user_variable(variables)


@reads_sheet(lambda sheet: _user_column(sheet) is not None)
def _read(sheet: Sheet, gathering: Gathering) -> None:
    header, column = sheet.header(_is_header), _user_column(sheet)
    assert header
    conversations: dict[str, Draft] = {}
    for record in sheet.table(header):
        if record.damaged:
            continue
        cells, conversation = record.values, record.values.get(_CONVERSATION, "")
        name = conversation or cells.get("__description", "")
        draft = conversations.get(conversation) or Draft(name, sheet.report.file, sheet.place(record.row))
        _test(cells, column, draft).add_to(draft, is_one_of_several=bool(conversation))
        if conversation:
            conversations[conversation] = draft
        else:
            draft.finish(gathering)
    for draft in conversations.values():
        draft.finish(gathering)


def _test(cells: dict[str, str], column: str | None, draft: Draft) -> Test:
    test = Test({}, user_variable=column, prefix=cells.get("__prefix", ""), suffix=cells.get("__suffix", ""))
    for heading, cell in cells.items():
        if heading.lower().startswith(_EXPECTED):
            test.assertions.append(assertion_in(cell) or Assertion("equals", cell))
        elif not heading.startswith("__"):
            test.variables[heading] = cell
        elif tags := _TAGS.fullmatch(heading):
            draft.tags += cell.split(",") if tags[2] else [cell]
        elif not _READ_OR_IDLE.fullmatch(heading):
            draft.leave_out(f"the column {quoted(heading)}")
    return test
