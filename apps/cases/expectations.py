"""The judged expectations that an agent's test cases share. Saving a case adds those that it brings."""

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.models import SharedExpectation, prompt_key
from apps.cases.services import cases_lock, cases_update
from apps.core.errors import RefusedError, StaleError
from evalconsole.engine.schema.cases import JudgedExpectation


def shared_expectations(agent: Agent) -> list[JudgedExpectation]:
    return [one.definition for one in agent.shared_expectations.all()]


def expectation_create(*, agent: Agent, definition: JudgedExpectation) -> None:
    with audited("Added an expectation", lock=cases_lock(agent.pk)):
        _store(SharedExpectation(agent=agent, revision=0), definition)


def expectation_update(*, shared: SharedExpectation, definition: JudgedExpectation, revision: int, user: User) -> int:
    """Returns how many test cases use it. Each gets a new revision."""
    with audited("Changed an expectation", shared, lock=cases_lock(shared.agent_id)):
        current = SharedExpectation.objects.filter(pk=shared.pk).first()
        if current is None:
            raise RefusedError("Someone has deleted this expectation.")
        if current.revision != revision:
            raise StaleError("Someone else changed this expectation while you were editing it.", current.revision)
        old_key = current.prompt_key
        _store(current, definition)
        return _replace_copies(current, old_key, definition, user, f"Expectation “{current}” edited")


def expectation_delete(*, shared: SharedExpectation, user: User) -> int:
    """Returns how many test cases used it. Each gets a new revision without it."""
    with audited("Deleted an expectation", shared, lock=cases_lock(shared.agent_id)):
        current = SharedExpectation.objects.filter(pk=shared.pk).first()
        if current is None:
            return 0
        users = _replace_copies(current, current.prompt_key, None, user, f"Expectation “{current}” deleted")
        current.delete()
    return users


def _store(shared: SharedExpectation, definition: JudgedExpectation) -> None:
    others, key = shared.agent.shared_expectations.exclude(pk=shared.pk or 0), prompt_key(definition.prompt)
    if twin := others.filter(prompt_key=key).first():
        raise RefusedError(f"The expectation “{twin}” has this prompt already. Use that one, or change the prompt.")
    if others.filter(name=definition.name).exists():
        raise RefusedError(f"There is an expectation named “{definition.name}” already. Choose another name.")
    shared.definition, shared.name, shared.prompt_key = definition, definition.name, key
    shared.revision += 1
    shared.save()


def _replace_copies(shared: SharedExpectation, key: str, new: JudgedExpectation | None, user: User, origin: str) -> int:
    changes = []
    for case in shared.cases.all():
        judged = [new if prompt_key(one.prompt) == key else one for one in case.definition.judged_expectations]
        changes.append((case, case.definition.model_copy(update={"judged_expectations": [*filter(None, judged)]})))
    cases_update(agent=shared.agent, changes=changes, user=user, origin=origin)
    return len(changes)
