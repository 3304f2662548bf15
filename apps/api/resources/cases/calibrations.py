"""Calibrating goldens."""

from pydantic import Field

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.agents.targets import DRAFT_KEY
from apps.api.errors import ApiError
from apps.api.operations import Caller, operation
from apps.api.shapes import Count, Ids, Label, Page, Paging, chosen, page_of
from apps.cases.services import cases_tagged
from apps.insights import calibrating
from apps.insights.models import CalibratedCase, Calibration
from apps.runs.models import Run
from evalconsole.engine.common.base import Model
from evalconsole.engine.execution.preflight import PreflightMessage
from evalconsole.engine.schema.reports.calibration import Findings


class NewCalibration(Model):
    """With neither `case_ids` nor `tags`, all of the agent's goldens."""

    case_ids: Ids | None = None
    tags: list[Label] = Field(default=[], max_length=500)
    target: Label = Field(default=DRAFT_KEY, description="`draft`, `version:NAME` or `environment:NAME`.")
    repeats: int = calibrating.USUAL_TRIALS


class StartedCalibration(Model):
    run_id: int
    notices: list[PreflightMessage]


class CalibratedGolden(Findings):
    case_id: int
    case: str
    is_applied: bool


class CalibrationDetails(Model):
    state: calibrating.State
    reason: str = Field(description="For a pause or a failure.")
    goldens: Page[CalibratedGolden]


class CalibrationApproval(Model):
    case_ids: Ids | None = Field(default=None, description="Without any, every proposal.")


@operation("POST", "agents/{agent_id}/calibrations/", status=201, tool=True)
def start_calibration(agent: Agent, body: NewCalibration, caller: Caller) -> StartedCalibration:
    """Run goldens several times against a trusted version, to learn what to loosen. Nothing is changed yet."""
    cases = cases_tagged(agent, body.tags)
    cases = chosen(cases, body.case_ids) if body.case_ids else cases
    plan = calibrating.calibration_plan(agent=agent, cases=cases, target=body.target, repeats=body.repeats)
    calibration = calibrating.calibration_start(plan=plan, user=caller.user, reserved=caller.works)
    return StartedCalibration(run_id=calibration.run_id, notices=plan.notices)


@operation("GET", "runs/{run_id}/calibration/", tool=True)
def get_calibration(run: Run, query: Paging) -> CalibrationDetails:
    """Once its `state` is `ready`: each golden as proposed, and where the agent is unstable."""
    calibration = _calibration_of(run)
    state, reason = calibrating.state_of(calibration)
    rows = calibration.cases.select_related("case").defer("case__definition")
    return CalibrationDetails(state=state, reason=reason, goldens=page_of(rows, query, _row))


@operation("POST", "runs/{run_id}/calibration/apply/", tool=True)
def apply_calibration(run: Run, body: CalibrationApproval, user: User) -> Count:
    """Save the proposed goldens as new revisions, all or none."""
    calibration = _calibration_of(run)
    return Count(count=calibrating.calibration_apply(calibration=calibration, case_ids=body.case_ids, user=user))


def _calibration_of(run: Run) -> Calibration:
    if calibration := Calibration.objects.filter(run=run).first():
        return calibration
    raise ApiError("not_found", f"{run} is no calibration.")


def _row(row: CalibratedCase) -> CalibratedGolden:
    return CalibratedGolden(**dict(row.findings), case_id=row.case_id, case=row.case.name, is_applied=row.is_applied)
