"""From a simulated conversation to a golden."""

from apps.accounts.models import User
from apps.cases.models import CaseType, TestCase
from apps.cases.services import cases_create
from apps.conversations.goldens import golden_recorded
from apps.core.errors import RefusedError
from apps.runs.models import Result


def result_to_golden(*, result: Result, name: str, tags: list[str], notes: str, user: User) -> TestCase:
    if result.run_case.type == CaseType.GOLDEN:
        raise RefusedError("This is a golden's result. Accept it instead.")
    if not result.decided or result.broken_off:
        raise RefusedError("This conversation has not ended properly, so it cannot become a golden.")
    run, source = result.run, result.run_case.definition
    golden = golden_recorded(result.conversation.turns, name=name, defaults=run.setup.agent.defaults)
    inherited = {"language": source.language, "environments": source.environments}
    golden = golden.model_copy(update={"tags": tags, "notes": notes, **inherited})
    origin = f"Saved from a conversation of “{source.name}” in {run}"
    [case] = cases_create(agent=run.agent, definitions=[golden], user=user, origin=origin)
    return case
