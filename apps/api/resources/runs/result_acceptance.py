from pydantic import Field

from apps.accounts.models import User
from apps.api.operations import operation
from apps.api.resources.cases.cases import CaseWithDefinition, get_case
from apps.api.resources.conversations.conversations import GoldenFacts
from apps.api.shapes import Revision
from apps.runs.models import Result
from apps.runs.services.accepting import acceptable, result_accept, result_to_golden
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.cases import Golden


class TurnChoice(Model):
    turn: int | None = Field(default=None, ge=1, le=limits.TURNS_PER_CASE, description="Only this turn.")
    also: bool = Field(default=False, description="Keep the turn's expected reply, and let this one pass too.")


class Accepting(TurnChoice):
    revision: Revision


class Acceptance(Model):
    revision: int = Field(description="The test case's present one.")
    golden: Golden
    caveats: list[str]


@operation("GET", "results/{result_id}/accept/")
def preview_acceptance(result: Result, query: TurnChoice) -> Acceptance:
    """The golden that accepting this result would save."""
    shown = acceptable(result, query.turn, also=query.also)
    return Acceptance(revision=shown.case.revision, golden=shown.golden, caveats=shown.caveats)


@operation("POST", "results/{result_id}/accept/")
def accept_result(result: Result, body: Accepting, user: User) -> CaseWithDefinition:
    """Make the golden expect what the agent did. `revision` is the test case's."""
    shown = acceptable(result, body.turn, also=body.also)
    result_accept(shown=shown, revision=body.revision, user=user)
    return get_case(shown.case).model_copy(update={"warnings": shown.caveats})


@operation("POST", "results/{result_id}/golden/", status=201)
def save_result_as_golden(result: Result, body: GoldenFacts, user: User) -> CaseWithDefinition:
    """Make a new golden of a scenario's or a simulation's conversation."""
    return get_case(result_to_golden(result=result, user=user, **dict(body)))
