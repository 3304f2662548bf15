from typing import Literal

from pydantic import Field

from apps.accounts.models import Team, User
from apps.agents.access.sharing import Holder, grant_set, people_with_access
from apps.agents.models import Agent
from apps.api.errors import invalid
from apps.api.operations import operation
from apps.api.shapes import Text
from apps.core.errors import RefusedError
from evalconsole.engine.common.base import Model


class Sharing(Model):
    to: Literal["team", "person", "everyone"]
    name: Text = Field(default="", description="The team's name, or the person's username.")
    role: Literal["viewer", "editor"] | None = Field(description="Null takes the access away.")


class PersonWithAccess(Model):
    username: str
    role: Literal["viewer", "editor", "admin"]


class Access(Model):
    grants: list[Sharing]
    people: list[PersonWithAccess] = Field(description="Who has access through those, or as an admin.")


@operation("GET", "agents/{agent_id}/access/")
def get_access(agent: Agent) -> Access:
    grants = [
        {
            "to": "team" if grant.team else "person" if grant.person else "everyone",
            "name": str(grant.team or grant.person or ""),
            "role": grant.role,
        }
        for grant in agent.grants.select_related("team", "person")
    ]
    people = [{"username": row.person.username, "role": row.role} for row in people_with_access(agent)]
    return Access.model_validate({"grants": grants, "people": people})


@operation("POST", "agents/{agent_id}/access/")
def share_agent(agent: Agent, body: Sharing) -> Access:
    """Give one team, one person or everyone a role on the agent, or take it away. The others keep theirs."""
    grant_set(agent=agent, holder=_holder(body), role=body.role)
    return get_access(agent)


def _holder(sharing: Sharing) -> Holder:
    if sharing.to == "everyone":
        if sharing.name:
            raise invalid([(("name",), "Everyone has no name. Did you mean a team or a person?")])
        return None
    rows = (
        Team.objects.filter(name=sharing.name) if sharing.to == "team" else User.objects.filter(username=sharing.name)
    )
    if holder := rows.first():
        return holder
    raise RefusedError(f"There is no {sharing.to} named “{sharing.name}”.")
