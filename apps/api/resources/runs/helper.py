"""The helper and Improve. Anyone may read; only the run's starter may act."""

from datetime import datetime

from pydantic import Field

from apps.accounts.models import User
from apps.api.operations import operation
from apps.api.resources.runs.runs import RunDetails, get_run
from apps.api.shapes import Ids, Page, Paging, Revision, Shown, page_of
from apps.insights import improving
from apps.insights.helping import helper_ask, proposals_apply, proposals_dismiss, rerun_on_draft
from apps.insights.models import Improvement, Round
from apps.insights.previews import Preview, previews_of
from apps.runs.models import Run
from evalconsole.engine.analysis.issues.helper import MOST_ASKED
from evalconsole.engine.analysis.statistics import Tally
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.reports.loss_report import Edit


class HelperLine(Shown):
    id: int
    author: str = Field(description="Empty: the helper.")
    text: str
    rerun_id: int | None
    created_at: datetime


class RenderedInstructions(Shown):
    environment: str
    agent: str
    before: str
    after: str


class ProposedChange(Model):
    id: int
    message_id: int | None = Field(description="Null: it comes from the report.")
    title: str
    reason: str
    state: str = Field(description="`open`, `applied`, `dismissed` or `replaced`.")
    edits: list[Edit]
    rendered: list[RenderedInstructions]
    conflicts_with: list[int]
    misfit: str = Field(description="Why it can no longer be applied.")


class Proposals(Model):
    revision: int = Field(description="Of the draft against which they are shown.")
    items: list[ProposedChange]


class Question(Model):
    question: str = Field(max_length=MOST_ASKED)


class HelperAnswer(Model):
    message: HelperLine
    proposals: Proposals


class ProposalIds(Model):
    ids: Ids


class Approval(ProposalIds):
    revision: Revision


class Budget(Model):
    most_rounds: int = Field(default=improving.USUAL_ROUNDS, ge=1, le=improving.MOST_ROUNDS)
    most_tokens: int = Field(default=improving.USUAL_TOKENS, ge=1, le=improving.MOST_TOKENS)


class Share(Model):
    passed: int
    results: int


class ImprovementRound(Model):
    number: int = Field(description="0 is the draft as it was.")
    change: str
    version_id: int | None
    run_id: int | None
    kept: bool | None
    seen: Share | None
    held_out: Share | None


class ImprovementDetail(Budget):
    id: int
    run_id: int
    ending: str = Field(description="Why it ended; empty while it goes on.")
    tokens: int
    held_out_case_ids: list[int]
    rounds: list[ImprovementRound]


@operation("GET", "runs/{run_id}/helper/messages/")
def list_helper_messages(run: Run, query: Paging) -> Page[HelperLine]:
    return page_of(run.helper_messages.all(), query, HelperLine.model_validate)


@operation("POST", "runs/{run_id}/helper/messages/", status=201, tool=True)
def ask_helper(run: Run, body: Question, user: User) -> HelperAnswer:
    """Ask about the loss report, or for a change. The helper only proposes. For the run's starter."""
    message = helper_ask(run=run, question=body.question, user=user)
    return HelperAnswer(message=HelperLine.model_validate(message), proposals=list_proposals(run))


@operation("GET", "runs/{run_id}/proposals/", tool=True)
def list_proposals(run: Run) -> Proposals:
    """The changes that the report and the helper propose, with the instructions as each environment renders them."""
    return Proposals(revision=run.agent.revision, items=[_change(preview) for preview in previews_of(run)])


@operation("POST", "runs/{run_id}/proposals/apply/", tool=True)
def apply_proposals(run: Run, body: Approval, user: User) -> Proposals:
    """Approve them, and change the draft: all or none. For the run's starter."""
    proposals_apply(run=run, ids=body.ids, revision=body.revision, user=user)
    run.agent.refresh_from_db()
    return list_proposals(run)


@operation("POST", "runs/{run_id}/proposals/dismiss/", tool=True)
def dismiss_proposals(run: Run, body: ProposalIds, user: User) -> Proposals:
    """For the run's starter."""
    proposals_dismiss(run=run, ids=body.ids, user=user)
    return list_proposals(run)


@operation("POST", "runs/{run_id}/helper/rerun/", status=201, tool=True)
def rerun_with_draft(run: Run, user: User) -> RunDetails:
    """Run the same cases in the same environment on the draft, and note it in the chat. For the run's starter."""
    return get_run(rerun_on_draft(run=run, user=user))


@operation("GET", "runs/{run_id}/improvements/")
def list_improvements(run: Run, query: Paging) -> Page[ImprovementDetail]:
    return page_of(run.improvements.order_by("-pk"), query, get_improvement)


@operation("POST", "runs/{run_id}/improvements/", status=201, tool=True)
def start_improvement(run: Run, body: Budget, user: User) -> ImprovementDetail:
    """Propose, run and compare on candidate versions. The draft and the tests stay as they are. For the starter."""
    return get_improvement(improving.improvement_start(run=run, user=user, **dict(body)))


@operation("GET", "improvements/{climb_id}/", tool=True)
def get_improvement(climb: Improvement) -> ImprovementDetail:
    return ImprovementDetail(
        id=climb.pk,
        run_id=climb.run_id,
        most_rounds=climb.most_rounds,
        most_tokens=climb.most_tokens,
        ending=climb.ending,
        tokens=improving.tokens_of(climb),
        held_out_case_ids=climb.held_out,
        rounds=[_round(one) for one in climb.rounds.select_related("run")],
    )


@operation("POST", "improvements/{climb_id}/stop/")
def stop_improvement(climb: Improvement, user: User) -> ImprovementDetail:
    improving.improvement_stop(improvement=climb, user=user)
    climb.refresh_from_db()
    return get_improvement(climb)


def _change(preview: Preview) -> ProposedChange:
    proposal = preview.proposal
    return ProposedChange(
        id=proposal.pk,
        message_id=proposal.message_id,
        title=proposal.title,
        reason=proposal.reason,
        state=proposal.state,
        edits=proposal.edits,
        rendered=[RenderedInstructions.model_validate(one) for one in preview.rendered],
        conflicts_with=[other.pk for other in preview.conflicts],
        misfit=preview.misfit,
    )


def _round(one: Round) -> ImprovementRound:
    score = improving.score_of(one)
    return ImprovementRound(
        number=one.number,
        change=one.change,
        version_id=one.version_id,
        run_id=one.run_id,
        kept=one.kept,
        seen=_share(score.seen) if score else None,
        held_out=_share(score.held_out) if score else None,
    )


def _share(tally: Tally) -> Share:
    return Share(passed=tally.passed, results=tally.decided + tally.errors)
