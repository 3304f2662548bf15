"""An import in one step and with no preview, as the command line and the API do it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.expectations import shared_expectations
from apps.cases.models import IMPORTED
from apps.exchange.files import File, Progress, mappings_remember, read_files, refusal, remembered_mappings, title_of
from apps.exchange.importing import ImportResult, cases_import
from apps.exchange.models import Mappings, OnConflict
from evalconsole.formats.problems import Problem, Reading
from evalconsole.formats.tables.mapping import ColumnMapping
from evalconsole.formats.tables.sample import heading_key


def files_import(
    *,
    agent: Agent,
    files: Sequence[File],
    columns: Mapping[str, str],
    on_conflict: OnConflict,
    only_valid: bool,
    user: User,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> ImportResult:
    """`columns` gives a heading for each role, for tables in no known layout."""
    reading, mappings = files_read(agent, files, columns, lambda done, of: progress("Reading", 100 * done // of, 100))
    if reading.errors and not (only_valid and (reading.cases or reading.runs)):
        raise refusal(reading.errors, _way_out(reading))
    outcome = cases_import(
        agent=agent,
        reading=reading,
        on_conflict=on_conflict,
        declare_missing=True,
        only_valid=only_valid,
        user=user,
        origin=f"{IMPORTED}{title_of([name for name, _ in files])}",
        progress=partial(progress, "Storing"),
    )
    mappings_remember(mappings=mappings)
    return outcome


def files_read(
    agent: Agent, files: Sequence[File], columns: Mapping[str, str], progress: Progress | None = None
) -> tuple[Reading, Mappings]:
    """Also returns the mappings that `columns` gave, which go before remembered ones for the tables they fit."""
    remembered, expectations = remembered_mappings(), shared_expectations(agent)
    reading = read_files(files, {} if columns else remembered, progress, expectations)
    if not columns:
        return reading, {}
    if not reading.tables:
        reading.warnings.append(Problem("No table needs its columns chosen, so --column was not used."))
        return reading, {}
    needed = set(map(heading_key, columns.values()))
    fitting = [table for table in reading.tables if needed <= set(map(heading_key, table.headings))]
    given = {table.fingerprint: ColumnMapping.model_validate(columns) for table in fitting or reading.tables}
    reading = read_files(files, remembered | given, progress, expectations)
    return reading, given if fitting else {}


def _way_out(reading: Reading) -> str:
    if reading.tables:
        table = reading.tables[0]
        guess = table.guess.model_dump(exclude={"skip"}, exclude_none=True)
        options = {**guess, "user_text": guess.get("user_text", table.headings[0])}.items()
        return "Name the columns, for example: " + " ".join(f'--column "{role}={name}"' for role, name in options)
    return "Mend the files, or import the rest with --only-valid." if reading.cases or reading.runs else ""
