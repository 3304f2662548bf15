from datetime import datetime

from pydantic import Field

from apps.accounts.models import User
from apps.agents.models import Agent, Version
from apps.agents.services import version_create, version_delete, version_restore
from apps.api.operations import operation
from apps.api.resources.agents.agents import AgentWithDraft, get_agent
from apps.api.shapes import Page, Paging, Revision, Shown, page_of
from evalconsole.engine.common.base import Model, Name
from evalconsole.engine.schema.agents import AgentSpec


class VersionRow(Shown):
    id: int
    agent_id: int
    name: str
    created_by: str
    created_at: datetime


class VersionWithSpec(VersionRow):
    spec: AgentSpec


class NewVersion(Model):
    name: Name


class Restoring(Model):
    revision: Revision
    save_draft_as: Name | None = Field(default=None, description="Keep the present draft as a version of this name.")


@operation("GET", "agents/{agent_id}/versions/", tool=True)
def list_versions(agent: Agent, query: Paging) -> Page[VersionRow]:
    """Frozen copies of the draft, the newest first. A run's `target` can name one."""
    return page_of(agent.versions.defer("spec"), query, VersionRow.model_validate)


@operation("POST", "agents/{agent_id}/versions/", status=201, tool=True)
def save_version(agent: Agent, body: NewVersion, user: User) -> VersionRow:
    """Freeze the draft under a name."""
    return VersionRow.model_validate(version_create(agent=agent, name=body.name, user=user))


@operation("GET", "versions/{version_id}/")
def get_version(version: Version) -> VersionWithSpec:
    return VersionWithSpec.model_validate(version)


@operation("DELETE", "versions/{version_id}/")
def delete_version(version: Version) -> None:
    version_delete(version=version)


@operation("POST", "versions/{version_id}/restore/", tool=True)
def restore_version(version: Version, body: Restoring, user: User) -> AgentWithDraft:
    """Make the draft a copy of this version. `revision` is the agent's."""
    version_restore(version=version, revision=body.revision, user=user, save_draft_as=body.save_draft_as or "")
    return get_agent(version.agent)
