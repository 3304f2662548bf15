from datetime import datetime
from io import BytesIO
from typing import Literal

import jsonpatch
from pydantic import Field

from apps.accounts.models import User
from apps.agents.access.checking import agents_for
from apps.agents.credentials import without_masks
from apps.agents.models import Agent
from apps.agents.problems import draft_problems
from apps.agents.remote.probe import probe
from apps.agents.services import agent_create, agent_file_of, draft_save
from apps.agents.targets import DRAFT_KEY, Target
from apps.api.errors import invalid, validated
from apps.api.operations import operation
from apps.api.shapes import Download, Label, Page, Paging, Revision, Shown, TargetKey, page_of
from apps.core.errors import StaleError
from apps.runs.services.deleting import idle_agent_delete
from evalconsole.engine.common.base import Json, Model
from evalconsole.engine.common.values import parse_json, show
from evalconsole.engine.schema.agents import AgentSpec


class AgentRow(Shown):
    id: int
    name: str
    revision: int
    updated_at: datetime


class AgentWithDraft(AgentRow):
    draft: AgentSpec
    problems: list[str] = Field(default=[], description="What would keep the draft from working.")


class AgentQuery(Paging):
    name: Label | None = Field(default=None, description="Exactly this name.")


class TeamChoice(Model):
    team: Label | None = Field(default=None, description="Whose it will be. Left out: your only team's, else yours.")


class NewDraft(Model):
    revision: Revision
    draft: AgentSpec


class DraftEdit(Model):
    op: Literal["add", "replace", "remove"]
    path: str = Field(description="A JSON Pointer into the draft, such as `/instructions` or `/tools/0/description`.")
    value: Json = None


class DraftEdits(Model):
    revision: Revision
    edits: list[DraftEdit] = Field(min_length=1, max_length=200, description="A JSON Patch (RFC 6902).")


class Probing(Model):
    target: TargetKey = DRAFT_KEY


class Probed(Shown):
    failure: str = Field(description="Empty if the agent answered.")
    reply: str
    latency: float | None
    capabilities: list[str]
    unconfirmed: list[str] = Field(description="What it is declared to support, but did not confirm.")


@operation("GET", "agents/", tool=True)
def list_agents(query: AgentQuery, user: User) -> Page[AgentRow]:
    """The agents under test, with their ids."""
    agents = agents_for(user).defer("draft")
    return page_of(agents if query.name is None else agents.filter(name=query.name), query, AgentRow.model_validate)


@operation("POST", "agents/", status=201)
def create_agent(body: AgentSpec, query: TeamChoice) -> AgentWithDraft:
    return get_agent(agent_create(spec=without_masks(body, None), team=query.team))


@operation("GET", "agents/{agent_id}/", tool=True)
def get_agent(agent: Agent) -> AgentWithDraft:
    """The agent's draft: instructions, tools, sub-agents, variables, documents and connector. Secrets are masked."""
    return AgentWithDraft.model_validate(agent).model_copy(update={"problems": draft_problems(agent)})


@operation("DELETE", "agents/{agent_id}/")
def delete_agent(agent: Agent) -> None:
    """With its test cases, runs and conversations."""
    idle_agent_delete(agent=agent)


@operation("PUT", "agents/{agent_id}/draft/")
def replace_draft(agent: Agent, body: NewDraft) -> AgentWithDraft:
    """A masked secret keeps its value while its address stays the same, and is otherwise emptied."""
    draft_save(agent=agent, spec=without_masks(body.draft, agent.draft), revision=body.revision)
    return get_agent(agent)


@operation("PATCH", "agents/{agent_id}/draft/", tool=True)
def edit_draft(agent: Agent, body: DraftEdits) -> AgentWithDraft:
    """Change parts of the draft, all or none. The next run of the draft uses them."""
    if body.revision != agent.revision:  # the paths were written for another draft
        raise StaleError("Someone else changed this agent while you were editing it.", agent.revision)
    draft = agent.draft.model_dump(mode="json")
    for index, edit in enumerate(body.edits):
        try:
            draft = jsonpatch.apply_patch(draft, [edit.model_dump(exclude_unset=True)], in_place=True)
        except (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException, TypeError, ValueError):
            reason = f"“{edit.op}” is impossible at “{edit.path}”. Check the path, and that there is a value."
            raise invalid([(("edits", index), reason)]) from None
    try:
        storable = parse_json(show(draft))
    except (ValueError, RecursionError):
        raise invalid([(("edits",), "The draft's values would be nested too deep.")]) from None
    return replace_draft(agent, validated(NewDraft, {"revision": body.revision, "draft": storable}))


@operation("GET", "agents/{agent_id}/file/")
def download_agent(agent: Agent) -> Download:
    """The draft as an agent file in YAML, without secrets."""
    name, text = agent_file_of(agent)
    return Download(BytesIO(text.encode()), name)


@operation("POST", "agents/{agent_id}/probe/")
def probe_agent(agent: Agent, body: Probing) -> Probed:
    """Test the connection by sending the agent one greeting."""
    setup = Target.of(agent, body.target).setup()
    return Probed.model_validate(probe(setup, setup.agent))
