"""Which columns of a team's own table mean what."""

from evalconsole.engine.common.base import Model


class ColumnMapping(Model):
    """Each role's column, by its heading as `TableSample.headings` has it."""

    name: str | None = None  # without one, every row is a test case, named after its user text
    user_text: str | None = None  # the only one that is required
    expected_reply: str | None = None
    tool: str | None = None
    arguments: str | None = None
    tags: str | None = None
    skip: bool = False  # the table holds no test cases, and is left out


class TableSample(Model):
    """The start of a table in no known layout."""

    file: str
    sheet: str  # empty unless the file is a workbook
    headings: list[str]  # distinct, and none is empty
    rows: list[list[str]]  # as wide as the headings; long cells are shortened
    guess: ColumnMapping
    fingerprint: str  # the same for the same headings, whatever their order, case and spacing
