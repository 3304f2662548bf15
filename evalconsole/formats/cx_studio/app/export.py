"""A whole CX Agent Studio app export: its agent, settings, personas and test cases. Its Python is never run."""

from dataclasses import dataclass, field

from evalconsole.engine.analysis.references import undeclared
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.settings import Settings
from evalconsole.formats.cx_studio.app.agents import agent_of
from evalconsole.formats.cx_studio.app.files import AppFiles
from evalconsole.formats.cx_studio.app.layout import app_files, part
from evalconsole.formats.cx_studio.app.settings import settings_of
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.importing import read_members
from evalconsole.formats.parsing.archive import Archive, is_zip
from evalconsole.formats.parsing.nodes import name_problem
from evalconsole.formats.problems import Problem, UnreadableError


@dataclass
class AppImport:
    agent: AgentSpec  # a hosted one
    settings: Settings
    personas: list[Persona]
    cases: list[Case]  # only those without errors
    left_out: list[str]  # sentences: what, and what that means
    errors: list[Problem] = field(default_factory=list)  # in test cases, which are then not among `cases`
    warnings: list[Problem] = field(default_factory=list)


def is_app_export(data: bytes) -> bool:
    try:
        return is_zip(data) and bool(app_files(list(Archive(data, "").members())))
    except UnreadableError:
        return False


def read_app(data: bytes, filename: str, name: str | None = None) -> AppImport:
    """`name` replaces the app's. For a folder, see `zip_folder`. Raises `UnreadableError` if no agent can be made."""
    members = list(Archive(data, filename).members()) if is_zip(data) else []
    if not (apps := app_files(members)):
        message = "This is not a CX Agent Studio app export, which is a ZIP that holds app.json or app.yaml."
        raise UnreadableError(Problem(message, filename))
    app, root = apps[0], apps[0].path.parent
    others = {each.path.parent for each in apps} - {root}
    members = [member for member in members if others.isdisjoint(member.path.parents)]
    files = AppFiles(app, members)
    for other in sorted(others):
        files.leave_out("The archive holds further apps, which are left out: {}. Import each on its own.", str(other))
    name = (name or "").strip() or part(files.app, "display_name").name() or root.name.strip() or "Imported app"
    if problem := name_problem(name):
        raise UnreadableError(Problem(problem, filename))
    agent, settings = agent_of(files, name), settings_of(files)
    if errors := [error for findings in files.findings for error in findings.errors]:
        raise UnreadableError(*dict.fromkeys(errors))
    gathering = Gathering(filename)
    read_members(members, gathering)
    for table in gathering.unmapped:
        gathering.warn("This table needs its columns chosen, so it is left out. Import it on its own.", table.file)
    gathering.unmapped.clear()
    reading = gathering.finish()
    _infer_parameters(agent, reading.cases)
    warnings = [warning for findings in files.findings for warning in findings.warnings] + reading.warnings
    return AppImport(agent, settings, reading.personas, reading.cases, files.left_out, reading.errors, warnings)


def _infer_parameters(agent: AgentSpec, cases: list[Case]) -> None:
    used = {tool.name: tool for tool in undeclared(cases, agent.model_copy(update={"tools": []})).tools}
    for tool in agent.tools:
        if "properties" not in tool.parameters and tool.name in used:
            tool.parameters = used[tool.name].parameters
