"""Making a golden expect what the agent did in a result."""

from collections.abc import Sequence
from dataclasses import dataclass

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.cases.models import CaseType, TestCase
from apps.cases.services import acceptance, case_accept, cases_create, cases_lock
from apps.conversations.goldens import golden_recorded
from apps.core.errors import RefusedError, StaleError
from apps.runs.models import Result
from evalconsole.engine.analysis.accepting.golden import Played
from evalconsole.engine.schema.cases import Golden


@dataclass(frozen=True)
class Acceptable:
    case: TestCase
    golden: Golden  # as it would be saved
    caveats: list[str]
    played: Played
    turn: int | None
    origin: str


def acceptable(result: Result, turn: int | None = None) -> Acceptable:
    """With a `turn`, only that one."""
    case, golden = result.case, result.run_case.definition
    if case is None:
        raise RefusedError("This test case has been deleted since the run, so there is no golden to change.")
    if not isinstance(golden, Golden):
        raise RefusedError("Only a golden’s result can be accepted.")
    if not result.decided:
        raise RefusedError("This result has no verdict, so there is nothing to accept. Let a run finish first.")
    played = Played(golden, result.conversation, result.verdict)
    accepted = acceptance(case, played, turn)
    origin = f"Accepted {f'turn {turn} ' if turn else ''}from {result.run}"
    return Acceptable(case, accepted.golden, accepted.caveats, played, turn, origin)


def result_accept(*, shown: Acceptable, revision: int, user: User) -> None:
    """`revision` is the test case's, when its difference was shown."""
    case_accept(
        case=shown.case, played=shown.played, turn=shown.turn, revision=revision, user=user, origin=shown.origin
    )


def results_accept(*, shown: Sequence[Acceptable], seen: list[str], user: User) -> None:
    """All or none, and only while each case is at the revision whose difference was `seen`, as “id:revision”."""
    changed = RefusedError("Someone has just changed one of these test cases. Look at the differences again.")
    if not shown or seen != [f"{one.case.pk}:{one.case.revision}" for one in shown]:
        raise changed
    try:
        with audited("Accepted results as the goldens", lock=cases_lock(shown[0].case.agent_id)):
            for one in shown:
                result_accept(shown=one, revision=one.case.revision, user=user)
    except StaleError:
        raise changed from None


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
