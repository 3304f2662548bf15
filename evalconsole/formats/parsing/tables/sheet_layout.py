"""A sheet's hidden rows and merged cells, which openpyxl drops when it reads a row at a time."""

import io
import re

from openpyxl.utils import range_boundaries
from openpyxl.xml.functions import iterparse

from evalconsole.formats.parsing.tables.delimited import Merge

_WORTH_PARSING = re.compile(rb"""mergeCell\b|hidden=["'](?:1|true)""")


class SheetLayout:
    def __init__(self, xml: bytes) -> None:
        self.hidden_rows: set[int] = set()
        self._wide: set[tuple[int, int]] = set()  # by row and position
        self._tall: dict[int, dict[int, int]] = {}  # the last row, by the first and the position
        self._open: dict[int, tuple[Merge, int]] = {}
        if _WORTH_PARSING.search(xml):
            self._parse(xml)

    def _parse(self, xml: bytes) -> None:
        line = 0
        for _, element in iterparse(io.BytesIO(xml)):
            if element.tag.endswith("}row"):
                line = int(float(element.get("r", line + 1)))
                if element.get("hidden") in {"1", "true"}:
                    self.hidden_rows.add(line)
                element.clear()
            elif element.tag.endswith("}mergeCell"):
                left, top, right, bottom = (edge or 1 for edge in range_boundaries(element.get("ref", "")))
                if right > left:
                    self._wide.add((top, left - 1))
                if bottom > top:
                    self._tall.setdefault(top, {})[left - 1] = bottom

    def is_wide(self, line: int, position: int) -> bool:
        return (line, position) in self._wide

    def merged_into(self, line: int, texts: list[str]) -> dict[int, Merge]:
        """The cells above that reach down into this row. Call it for every row, in order.

        It empties what lies beneath them in `texts`, which some programs keep though nobody sees it.
        """
        self._open = {position: tall for position, tall in self._open.items() if tall[1] >= line}
        merged = {position: merge for position, (merge, _) in self._open.items()}
        for position in merged.keys() & range(len(texts)):
            texts[position] = ""
        for position, bottom in self._tall.get(line, {}).items():
            if position < len(texts) and texts[position]:
                self._open[position] = Merge(line, texts[position]), bottom
        return merged
