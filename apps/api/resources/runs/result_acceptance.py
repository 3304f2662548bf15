from pydantic import Field

from apps.accounts.models import User
from apps.api.operations import operation
from apps.api.resources.cases.cases import CaseWithDefinition, get_case
from apps.api.resources.conversations.conversations import GoldenFacts
from apps.api.shapes import Revision
from apps.cases.models import TestCase
from apps.cases.services import acceptance, case_accept
from apps.core.errors import RefusedError
from apps.runs.models import Result
from apps.runs.services.goldens import result_to_golden
from evalconsole.engine.analysis.accepting.golden import Played
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.cases import Golden


class TurnChoice(Model):
    turn: int | None = Field(default=None, ge=1, le=limits.TURNS_PER_CASE, description="Only this turn.")


class Accepting(TurnChoice):
    revision: Revision


class Acceptance(Model):
    revision: int = Field(description="The test case's present one.")
    golden: Golden
    caveats: list[str]


@operation("GET", "results/{result_id}/accept/")
def preview_acceptance(result: Result, query: TurnChoice) -> Acceptance:
    """The golden that accepting this result would save."""
    case, played = _case_and_play(result)
    accepted = acceptance(case, played, query.turn)
    return Acceptance(revision=case.revision, golden=accepted.golden, caveats=accepted.caveats)


@operation("POST", "results/{result_id}/accept/")
def accept_result(result: Result, body: Accepting, user: User) -> CaseWithDefinition:
    """Make the golden expect what the agent did. `revision` is the test case's."""
    case, played = _case_and_play(result)
    caveats = acceptance(case, played, body.turn).caveats
    origin = f"Accepted {f'turn {body.turn} ' if body.turn else ''}from {result.run}"
    case_accept(case=case, played=played, turn=body.turn, revision=body.revision, user=user, origin=origin)
    return get_case(case).model_copy(update={"warnings": caveats})


@operation("POST", "results/{result_id}/golden/", status=201)
def save_result_as_golden(result: Result, body: GoldenFacts, user: User) -> CaseWithDefinition:
    """Make a new golden of a scenario's or a simulation's conversation."""
    return get_case(result_to_golden(result=result, user=user, **dict(body)))


def _case_and_play(result: Result) -> tuple[TestCase, Played]:
    golden = result.run_case.definition
    if result.case is None or not isinstance(golden, Golden):
        raise RefusedError("This result has no golden to change: its test case is of another type, or was deleted.")
    if not result.decided:
        raise RefusedError("This result has no verdict, so there is nothing to accept. Let a run finish first.")
    return result.case, Played(golden, result.conversation, result.verdict)
