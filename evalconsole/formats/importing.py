"""Any uploaded file to test cases. The format is told by content."""

import io
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import JudgedExpectation
from evalconsole.engine.schema.personas import Persona
from evalconsole.formats.cx_studio.app.layout import app_files, describes_app, display_names, personas_of
from evalconsole.formats.cx_studio.runs.archive import FoundRuns, check_run_sizes
from evalconsole.formats.detection.files import FileReader
from evalconsole.formats.gathering import Gathering, Meter, Progress
from evalconsole.formats.parsing.archive import Archive, Member, is_zip, own_exports, size_limit
from evalconsole.formats.parsing.nodes import Findings
from evalconsole.formats.parsing.text import check_upload_size
from evalconsole.formats.problems import LimitError, Problem, Reading, UnreadableError
from evalconsole.formats.registry import registry
from evalconsole.formats.tables.mapping import ColumnMapping

_ACCEPTED = (
    "Test cases are read from a golden CSV, a Dialogflow CX CSV or a table of your own (also as .xlsx), "
    "simulation YAML, the test files of the tools that the import page lists, or a ZIP of any of these."
)


def read_cases(
    data: bytes,
    filename: str,
    mappings: Mapping[str, ColumnMapping] = {},
    progress: Progress | None = None,
    *,
    expectations: Sequence[JudgedExpectation] = (),
) -> Reading:
    """Never raises for bad input: whatever is wrong is among the reading's errors.

    `mappings` are by `TableSample.fingerprint`. `progress` gets the work done and all of it, up to 200 times.
    `expectations` are the receiving agent's, which files may refer to by name or by prompt.
    """
    gathering = Gathering(filename, Meter(progress), mappings, expectations)
    try:
        check_upload_size(data, filename, size_limit(io.BytesIO(data)))
        _read(data, gathering)
    except UnreadableError as error:
        return Reading(errors=error.problems)
    reading = gathering.finish()
    if not (reading.cases or reading.runs or reading.errors):
        what = "The archive" if is_zip(data) and reading.warnings else "This file"
        reading.errors.append(Problem(f"{what} holds no test cases. {_ACCEPTED}", filename))
    gathering.meter.finish()
    return reading


def _read(data: bytes, gathering: Gathering) -> None:
    filename = gathering.filename
    archive = Archive(data, filename) if is_zip(data) else None
    if archive and not archive.office_kind:
        read_members(list(archive.members()), gathering)
        return
    gathering.meter.total = max(len(data), 1)
    gathering.meter.start(len(data))
    reader = FileReader(filename, gathering)
    if other := reader.read_office(archive) if archive else reader.read(data):
        raise UnreadableError(Problem(f"This file {other}. {_ACCEPTED}", filename))
    gathering.resolve_projects()


def read_members(members: list[Member], gathering: Gathering) -> None:
    """Raises `UnreadableError` only for what spoils the whole archive."""
    contents = own_exports(members)
    for folder in (folder for folder, content in contents.items() if content == "runs"):
        check_run_sizes((member for member in members if folder in member.path.parents), gathering.filename)
    exports = {folder: FoundRuns(gathering.filename) for folder in contents}
    app_roots = _read_apps(members, gathering)
    members = [member for member in members if not (app_roots and describes_app(member.path, app_roots))]
    passed_over = {member for find in registry().passed_over for member in find(members, gathering)}
    members = [member for member in members if member not in passed_over]
    gathering.meter.total = max(sum(member.info.file_size for member in members), 1)
    for member in members:
        gathering.meter.start(member.info.file_size)
        own_export = next((exports[folder] for folder in member.path.parents if folder in exports), None)
        reader = FileReader(member.place, gathering, in_archive=True, own_export=own_export)
        try:
            if own_export and own_export.add_recording(member):
                continue
            if other := reader.read_office(member.office) if member.office else reader.read(member.content()):
                gathering.warn(f"This file {other}, so it is left out.", member.place)
        except LimitError:
            raise
        except UnreadableError as error:
            gathering.note(error.problems)
    gathering.resolve_projects()
    if not gathering.reading.errors:
        gathering.reading.runs = [run for export in exports.values() for run in export.whole()]
    for run, results in gathering.reading.runs:
        if len(results) < (total := run.summary.counts.total):
            message = f"The archive holds only {len(results):,} of the {total:,} results of the run {quoted(run.name)}."
            gathering.warn(f"{message} Its counts and metrics will be those of these results.", gathering.filename)


def _read_apps(members: list[Member], gathering: Gathering) -> set[PurePosixPath]:
    """Take the personas and names of every app export, and return their folders."""
    apps = app_files(members)
    personas: dict[str, Persona] = {}
    for app in reversed(apps):
        findings = Findings(app.load())
        personas |= {persona.name: persona for persona in personas_of(findings.root)}
        gathering.names |= display_names(members, app.path.parent)
        gathering.note(findings.errors, findings.warnings)
    gathering.reading.personas = list(personas.values())
    return {app.path.parent for app in apps}
