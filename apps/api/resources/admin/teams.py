from pydantic import Field

from apps.accounts.models import Team, User
from apps.accounts.teams import chosen_members, team_delete, team_save
from apps.api.operations import operation
from apps.api.shapes import MOST_IDS, Id, Page, Paging, Revision, Text, chosen, page_of
from evalconsole.engine.common.base import Model


class NewTeam(Model):
    name: Text
    sso_group: Text = Field(default="", description="Whoever has this group at the sign-on provider is a member too.")
    member_ids: list[Id] = Field(default=[], max_length=MOST_IDS)


class TeamChange(NewTeam):
    revision: Revision


class TeamRow(TeamChange):
    id: int
    group_member_ids: list[int] = Field(description="Those who had `sso_group` when they last signed in.")


@operation("GET", "teams/")
def list_teams(query: Paging) -> Page[TeamRow]:
    return page_of(Team.objects.all(), query, get_team)


@operation("POST", "teams/", status=201)
def create_team(body: NewTeam) -> TeamRow:
    """Once there is a team, new agents are private to their maker's."""
    return _saved(Team(), body, None)


@operation("GET", "teams/{team_id}/")
def get_team(team: Team) -> TeamRow:
    return TeamRow(
        id=team.pk,
        name=team.name,
        sso_group=team.sso_group,
        revision=team.revision,
        member_ids=[person.pk for person in chosen_members(team)],
        group_member_ids=sorted(team.memberships.filter(by_group=True).values_list("person", flat=True)),
    )


@operation("PUT", "teams/{team_id}/")
def replace_team(team: Team, body: TeamChange) -> TeamRow:
    return _saved(team, body, body.revision)


@operation("DELETE", "teams/{team_id}/")
def delete_team(team: Team) -> None:
    """Its agents stay, for admins and whoever else has access to them."""
    team_delete(team=team)


def _saved(team: Team, body: NewTeam, revision: int | None) -> TeamRow:
    members = list(chosen(User.objects.all(), body.member_ids))
    team_save(team=team, name=body.name, sso_group=body.sso_group, members=members, revision=revision)
    return get_team(team)
