"""Giving and taking access to an agent."""

from typing import NamedTuple

from django.db.models.functions import Lower

from apps.accounts.audit import actor, audited
from apps.accounts.models import Membership, Team, User
from apps.accounts.permitted.rules import Rank
from apps.agents.access.checking import agents_for
from apps.agents.models import Agent, Grant
from apps.core.errors import ForbiddenError, RefusedError
from evalconsole.engine.common.wording import listed

LOCK = "grants"
Holder = Team | User | None  # `None` is everyone


class PersonWithAccess(NamedTuple):
    person: User
    role: str
    through: list[str]
    is_held_back: bool  # an editor here, but for their account's role


def people_with_access(agent: Agent) -> list[PersonWithAccess]:
    grants, rows = list(agent.grants.select_related("team", "person")), []
    members = set(Membership.objects.filter(team__grants__agent=agent).values_list("team", "person"))
    for person in User.objects.filter(is_active=True).order_by(Lower("username")):
        theirs = [
            grant
            for grant in grants
            if ((grant.team_id, person.pk) in members if grant.team else grant.person in {None, person})
        ]
        if person.is_admin:
            rows.append(PersonWithAccess(person, person.role, ["Being an admin"], False))
        elif theirs:
            edits = any(grant.role == Grant.Role.EDITOR for grant in theirs)
            through = ["Shared directly" if grant.person else str(grant) for grant in theirs]
            role = person.role if edits else Grant.Role.VIEWER.value
            rows.append(PersonWithAccess(person, role, through, edits and not person.is_editor))
    return rows


def grant_set(*, agent: Agent, holder: Holder, role: str | None) -> None:
    """Without a `role`, takes the holder's away."""
    with audited("Changed who has access", agent, lock=LOCK) as event:
        grant = agent.grants.filter(**_key(holder)).first() or Grant(agent=agent, **_key(holder))
        event.notes.append(f"{grant}: from {grant.role or 'no access'} to {role or 'no access'}.")
        if role:
            grant.role = role
            grant.save()
        elif grant.pk:
            grant.delete()
        if isinstance(user := actor(), User) and not agents_for(user, Rank.EDITOR).filter(pk=agent.pk).exists():
            raise RefusedError(
                "You would no longer be an editor of this agent, and could not undo that. "
                "Add yourself or your team first, or let another editor or an admin do it."
            )


def teams_to_choose(user: User) -> list[Team]:
    """For a new agent."""
    return list(Team.objects.all() if user.is_admin else user.teams.distinct())


def first_grant_create(*, agent: Agent, team: str | None) -> None:
    """For the team of this name, else the maker's only team, else the maker. While there are no teams, for everyone."""
    maker = who if isinstance(who := actor(), User) else None
    if maker and maker.is_limited_to_agents:
        raise ForbiddenError("This token is limited to some agents, so it cannot create one.")
    holder: Holder = None
    if team:
        offered = {one.name: one for one in (teams_to_choose(maker) if maker else Team.objects.all())}
        if team not in offered:
            known = f" Choose from {listed(list(offered))}." if offered else ""
            raise RefusedError(f"There is no team named “{team}” that you can give an agent to.{known}")
        holder = offered[team]
    elif Team.objects.exists():
        if maker is None:  # a command on the server: admins see it, and share it
            return
        own = list(maker.teams.distinct())
        holder = own[0] if len(own) == 1 and team is None else maker
    agent.grants.create(role=Grant.Role.EDITOR, **_key(holder))


def _key(holder: Holder) -> dict[str, Holder]:
    return {
        "team": holder if isinstance(holder, Team) else None,
        "person": holder if isinstance(holder, User) else None,
    }
