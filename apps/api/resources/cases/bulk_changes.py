"""Changing many test cases at once. Each change is all or nothing, and can be undone as one."""

from datetime import datetime

from django.db.models import QuerySet
from pydantic import Field

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.api.operations import operation
from apps.api.shapes import Count, Ids, Label, Page, Paging, Shown, Text, chosen, page_of
from apps.cases.bulk.changes import bulk_undo
from apps.cases.bulk.previews import Preview
from apps.cases.bulk.rewriting import cases_rewrite, rewrite_preview
from apps.cases.models import BulkChange, TestCase
from apps.cases.services import cases_tagged
from apps.runs.models import Run
from apps.runs.services.differences import differences_accept, differences_of
from evalconsole.engine.analysis.rewriting.renaming import Renaming
from evalconsole.engine.analysis.rewriting.replacing import Replacement
from evalconsole.engine.common.base import Model


class BulkChangeRow(Shown):
    id: int
    title: str
    case_count: int
    made_by: str
    made_at: datetime
    is_undone: bool


class EditRow(Model):
    id: str
    place: str
    before: str
    after: str
    cases: int = Field(description="How many test cases have it.")
    example: str = Field(description="The test case that `before` and `after` are from.")


class Edits(Model):
    case_count: int
    items: list[EditRow] = Field(description="Each once, the most frequent first.")
    has_more: bool
    notes: list[str]


class BulkPreview(Edits):
    token: str


class Confirming(Model):
    token: Text | None = Field(default=None, description="The preview's. With it, only what that showed is done.")


class Replacing(Replacement):
    """With neither `case_ids` nor `tags`, in all of the agent's test cases."""

    case_ids: Ids | None = None
    tags: list[Label] = Field(default=[], max_length=500, description="Only in the cases with any of these.")


class ConfirmedReplacing(Replacing, Confirming):
    pass


class ConfirmedRenaming(Renaming, Confirming):
    pass


class DifferenceQuery(Model):
    issue: Text = Field(default="", description="Only those of the issue that has this title.")


class ChosenDifferences(Model):
    ids: list[Text] = Field(min_length=1, max_length=500, description="From `list_differences`.")


class Undoing(Model):
    keep_edited: bool = Field(default=False, description="Pass over cases in which a later edit is in the way.")


@operation("GET", "runs/{run_id}/differences/", tool=True)
def list_differences(run: Run, query: DifferenceQuery) -> Edits:
    """How the agent differed from the goldens that it failed, each difference once with its count."""
    return _edits(differences_of(run, query.issue))


@operation("POST", "runs/{run_id}/differences/accept/", status=201, tool=True)
def accept_differences(run: Run, body: ChosenDifferences, user: User) -> BulkChangeRow:
    """Make the goldens expect these intended differences, and no others."""
    return BulkChangeRow.model_validate(differences_accept(run=run, chosen=body.ids, user=user))


@operation("POST", "agents/{agent_id}/cases/replace/preview/", tool=True)
def preview_replacement(agent: Agent, body: Replacing) -> BulkPreview:
    """What `replace_in_cases` would do. Nothing is stored."""
    return _previewed(rewrite_preview(agent=agent, cases=_cases(agent, body), rewrite=body))


@operation("POST", "agents/{agent_id}/cases/replace/", status=201, tool=True)
def replace_in_cases(agent: Agent, body: ConfirmedReplacing, user: User) -> BulkChangeRow:
    """Find and replace in the texts of test cases."""
    change = cases_rewrite(agent=agent, cases=_cases(agent, body), rewrite=body, token=body.token, user=user)
    return BulkChangeRow.model_validate(change)


@operation("POST", "agents/{agent_id}/cases/rename/preview/", tool=True)
def preview_renaming(agent: Agent, body: Renaming) -> BulkPreview:
    """What `rename_in_cases` would do. Nothing is stored."""
    return _previewed(rewrite_preview(agent=agent, cases=agent.cases.all(), rewrite=body))


@operation("POST", "agents/{agent_id}/cases/rename/", status=201, tool=True)
def rename_in_cases(agent: Agent, body: ConfirmedRenaming, user: User) -> BulkChangeRow:
    """Have all test cases follow the new name of a tool, an argument, a variable or a sub-agent. The draft stays."""
    change = cases_rewrite(agent=agent, cases=agent.cases.all(), rewrite=body, token=body.token, user=user)
    return BulkChangeRow.model_validate(change)


@operation("GET", "agents/{agent_id}/bulk-changes/", tool=True)
def list_bulk_changes(agent: Agent, query: Paging) -> Page[BulkChangeRow]:
    """The newest first."""
    return page_of(agent.bulk_changes.all(), query, BulkChangeRow.model_validate)


@operation("POST", "bulk-changes/{change_id}/undo/", tool=True)
def undo_bulk_change(change: BulkChange, body: Undoing, user: User) -> Count:
    """Take it back in all its test cases, keeping later edits. Counts the cases that changed."""
    undo = bulk_undo(change=change, user=user, keep_edited=body.keep_edited)
    return Count(count=undo.case_count if undo else 0)


def _cases(agent: Agent, given: Replacing) -> QuerySet[TestCase]:
    cases = cases_tagged(agent, given.tags)
    return chosen(cases, given.case_ids) if given.case_ids else cases


def _edits(preview: Preview) -> Edits:
    items = [
        EditRow(id=edit.id, place=edit.place, before=edit.before, after=edit.after, cases=row.cases, example=name)
        for row in preview.rows
        for name, edit in list(row.examples.items())[:1]
    ]
    return Edits(case_count=preview.case_count, items=items, has_more=preview.has_more, notes=preview.notes)


def _previewed(preview: Preview) -> BulkPreview:
    return BulkPreview(**dict(_edits(preview)), token=preview.token)
