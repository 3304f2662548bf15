from datetime import datetime
from typing import Literal

from pydantic import Field

from apps.accounts.invitations import invitation_create, invitation_withdraw
from apps.accounts.models import Invitation, Team, User
from apps.accounts.origins import Origin
from apps.accounts.people import password_link, person_change, person_deactivate, person_reactivate
from apps.api.operations import operation
from apps.api.shapes import MOST_IDS, Id, Page, Paging, Shown, Text, chosen, page_of
from evalconsole.engine.common.base import Model

Role = Literal["admin", "editor", "viewer"]


class PersonRow(Shown):
    id: int
    username: str
    email: str
    role: Role
    is_active: bool
    last_login: datetime | None
    server_credentials: bool


class PersonChange(Model):
    role: Role | None = None
    email: Text | None = Field(default=None, description="Empty removes it.")
    server_credentials: bool | None = Field(default=None, description="May use the server's Google credentials.")


class PasswordLink(Model):
    link: str


class NewInvitation(Model):
    email: Text
    role: Role = "viewer"
    team_ids: list[Id] = Field(default=[], max_length=MOST_IDS, description="The teams that they join.")


class InvitationRow(Shown):
    id: int
    email: str
    role: Role
    expires_at: datetime


class InvitationWithLink(InvitationRow):
    link: str = Field(description="Cannot be had again.")
    mail_problem: str = Field(description="Why the link was not e-mailed. Empty if it was.")


@operation("GET", "people/")
def list_people(query: Paging) -> Page[PersonRow]:
    return page_of(User.objects.order_by("pk"), query, PersonRow.model_validate)


@operation("GET", "people/{person_id}/")
def get_person(person: User) -> PersonRow:
    return PersonRow.model_validate(person)


@operation("PATCH", "people/{person_id}/")
def change_person(person: User, body: PersonChange) -> PersonRow:
    """What is left out stays as it is. The only admin keeps that role."""
    person_change(person=person, **dict(body))
    return get_person(person)


@operation("POST", "people/{person_id}/deactivate/")
def deactivate_person(person: User) -> PersonRow:
    """Ends their sessions, and removes their password, their tokens and the invitations that they made."""
    person_deactivate(person=person)
    return get_person(person)


@operation("POST", "people/{person_id}/reactivate/")
def reactivate_person(person: User) -> PersonRow:
    person_reactivate(person=person)
    return get_person(person)


@operation("POST", "people/{person_id}/password-link/", status=201)
def make_password_link(person: User, origin: Origin) -> PasswordLink:
    """Whoever opens the link chooses this person's password, once, within 24 hours."""
    return PasswordLink(link=password_link(person=person, origin=origin))


@operation("GET", "invitations/")
def list_invitations(query: Paging) -> Page[InvitationRow]:
    """Those not yet accepted, including the expired."""
    return page_of(Invitation.objects.all(), query, InvitationRow.model_validate)


@operation("POST", "invitations/", status=201)
def invite_person(body: NewInvitation, user: User, origin: Origin) -> InvitationWithLink:
    """The link works once, within 7 days. It replaces any earlier one for this address."""
    teams = list(chosen(Team.objects.all(), body.team_ids))
    invited = invitation_create(email=body.email, role=body.role, teams=teams, user=user, origin=origin)
    row = InvitationRow.model_validate(invited.invitation)
    return InvitationWithLink(**dict(row), link=invited.link, mail_problem=invited.mail_problem)


@operation("DELETE", "invitations/{invitation_id}/")
def withdraw_invitation(invitation: Invitation) -> None:
    invitation_withdraw(invitation=invitation)
