"""An import in one step and with no preview, as the command line and the API do it."""

from collections.abc import Callable, Sequence
from functools import partial

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.expectations import shared_expectations
from apps.cases.models import IMPORTED
from apps.exchange.files import (
    File,
    NotedMappings,
    Progress,
    mappings_remember,
    read_files,
    refusal,
    remembered_mappings,
    title_of,
)
from apps.exchange.importing import ImportResult, cases_import, read_placeholders
from apps.exchange.models import Mappings, OnConflict
from apps.exchange.table_choices import TableChoices
from evalconsole.formats.problems import Problem, Reading


def files_import(
    *,
    agent: Agent,
    files: Sequence[File],
    choices: TableChoices,
    on_conflict: OnConflict,
    only_valid: bool,
    user: User,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> ImportResult:
    """`choices` are for tables in no known layout."""
    reading, mappings = files_read(
        agent, user, files, choices, lambda done, of: progress("Reading", 100 * done // of, 100)
    )
    if reading.errors and not (only_valid and (reading.cases or reading.runs)):
        raise refusal(reading.errors, way_out(reading, choices, mappings))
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
    unread = {table.fingerprint for table in reading.tables}
    mappings_remember(agent=agent, mappings={key: mapping for key, mapping in mappings.items() if key not in unread})
    return outcome


def files_read(
    agent: Agent, user: User, files: Sequence[File], choices: TableChoices, progress: Progress | None = None
) -> tuple[Reading, Mappings]:
    """Also returns the mappings that it read by. Those that `choices` give go before remembered ones."""
    reading, mappings = _read(agent, user, files, choices, progress)
    read_placeholders(agent, reading)
    return reading, mappings


def _read(
    agent: Agent, user: User, files: Sequence[File], choices: TableChoices, progress: Progress | None
) -> tuple[Reading, Mappings]:
    mappings, expectations = remembered_mappings(agent, user), shared_expectations(agent)
    if choices.columns or choices.no_header:
        reading = read_files(files, {}, progress, expectations)
        if not reading.tables:
            flag = "--column" if choices.columns else "--no-header"
            reading.warnings.append(Problem(f"No table needs its columns chosen, so {flag} was not used."))
            return reading, {}
        mappings = {key: one for key, one in mappings.items() if one.no_header or not choices.no_header}
        mappings |= choices.mappings(reading.tables, mappings)
    noted = NotedMappings({key: mapping.model_copy(update=choices.answers) for key, mapping in mappings.items()})
    return read_files(files, noted, progress, expectations), noted.used


def way_out(reading: Reading, choices: TableChoices, mappings: Mappings) -> str:
    if reading.tables:
        return choices.way_out(reading.tables, mappings)
    return "Mend the files, or import the rest with --only-valid." if reading.cases or reading.runs else ""
