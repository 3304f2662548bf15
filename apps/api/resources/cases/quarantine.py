"""Setting flaky test cases aside."""

from datetime import datetime

from pydantic import Field

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.api.operations import operation
from apps.api.resources.cases.cases import CaseIds
from apps.api.shapes import Count, Page, Paging, Shown, chosen, page_of
from apps.cases.models import TestCase
from apps.runs.services.quarantine import (
    LONGEST_REASON,
    STABLE_PASSES,
    cases_quarantine,
    cases_release,
    passes_in_a_row,
)


class Quarantining(CaseIds):
    reason: str = Field(min_length=1, max_length=LONGEST_REASON)


class QuarantinedCase(Shown):
    id: int
    name: str
    quarantine: str = Field(description="The reason.")
    quarantined_by: str
    quarantined_at: datetime
    passes_in_a_row: int = 0
    is_stable: bool = Field(default=False, description=f"It has passed {STABLE_PASSES} times in a row: release it.")


@operation("GET", "agents/{agent_id}/quarantine/", tool=True)
def list_quarantined_cases(agent: Agent, query: Paging) -> Page[QuarantinedCase]:
    """With their reasons, and whether they are ready for release."""
    cases = agent.cases.exclude(quarantine="").defer("definition", "search_text").order_by("name")
    passes = passes_in_a_row(cases)

    def row(case: TestCase) -> QuarantinedCase:
        count = passes.get(case.pk, 0)
        shown = QuarantinedCase.model_validate(case)
        return shown.model_copy(update={"passes_in_a_row": count, "is_stable": count >= STABLE_PASSES})

    return page_of(cases, query, row)


@operation("POST", "agents/{agent_id}/cases/quarantine/", tool=True)
def quarantine_cases(agent: Agent, body: Quarantining, user: User) -> Count:
    """From the next run on, these flaky cases still run but decide no gate, comparison or notice."""
    cases = chosen(agent.cases.all(), body.case_ids)
    return Count(count=cases_quarantine(agent=agent, cases=cases, reason=body.reason, user=user))


@operation("POST", "agents/{agent_id}/cases/release/", tool=True)
def release_cases(agent: Agent, body: CaseIds) -> Count:
    """End their quarantine. Counts those that had one."""
    return Count(count=cases_release(agent=agent, cases=chosen(agent.cases.all(), body.case_ids)))
