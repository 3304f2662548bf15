from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from apps.accounts.models import User
from apps.api.errors import ApiError
from apps.api.operations import operation
from apps.api.shapes import Page, Paging, filtered, page_of, query_of
from apps.runs.filters import ResultFilter, Results
from apps.runs.models import Result, Run, State
from apps.runs.services.triage import result_review, review_withdraw
from evalconsole.engine.audio.heard import first_audio, word_error_rate
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.raw import RawExchange
from evalconsole.engine.schema.reports.records import Review
from evalconsole.engine.schema.usage import Spending
from evalconsole.engine.schema.verdicts import Hallucinations, Metrics, Status, Verdict


class ResultRow(Model):
    id: int
    run_id: int
    case_id: int | None = Field(description="Null once the test case has been deleted.")
    case_name: str
    repeat: int
    persona: str
    status: Status | None = Field(description="The review's if there is one. Null while unfinished.")
    reason: str
    quarantine: str = Field(description="If its case was quarantined, why: it then decides nothing.")
    failed_checks: list[str]
    skipped_checks: int
    passed_with_additions: bool = Field(description="It passed, and a reply adds something to the expected one.")
    metrics: Metrics
    hallucinations: Hallucinations
    review: Review | None
    finished_at: datetime | None


class ResultWithTranscript(ResultRow):
    case: Case = Field(description="As it was when the run started.")
    case_revision: int
    conversation: Conversation
    verdict: Verdict
    spending: Spending
    word_error_rate: float | None = Field(description="In an audio run, over what both sides said.")
    first_audio: float | None = Field(description="In an audio run, the median of its turns, in seconds.")


ResultQuery: Any = query_of(ResultFilter, "status", "check", "tag", "q", "only")


class NewReview(Model):
    status: Literal["pass", "fail"]
    comment: str = Field(default="", max_length=5000)


class RawExchanges(Model):
    items: list[RawExchange]


@operation("GET", "runs/{run_id}/results/", tool=True)
def list_results(run: Run, query: ResultQuery) -> Page[ResultRow]:
    """A run's results with the reason for each failure, failures first. `status` = `fail` lists only those."""
    return results_page(filtered(ResultFilter, query, run).results, query)


@operation("GET", "results/{result_id}/", tool=True)
def get_result(result: Result) -> ResultWithTranscript:
    """The transcript, the test case, and every check with what it expected and what happened."""
    result = Result.whole.select_related("run_case").get(pk=result.pk)
    return ResultWithTranscript(
        **dict(_row(result)),
        case=result.run_case.definition,
        case_revision=result.run_case.revision,
        conversation=result.conversation,
        verdict=result.verdict,
        spending=result.spending,
        word_error_rate=word_error_rate(result.conversation.speech),
        first_audio=first_audio(result.conversation.turns),
    )


@operation("GET", "results/{result_id}/turns/{number}/raw/")
def get_raw_turn(result: Result, number: int) -> RawExchanges:
    """A turn's requests and replies as they were on the wire, without secrets."""
    if exchanges := result.exchanges_of(number):
        return RawExchanges(items=exchanges)
    raise ApiError("not_found", f"No request was recorded for turn {number}.")


@operation("PUT", "results/{result_id}/review/")
def review_result(result: Result, body: NewReview, user: User) -> ResultRow:
    """Your verdict takes the place of the checks' in counts and comparisons."""
    result_review(result=result, status=body.status, comment=body.comment, user=user)
    return _row(result)


@operation("DELETE", "results/{result_id}/review/")
def withdraw_review(result: Result) -> None:
    review_withdraw(result=result)


def results_page(results: Results, paging: Paging) -> Page[ResultRow]:
    return page_of(results.select_related("run_case").defer("run_case__definition"), paging, _row)


def _row(result: Result) -> ResultRow:
    return ResultRow(
        id=result.pk,
        run_id=result.run_id,
        case_id=result.case_id,
        case_name=result.run_case.name,
        repeat=result.repeat,
        persona=result.persona_name,
        status=State(result.state).status,
        reason=result.reason,
        quarantine=result.run_case.quarantine,
        failed_checks=result.failed_checks.split(),
        skipped_checks=result.skipped_checks,
        passed_with_additions=result.passed_with_additions,
        hallucinations=result.hallucinations,
        metrics=Metrics.model_validate(result, from_attributes=True),
        review=result.review,
        finished_at=result.finished_at,
    )
