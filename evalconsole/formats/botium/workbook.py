"""Botium's workbook. A sheet's name says whether it holds convos, partial convos or utterances."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from openpyxl.utils import get_column_letter

from evalconsole.formats.botium.project import Convo, Project
from evalconsole.formats.botium.steps import Step, has_marks
from evalconsole.formats.conversion.sheet import Sheet
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.registry import reads_sheet

_LIST_NAME = re.compile(r"[A-Z][A-Z\d_.-]+|UTT[\w.-]+")
_AS_BOTIUM = (
    "This sheet is read as Botium's convos, so a reply must contain the expected words. "
    "If it is a table of your own, rename it and choose its columns."
)


def _columns(sheet: Sheet) -> range:
    """That of the names, if there is one, and then the user's and the bot's."""
    header = sheet.start[0]
    first = next((at for at, cell in enumerate(header.cells) if cell), 0)
    has_names = header.cell(first + 2) and plain(header.cell(first)) not in {"user", "me"}
    return range(first, first + (3 if has_names else 2))


def _holds_convos(sheet: Sheet) -> bool:
    """Teams call their own sheets “Dialogs” too, so there a cell must be in Botium's syntax."""
    if not re.search("convo|partial|dialog", name := sheet.name.lower()) or len(sheet.start) < 2:
        return False
    (*_, me, bot), header, below = _columns(sheet), sheet.start[0], sheet.start[1:]
    take_turns = all(not (row.cell(me) and row.cell(bot)) for row in below)
    named = [plain(header.cell(me)) in {"user", "me"}, plain(header.cell(bot)) == "bot"]
    steps = (step for row in below for step in _steps(row, me, bot))
    is_laid_out_so = all(named) or (any(named) and take_turns and any(row.cell(bot) for row in below))
    return is_laid_out_so and ("convo" in name or any(map(has_marks, steps)))


@reads_sheet(_holds_convos)
def _read_convos(sheet: Sheet, gathering: Gathering) -> None:
    columns, (header, *below) = _columns(sheet), sheet.rows
    *names, me, bot = columns
    is_partial = re.search("partial|pconvo", sheet.name.lower()) is not None
    if not is_partial:
        sheet.report.warn(_AS_BOTIUM, header.line)
    # Botium reads either a convo from each row, or one from each block of rows in which the two take turns.
    convos: list[list[Row]] = []
    for above, row in pairwise([Row(0, []), *below]):
        goes_on = above.block == row.block and (above.cell(me) or above.cell(bot))
        if goes_on and bool(row.cell(me)) != bool(row.cell(bot)):
            convos[-1].append(row)
        elif row.cell(me) or row.cell(bot):
            convos.append([row])
    digits = max(3, len(str(convos[-1][0].line))) if convos else 0
    for opening, *others in convos:
        if others and opening.cell(me) and opening.cell(bot):
            way_out = "Give every row both a question and an answer, or each only one of them."
            sheet.report.error(f"This row cannot go on with the one above it. {way_out}", others[0].line)
            continue
        place = f"{sheet.name}-{get_column_letter(columns[0] + 1)}{opening.line:0{digits}}"  # as Botium names it
        name = (opening.cell(names[0]) if names else "") or (place if is_partial or others else "")
        steps = [step for row in (opening, *others) for step in _steps(row, me, bot)]
        gathering.project(Project).add(Convo(name, sheet.report.file, sheet.place(opening), steps), is_partial)


def _steps(row: Row, me: int, bot: int) -> Iterator[Step]:
    for sender, cell in (("me", row.cell(me)), ("bot", row.cell(bot))):
        if cell:
            yield Step(sender, [line.strip() for line in cell.split("\n") if line.strip()])


def _holds_utterances(sheet: Sheet) -> bool:
    """A team's own sheet of utterances has a filled cell in every row, and no codes there."""
    if "utter" not in sheet.name.lower() or len(sheet.start) < 2 or sum(map(bool, sheet.start[0].cells)) != 2:
        return False
    first, (header, *below) = _columns(sheet)[0], sheet.start
    codes = [row.cell(first) for row in below if row.cell(first)]
    are_codes = 0 < len(codes) < len(below) and all(map(_LIST_NAME.fullmatch, codes))
    return plain(header.cell(first)) == "refcode" or (are_codes and "intent" not in plain(header.cell(first)))


@reads_sheet(_holds_utterances)
def _read_utterances(sheet: Sheet, gathering: Gathering) -> None:
    first, name = _columns(sheet)[0], ""
    for row in islice(sheet.rows, 1, None):
        name = row.cell(first) or name
        gathering.project(Project).add_utterances(name, [row.cell(first + 1)] if name else [])
