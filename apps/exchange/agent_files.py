"""An agent from a file: an agent file, or a whole CX Agent Studio app export."""

from dataclasses import dataclass, field
from typing import TypeVar

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.access.checking import agents_for
from apps.agents.models import Agent
from apps.agents.services import agent_import
from apps.cases.models import IMPORTED
from apps.cases.services import cases_lock, settings_of, settings_save
from apps.core.database import writing
from apps.exchange.files import refusal
from apps.exchange.importing import ImportResult, OnConflict, cases_import
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.formats.agent_file import read_agent
from evalconsole.formats.cx_studio.app.export import read_app
from evalconsole.formats.parsing.archive import is_zip
from evalconsole.formats.parsing.text import check_upload_size
from evalconsole.formats.problems import Reading, UnreadableError

M = TypeVar("M", bound=Model)


@dataclass
class ImportedAgent:
    agent: Agent
    is_new: bool
    cases: ImportResult | None = None  # for an app export
    left_out: list[str] = field(default_factory=list)


def agent_file_import(
    *,
    data: bytes,
    filename: str,
    user: User,
    name: str | None = None,
    team: str | None = None,
    on_conflict: OnConflict = OnConflict.UPDATE,
    only_valid: bool = False,
) -> ImportedAgent:
    try:
        check_upload_size(data, filename)
        if not is_zip(data):
            spec = _keeping_what_tests_need(read_agent(data, filename, name), user)
            return ImportedAgent(*agent_import(spec=spec, team=team))
        app = read_app(data, filename, name)
    except UnreadableError as unreadable:
        raise refusal(unreadable.problems) from None
    if app.errors and not only_valid:
        raise refusal(app.errors, "Mend them, or choose to import only the valid test cases.")
    with audited("Imported an agent"):
        agent, is_new = agent_import(spec=_keeping_what_tests_need(app.agent, user), team=team)
        with writing(lock=cases_lock(agent.pk)):
            present = settings_of(agent)
            values = app.settings.model_copy(update={"models": present.values.models})  # an export names none of ours
            settings_save(agent=agent, values=values, revision=present.revision)
        outcome = cases_import(
            agent=agent,
            reading=Reading(cases=app.cases, warnings=app.warnings, personas=app.personas),
            on_conflict=on_conflict,
            declare_missing=True,
            user=user,
            origin=f"{IMPORTED}{filename}",
        )
    outcome.warnings[:0] = [f"Left out: {error}" for error in app.errors]
    return ImportedAgent(agent, is_new, outcome, app.left_out)


def _keeping_what_tests_need(spec: AgentSpec, user: User) -> AgentSpec:
    """A file that says nothing of these leaves the agent's alone. An app export cannot hold any."""
    existing = agents_for(user).filter(name=spec.name).first()
    if not existing:
        return spec
    before = {tool.name: tool for tool in existing.draft.tools}
    tools = [_keeping(tool, before.get(tool.name, tool), "compare", "optional", "read_only") for tool in spec.tools]
    return _keeping(spec, existing.draft, "documents", "rules", "time_zone").model_copy(update={"tools": tools})


def _keeping(new: M, old: M, *names: str) -> M:
    return new.model_copy(update={name: getattr(old, name) for name in names if name not in new.model_fields_set})
