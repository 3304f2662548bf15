from apps.accounts.models import User
from apps.agents.models import Agent
from apps.api.operations import operation
from apps.api.shapes import Page, Paging, Revision, Shown, page_of
from apps.cases.expectations import expectation_create, expectation_delete, expectation_update
from apps.cases.models import SharedExpectation
from evalconsole.engine.schema.cases import JudgedExpectation


class ExpectationChange(Shown):
    revision: Revision
    definition: JudgedExpectation


class ExpectationRow(ExpectationChange):
    id: int
    agent_id: int


@operation("GET", "agents/{agent_id}/expectations/")
def list_expectations(agent: Agent, query: Paging) -> Page[ExpectationRow]:
    """The judged expectations that the agent's test cases share. A case uses one by having its prompt."""
    return page_of(agent.shared_expectations.all(), query, ExpectationRow.model_validate)


@operation("POST", "agents/{agent_id}/expectations/", status=201)
def create_expectation(agent: Agent, body: JudgedExpectation) -> ExpectationRow:
    expectation_create(agent=agent, definition=body)
    return get_expectation(agent.shared_expectations.get(name=body.name))


@operation("GET", "expectations/{expectation_id}/")
def get_expectation(expectation: SharedExpectation) -> ExpectationRow:
    return ExpectationRow.model_validate(expectation)


@operation("PUT", "expectations/{expectation_id}/")
def replace_expectation(expectation: SharedExpectation, body: ExpectationChange, user: User) -> ExpectationRow:
    """Each test case that uses it gets a new revision."""
    expectation_update(shared=expectation, definition=body.definition, revision=body.revision, user=user)
    expectation.refresh_from_db()
    return get_expectation(expectation)


@operation("DELETE", "expectations/{expectation_id}/")
def delete_expectation(expectation: SharedExpectation, user: User) -> None:
    """Each test case that uses it gets a new revision without it."""
    expectation_delete(shared=expectation, user=user)
