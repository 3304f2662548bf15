"""Finds the header of a team's own table, and guesses what its columns hold."""

import hashlib
import re

from openpyxl.utils import get_column_letter

from evalconsole.engine.common.wording import shorten
from evalconsole.formats.parsing.tables.delimited import Row
from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.tables.mapping import ColumnMapping, TableSample

_SAMPLE_ROWS = 8
_COLUMNS = 500  # offered for mapping, at most
_HEADING_LENGTH = 60

# Whole headings, without case, spaces and punctuation. The best guess for each role comes first.
_GUESSES = {
    "name": (
        r"(test)?(case)?(name|title)|testcase|displayname|(scenario|conversation|dialog(ue)?)(name|title)?|testfall",
        r"test|case|(test|testcase|case|tc|conversation|scenario|session)?(id|no|nr|number)|nom|nombre|titel",
    ),
    "user_text": (
        r"(user|customer|caller|human|guest)(text|input|says?|message|utterance|query|question|prompt|turn)",
        r"(test|sample)?(question|utterance|query|prompt|input|phrase)s?(text)?|frage|eingabe|pregunta|domanda|vraag",
        r"user|customer|caller|human|message|text|q|kunde|usuario|utilisateur",
    ),
    "expected_reply": (
        r"(expected|ideal|reference|golden|correct)(agent|bot|assistant)?(reply|response|answer|output|text|message)s?",
        r"expected(result)?|groundtruth|reference|modelanswer|"
        r"(erwartete)?antwort|respuesta(esperada)?|r[ée]ponse(attendue)?",
        r"(agent|bot|assistant)?(reply|response|answer|output|says)|agent|bot|assistant|a",
    ),
    "tool": (r"(expected)?(tool|function|api)s?(name|calls?|called)?", r"(expected)?action"),
    "arguments": (r"(expected)?(tool|function)?(call)?(arg(ument)?s|param(eter)?s|parameter|argumente)(json)?",),
    "tags": (r"tags?|labels?", r"categor(y|ies)|kategorie|categor[ií]a|groups?|suite|topic|feature|area"),
}
_ANY_GUESS = re.compile("|".join(pattern for patterns in _GUESSES.values() for pattern in patterns))


def is_likely_heading(cell: str) -> bool:
    return len(cell) <= _HEADING_LENGTH and _ANY_GUESS.fullmatch(plain(cell)) is not None


def header_position(rows: list[Row]) -> int:
    """Titles and notes above a table are narrower than it."""
    widths = [sum(map(bool, row.cells)) for row in rows]
    wide = next(position for position, width in enumerate(widths) if width > max(widths) / 2 or not max(widths))
    hits = [sum(map(is_likely_heading, row.cells)) for row in rows[: wide + 4]]
    return hits.index(max(hits)) if max(hits) >= 2 else wide


def headings_of(header: Row, below: list[Row]) -> dict[int, str]:
    """A distinct heading for each column that has a heading or any content."""
    filled = {position for row in (header, *below) for position, cell in enumerate(row.cells[:_COLUMNS]) if cell}
    headings: dict[int, str] = {}
    for position in sorted(filled):
        written, letter = "".join(header.cells[position : position + 1]), get_column_letter(position + 1)
        heading = shorten(written, _HEADING_LENGTH) or f"Column {letter}"
        is_taken = heading_key(heading) in map(heading_key, headings.values())
        headings[position] = f"{heading} ({letter})" if is_taken else heading
    return headings


def heading_key(heading: str) -> str:
    return plain(heading) or heading.strip()


def sample_of(header: Row, below: list[Row], file: str, sheet: str) -> TableSample:
    headings = headings_of(header, below)
    keys = sorted(heading_key(cell) for cell in header.cells if cell)
    return TableSample(
        file=file,
        sheet=sheet,
        headings=list(headings.values()),
        rows=[[shorten("".join(row.cells[at : at + 1]), 200) for at in headings] for row in below[:_SAMPLE_ROWS]],
        guess=_guess(list(headings.values())),
        fingerprint=hashlib.sha256("\n".join(keys).encode(errors="replace")).hexdigest()[:32],
    )


def _guess(headings: list[str]) -> ColumnMapping:
    guessed = {}
    for role, patterns in _GUESSES.items():
        matches = (heading for pattern in patterns for heading in headings if re.fullmatch(pattern, plain(heading)))
        guessed[role] = next(matches, None)
    return ColumnMapping.model_validate(guessed)
