"""CSV for spreadsheets: text that one would run as a formula, or round as a number, gets an apostrophe in front."""

import codecs
import csv
import re
from collections.abc import Callable, Iterable
from typing import BinaryIO

# Leading apostrophes are part of the pattern, so that text which looks guarded already comes back as it was.
_AT_RISK = re.compile(r"'*(?:\s*[=+\-@]|[\t\r]|0\d+\Z|\d{12,}\Z)")
_FORMULA = re.compile(r"\s*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"\s*[+-][\d\s().,-]*")  # or a phone number; nothing in it can call a function


def guard(text: str) -> str:
    return f"'{text}" if _AT_RISK.match(text) else text


def guard_formula(text: str) -> str:
    """For a file that another program reads, which would take an apostrophe before `02134` for part of the text."""
    is_a_formula = _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text)
    return f"'{text}" if is_a_formula or unguard(text) != text else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _AT_RISK.match(cell) else cell


def write_rows(
    rows: Iterable[Iterable[str | float | None]], file: BinaryIO, guarded: Callable[[str], str] = guard
) -> None:
    """UTF-8 with a byte-order mark, without which Excel assumes a local encoding."""
    stream = codecs.getwriter("utf-8-sig")(file, "replace")
    plain, quoting = csv.writer(stream), csv.writer(stream, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = [guarded(cell) if cell and isinstance(cell, str) else cell for cell in row]
        has_outer_spaces = any(isinstance(cell, str) and cell != cell.strip() for cell in filter(None, cells))
        (quoting if has_outer_spaces else plain).writerow(cells)
