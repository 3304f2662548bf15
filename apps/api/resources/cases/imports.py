from typing import Annotated

from django.core.files.uploadedfile import UploadedFile
from pydantic import Field, Json, WithJsonSchema

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.api.errors import invalid
from apps.api.operations import Caller, operation
from apps.api.resources.agents.agents import AgentWithDraft, get_agent
from apps.api.shapes import Multipart, Text, Upload
from apps.exchange.agent_files import agent_file_import
from apps.exchange.cloud_storage import fetch
from apps.exchange.direct_import import files_import, files_read, way_out
from apps.exchange.files import File, refusal, upload_problems
from apps.exchange.importing import ImportResult, by_kind, conflicts_of
from apps.exchange.models import OnConflict
from apps.exchange.table_choices import ColumnRole, TableChoices
from evalconsole.engine.analysis.references import undeclared
from evalconsole.engine.common.base import Model, Name
from evalconsole.formats.problems import UnreadableError
from evalconsole.formats.tables.mapping import ROLES, Answers


class Importing(Model):
    on_conflict: OnConflict = Field(
        default=OnConflict.UPDATE,
        description="For a test case that the agent has already. `update` refuses if one was made or edited here.",
    )
    only_valid: bool = Field(default=False, description="Leave out what has errors, and import the rest.")


class TableReading(Answers):
    no_header: bool = Field(default=False, description="The first row is a test case. Name columns A, B or 1, 2.")


_Columns = dict[ColumnRole, str | list[str] | None]


class CaseFiles(Multipart, Importing, TableReading):
    files: list[Upload] = []
    cloud_path: Text = Field(default="", description="In place of `files`: a file or folder at `gs://…`.")
    columns: Annotated[Json[_Columns] | None, WithJsonSchema({"type": "string"})] = Field(
        default=None,
        description='For your own table, JSON such as `{"user_text": "Ask", "expected_reply": "Answer"}`. '
        f"The roles are {', '.join(ROLES)} and alternative. Of a list of headings, each table takes what it has.",
    )


class CaseText(Importing, TableReading):
    filename: Name
    text: str = Field(description="The file's content.")
    columns: _Columns | None = Field(default=None, description="For your own table: the heading of each role.")


class AgentFile(Multipart, Importing):
    file: Upload
    name: Name | None = Field(default=None, description="In place of the file's.")
    team: Name | None = Field(default=None, description="Whose a new agent is. Left out: your only team's, else yours.")


class ImportOutcome(Model):
    created: int
    updated: int
    skipped: int = Field(description="Including the unchanged.")
    unchanged: int
    warnings: list[str]
    runs: list[int] = Field(description="The ids of those that were added.")
    personas: int
    message: str


class ImportPreview(Model):
    cases: list[str]
    conflicts: list[str] = Field(description="Those of them that the agent has already.")
    runs: list[str]
    undeclared: dict[str, list[str]] = Field(description="By kind, what the import would declare.")
    errors: list[str]
    warnings: list[str]
    advice: str = Field(description="With errors, what to do, as options of the command. Each is a field here too.")


class ImportedAgent(Model):
    agent: AgentWithDraft
    is_new: bool
    cases: ImportOutcome | None = Field(description="For an app export.")
    left_out: list[str]


@operation("POST", "agents/{agent_id}/imports/")
def import_files(agent: Agent, body: CaseFiles, caller: Caller) -> ImportOutcome:
    """Import test cases and exported runs, all or none. Tools and variables that the agent lacks are declared."""
    return _import(agent, _files(body, caller.user), body, caller)


@operation("POST", "agents/{agent_id}/imports/text/", tool=True)
def import_text(agent: Agent, body: CaseText, caller: Caller) -> ImportOutcome:
    """Import the test cases of a CSV, JSON or YAML file. A refusal names options to add, which are fields here."""
    return _import(agent, [(body.filename, body.text.encode(errors="replace"))], body, caller)


def _import(agent: Agent, files: list[File], body: CaseFiles | CaseText, caller: Caller) -> ImportOutcome:
    outcome = files_import(
        agent=agent,
        files=files,
        choices=_choices(body),
        on_conflict=body.on_conflict,
        only_valid=body.only_valid,
        user=caller.user,
        progress=caller.progress,
    )
    return _shown(outcome)


@operation("POST", "agents/{agent_id}/imports/preview/")
def preview_import(agent: Agent, body: CaseFiles, user: User) -> ImportPreview:
    """What importing these files would meet. Nothing is stored."""
    choices = _choices(body)
    reading, mappings = files_read(agent, user, _files(body, user), choices)
    return ImportPreview(
        cases=[case.name for case in reading.cases],
        conflicts=list(conflicts_of(agent, reading.cases)),
        runs=[record.name for record, _ in reading.runs],
        undeclared=by_kind(undeclared(reading.cases, agent.draft)),
        errors=list(map(str, reading.errors)),
        warnings=list(map(str, reading.warnings)),
        advice=way_out(reading, choices, mappings) if reading.errors else "",
    )


@operation("POST", "agents/import/")
def import_agent(body: AgentFile, user: User) -> ImportedAgent:
    """Create the agent or replace its draft, from an agent file or a CX Agent Studio app export."""
    [(filename, data)] = _read([body.file])
    options = body.model_dump(exclude={"file"})
    done = agent_file_import(data=data, filename=filename, user=user, **options)
    cases = _shown(done.cases) if done.cases else None
    return ImportedAgent(agent=get_agent(done.agent), is_new=done.is_new, cases=cases, left_out=done.left_out)


def _files(given: CaseFiles, user: User) -> list[File]:
    if bool(given.files) == bool(given.cloud_path):
        raise invalid([(("files",), "Give either files or a cloud_path.")])
    try:
        return _read(given.files) if given.files else [fetch(given.cloud_path, user)]
    except UnreadableError as error:
        raise refusal(error.problems) from None


def _read(uploads: "list[UploadedFile[bytes]]") -> list[File]:
    if problems := upload_problems(uploads):
        raise refusal(problems)
    return [(str(upload.name), upload.read()) for upload in uploads]


def _choices(given: CaseFiles | CaseText) -> TableChoices:
    columns = {role: [one] if isinstance(one, str) else one for role, one in (given.columns or {}).items() if one}
    return TableChoices(columns=columns, **given.model_dump(include={"no_header", *Answers.model_fields}))


def _shown(outcome: ImportResult) -> ImportOutcome:
    return ImportOutcome(**vars(outcome), message=str(outcome))
