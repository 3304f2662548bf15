"""Teams, whose members an admin chooses or the sign-on provider's groups decide."""

from collections.abc import Collection

from django.db.models import F

from apps.accounts.audit import audited
from apps.accounts.models import Membership, Team, User
from apps.core.errors import RefusedError, StaleError
from evalconsole.engine.common.wording import listed

LOCK = "people"  # so that two admins cannot each remove the other, nor two people take one name
LONGEST_NAME = 100
LONGEST_GROUP = 300


def team_save(*, team: Team, name: str, sso_group: str, members: Collection[User], revision: int | None = None) -> None:
    """Add it, or change it. `members` are those that an admin chose; those of its group join beside them."""
    name, sso_group = _line(name, "A team's name", 1, LONGEST_NAME), _line(sso_group, "A group", 0, LONGEST_GROUP)
    with audited("Changed a team" if team.pk else "Created a team", team, lock=LOCK) as event:
        if team.pk:
            if not (present := Team.objects.filter(pk=team.pk).first()):
                raise RefusedError("Someone else has deleted this team.")
            if revision not in {None, present.revision}:
                raise StaleError("Someone else changed this team while you were editing it.", present.revision)
            team.revision = present.revision + 1
        if name.casefold() == "everyone":
            raise RefusedError("“Everyone” stands for all who have an account. Choose another name.")
        if Team.objects.filter(name__iexact=name).exclude(pk=team.pk).exists():
            raise RefusedError(f"There is a team named “{name}” already.")
        if sso_group != team.sso_group:
            event.notes.append(f"Group: from {team.sso_group or 'none'} to {sso_group or 'none'}.")
        team.name, team.sso_group = name, sso_group
        team.save()
        before = set(team.members.all())
        in_group = [person for person in User.objects.exclude(sso_identity="") if _is_in_group(person, team)]
        team.memberships.all().delete()
        Membership.objects.bulk_create(
            Membership(team=team, person=person, by_group=by_group)
            for by_group, people in ((False, set(members)), (True, in_group))
            for person in people
        )
        event.notes += _changes(before, {*members, *in_group})


def team_delete(*, team: Team) -> None:
    """Its agents stay, for admins and whoever else has access to them."""
    with audited("Deleted a team", team, lock=LOCK):
        team.delete()


def teams_join(*, person: User, teams: Collection[Team]) -> None:
    """For a new account, under the lock."""
    Membership.objects.bulk_create(Membership(team=team, person=person) for team in teams)
    Team.objects.filter(memberships__person=person).update(revision=F("revision") + 1)


def groups_follow(*, person: User, groups: Collection[str]) -> None:
    """Makes `person` a member of the teams of these groups, and of no other group's. Call it under the lock."""
    person.sso_groups = sorted(set(groups))
    person.save(update_fields=["sso_groups"])
    before = set(Team.objects.filter(memberships__person=person, memberships__by_group=True))
    after = {team for team in Team.objects.exclude(sso_group="") if _is_in_group(person, team)}
    if before != after:
        note = " ".join(_changes(before, after))
        with audited("Changed teams with their groups", person, note=note):
            person.memberships.filter(by_group=True).delete()
            Membership.objects.bulk_create(Membership(team=team, person=person, by_group=True) for team in after)


def chosen_members(team: Team) -> list[User]:
    return list(User.objects.filter(memberships__team=team, memberships__by_group=False).order_by("pk"))


def _is_in_group(person: User, team: Team) -> bool:
    return bool(team.sso_group) and team.sso_group in person.sso_groups


def _changes(before: Collection[object], after: Collection[object]) -> list[str]:
    moves = {"Joined": set(after) - set(before), "Left": set(before) - set(after)}
    return [f"{word}: {listed(sorted(map(str, rows)), most=20)}." for word, rows in moves.items() if rows]


def _line(text: str, what: str, shortest: int, longest: int) -> str:
    text = text.strip()
    if not (shortest <= len(text) <= longest and text.isprintable()):
        raise RefusedError(f"{what} is one line of {'1 to' if shortest else 'up to'} {longest} characters.")
    return text
