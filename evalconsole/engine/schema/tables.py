"""A test case's data table, and what one result took from it."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Model, Name
from evalconsole.engine.common.wording import counted

FIRST_ROW = 2  # as a spreadsheet counts, under the headings

Cell = Annotated[str, BeforeValidator(lambda cell: str(cell) if type(cell) is int else cell)]


class DataTable(Model):
    columns: list[Name] = Field(min_length=1)
    rows: list[list[Cell]] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        if len(self.rows) > limits.CASES_PER_IMPORT:
            raise ValueError(f"the table has {len(self.rows):,} rows; the limit is {limits.CASES_PER_IMPORT:,}")
        if len(set(self.columns)) < len(self.columns):
            raise ValueError(f"the table has two columns named “{max(self.columns, key=self.columns.count)}”")
        for number, row in enumerate(self.rows, start=FIRST_ROW):
            if len(row) != len(self.columns):
                has, wanted = counted(len(row), "cell"), counted(len(self.columns), "heading")
                raise ValueError(f"row {number} of the table has {has}, under {wanted}")
        return self


class Filled(Model):
    """Marks a run's copy of a case, whose placeholders have been replaced."""

    case: Name  # the stored case's name
    row: str = Field(default="", max_length=40, pattern=r"^[^\x00]*$")  # the same from run to run
    values: dict[str, str] = {}  # by placeholder
    fingerprint: str = Field(
        max_length=32
    )  # of the stored case and the row, so that another date does not make it another test
