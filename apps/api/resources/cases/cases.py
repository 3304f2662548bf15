from datetime import datetime
from typing import Any

from django.db.models import Count as CountOf
from pydantic import Field, field_validator

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.api.errors import invalid
from apps.api.operations import operation
from apps.api.shapes import Count, Ids, Page, Paging, Revision, Shown, chosen, filtered, page_of, query_of
from apps.cases.bulk.changes import cases_tag
from apps.cases.editing.catalogue import EDITORS, known_of
from apps.cases.editing.editor import Known
from apps.cases.filters import CaseFilter
from apps.cases.models import CaseType, TestCase
from apps.cases.services import case_save, cases_create, cases_delete, cases_duplicate
from apps.cases.suggestions import probes_add, scenarios_suggested
from apps.core.errors import RefusedError
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Model, Name
from evalconsole.engine.schema.cases import Case, Scenario
from evalconsole.engine.text.placeholders import with_placeholders
from evalconsole.formats.parsing.yaml_loading import KeyPath


class CaseRow(Shown):
    id: int
    agent_id: int
    name: str
    type: CaseType
    tags: list[str]
    revision: int
    updated_by: str
    updated_at: datetime
    quarantine: str = Field(description="Why it is quarantined; empty if it is not.")

    @field_validator("tags", mode="before")
    @classmethod
    def _by_name(cls, tags: object) -> object:
        return [tag.name for tag in tags.all()] if hasattr(tags, "all") else tags


class CaseWithDefinition(CaseRow):
    definition: Case
    origin: str
    warnings: list[str] = []


CaseQuery: Any = query_of(CaseFilter, "q", "type", "tag", "exclude_tag", "status", "environment")


class NewCases(Model):
    cases: list[Case] = Field(min_length=1, max_length=limits.CASES_PER_IMPORT)


class AddedCases(Model):
    ids: list[int]
    warnings: list[str] = []


class SuggestedScenarios(Model):
    items: list[Scenario]


class CaseChange(Model):
    revision: Revision
    definition: Case


class CaseIds(Model):
    case_ids: Ids


class Tagging(CaseIds):
    add: list[Name] = []
    remove: list[Name] = []


class TagRow(Shown):
    name: str
    case_count: int


@operation("GET", "agents/{agent_id}/cases/", tool=True)
def list_cases(agent: Agent, query: CaseQuery) -> Page[CaseRow]:
    """The agent's test cases by name, without their definitions. `status` is in its latest run, in `environment`."""
    cases = filtered(CaseFilter, query, agent).cases.prefetch_related("tags")
    cases = cases.defer("definition", "names_used", "notes", "search_text")
    return page_of(cases, query, CaseRow.model_validate)


@operation("POST", "agents/{agent_id}/cases/", status=201, tool=True)
def add_cases(agent: Agent, body: NewCases, user: User) -> AddedCases:
    """Add goldens, scenarios or simulations, all or none. Each needs its `type`, and a name that is not taken."""
    known, definitions = known_of(agent), [with_placeholders(case) for case in body.cases]
    warnings = [
        f"“{case.name}”: {warning}"
        for index, case in enumerate(definitions)
        for warning in _review(case, known, ("cases", index))
    ]
    cases = cases_create(agent=agent, definitions=definitions, user=user, origin="Added through the API")
    return AddedCases(ids=[case.pk for case in cases], warnings=warnings)


@operation("POST", "agents/{agent_id}/cases/suggestions/", tool=True)
def suggest_scenarios(agent: Agent) -> SuggestedScenarios:
    """Ask the helper's model for scenarios that the agent lacks. Nothing is stored: `add_cases` takes them."""
    return SuggestedScenarios(items=scenarios_suggested(agent))


@operation("POST", "agents/{agent_id}/cases/probes/", status=201, tool=True)
def add_probes(agent: Agent, user: User) -> AddedCases:
    """Add the ready-made goldens for instruction leaks, injections, off-topic requests and improper promises."""
    return AddedCases(ids=[case.pk for case in probes_add(agent=agent, user=user)])


@operation("GET", "cases/{case_id}/", tool=True)
def get_case(case: TestCase) -> CaseWithDefinition:
    """A test case with its definition."""
    return CaseWithDefinition.model_validate(case)


@operation("PUT", "cases/{case_id}/", tool=True)
def replace_case(case: TestCase, body: CaseChange, user: User) -> CaseWithDefinition:
    """Save a new revision. A comparison of runs leaves out the cases that were edited between them."""
    if body.definition.type != case.type:
        raise RefusedError(f"“{case}” is a {case.type}, and cannot change its type. Add a new test case.")
    definition = with_placeholders(body.definition, case.definition)
    warnings = _review(definition, known_of(case.agent), ("definition",), stored=case.definition)
    case_save(case=case, definition=definition, revision=body.revision, user=user, origin="Edited through the API")
    return get_case(case).model_copy(update={"warnings": warnings})


@operation("DELETE", "cases/{case_id}/")
def delete_case(case: TestCase) -> None:
    """Its results stay."""
    cases_delete(agent=case.agent, cases=TestCase.objects.filter(pk=case.pk))


@operation("POST", "agents/{agent_id}/cases/delete/")
def delete_cases(agent: Agent, body: CaseIds) -> Count:
    return Count(count=cases_delete(agent=agent, cases=chosen(agent.cases.all(), body.case_ids)))


@operation("POST", "agents/{agent_id}/cases/duplicate/", status=201)
def duplicate_cases(agent: Agent, body: CaseIds, user: User) -> AddedCases:
    copies = cases_duplicate(agent=agent, cases=chosen(agent.cases.all(), body.case_ids), user=user)
    return AddedCases(ids=[copy.pk for copy in copies])


@operation("POST", "agents/{agent_id}/cases/tag/")
def tag_cases(agent: Agent, body: Tagging, user: User) -> None:
    cases_tag(agent=agent, cases=chosen(agent.cases.all(), body.case_ids), add=body.add, remove=body.remove, user=user)


@operation("GET", "agents/{agent_id}/tags/")
def list_tags(agent: Agent, query: Paging) -> Page[TagRow]:
    return page_of(agent.tags.annotate(case_count=CountOf("cases")).order_by("name"), query, TagRow.model_validate)


def _review(case: Case, known: Known, at: KeyPath, stored: Case | None = None) -> list[str]:
    """Refuses what the editor would, and returns its warnings."""
    fields = case.model_dump(mode="json") | {"placeholders": case.placeholders}
    remarks = EDITORS[case.type].read_fields(fields, known, stored).remarks
    if errors := [remark for remark in remarks if remark.level == "error"]:
        raise invalid([((*at, *error.path), error.message) for error in errors])
    return [remark.message for remark in remarks]
