"""A test case's earlier revisions, and the team's note on it."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from pydantic import Field

from apps.accounts.models import User
from apps.api.errors import ApiError, invalid
from apps.api.operations import operation
from apps.api.resources.cases.cases import CaseWithDefinition, get_case
from apps.api.shapes import Page, Paging, Revision, Shown, Text, page_of
from apps.cases.models import Revised, TestCase
from apps.cases.services import case_save
from apps.runs.services.triage import note_of, note_save
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.cases import Case


class RevisionRow(Shown):
    revision: int
    origin: str
    updated_by: str
    updated_at: datetime


class RevisionWithDefinition(RevisionRow):
    definition: Case


class Reverting(Model):
    revision: Revision


class Note(Shown):
    revision: Revision
    text: Text = ""
    ticket: Text = Field(default="", max_length=2000, description="A link.")


@operation("GET", "cases/{case_id}/revisions/")
def list_revisions(case: TestCase, query: Paging) -> Page[RevisionRow]:
    """Those before the present one, the newest first."""
    return page_of(case.earlier_revisions.defer("definition"), query, RevisionRow.model_validate)


@operation("GET", "cases/{case_id}/revisions/{number}/")
def get_revision(case: TestCase, number: int) -> RevisionWithDefinition:
    return RevisionWithDefinition.model_validate(_revision(case, number))


@operation("POST", "cases/{case_id}/revisions/{number}/restore/")
def restore_revision(case: TestCase, number: int, body: Reverting, user: User) -> CaseWithDefinition:
    """Save it as a new revision."""
    definition, origin = _revision(case, number).definition, f"Restored from revision {number}"
    case_save(case=case, definition=definition, revision=body.revision, user=user, origin=origin)
    return get_case(case)


@operation("GET", "cases/{case_id}/note/")
def get_note(case: TestCase) -> Note:
    """What the team knows about its failures."""
    return Note.model_validate(note_of(case))


@operation("PUT", "cases/{case_id}/note/")
def replace_note(case: TestCase, body: Note, user: User) -> Note:
    try:
        if body.ticket:
            URLValidator()(body.ticket)
    except ValidationError:
        raise invalid([(("ticket",), "This needs a link that starts with https://.")]) from None
    note_save(case=case, user=user, **dict(body))
    return get_note(case)


def _revision(case: TestCase, number: int) -> Revised:
    if found := case if number == case.revision else case.earlier_revisions.filter(revision=number).first():
        return found
    raise ApiError("not_found", f"“{case}” has no revision {number}.")
