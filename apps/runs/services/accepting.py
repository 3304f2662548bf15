"""Making a golden expect what the agent did in a result."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from apps.accounts.audit import actor, audited
from apps.accounts.models import User
from apps.agents.model_connections.roles import judge_options
from apps.cases.bulk.changes import bulk_save
from apps.cases.models import BulkChange, CaseType, TestCase
from apps.cases.services import case_save, cases_create, cases_lock
from apps.conversations.goldens import golden_recorded
from apps.core.database import writing
from apps.core.errors import ForbiddenError, RefusedError, StaleError
from apps.runs.keys import agent_as_rotated, with_keys
from apps.runs.models import ReplayedTurns, Result
from evalconsole.engine.analysis.accepting.golden import Accepted, Played, UnacceptableError, accept, also_acceptable
from evalconsole.engine.analysis.accepting.later_turns import accept_later_turns, first_outdated
from evalconsole.engine.common.faults import BlockedError
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.execution.preflight import with_tools_held_back
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import judge_for
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.settings import Replay

KEPT_FOR = timedelta(hours=1)


@dataclass(frozen=True)
class Acceptable:
    case: TestCase
    golden: Golden  # as it would be saved
    caveats: list[str]
    origin: str


def acceptable(result: Result, turn: int | None = None, *, also: bool = False) -> Acceptable:
    """With a `turn`, only that one, whose reply can `also` be acceptable beside the expected one.

    This may call the agent, so never call it in a transaction.
    """
    case, golden = result.case, result.run_case.definition
    if case is None:
        raise RefusedError("This test case has been deleted since the run, so there is no golden to change.")
    if not (isinstance(golden, Golden) and isinstance(case.definition, Golden)):
        raise RefusedError("Only a golden’s result can be accepted.")
    if not result.decided:
        raise RefusedError("This result has no verdict, so there is nothing to accept. Let a run finish first.")
    if golden.filled or case.definition.placeholders:
        raise RefusedError("This golden has placeholders, which accepting would replace with one result's values.")
    if also and turn is None:
        raise RefusedError("Name the turn whose reply is also acceptable.")
    played, current = Played(golden, result.conversation, result.verdict), case.definition
    try:
        accepted = also_acceptable(played, current, turn) if also and turn else accept(played, current, turn)
        is_stable = result.run.setup.settings.goldens.replay is Replay.STABLE
        if is_stable and accepted.golden != case.definition and (start := first_outdated(golden, accepted.golden)):
            accepted = _with_later_turns(result, case, turn, accepted, start)
    except UnacceptableError as error:
        raise RefusedError(str(error)) from error
    origin = f"Accepted {'another reply to ' * also}{f'turn {turn} ' if turn else ''}from {result.run}"
    return Acceptable(case, accepted.golden, accepted.caveats, origin)


def _with_later_turns(result: Result, case: TestCase, turn: int | None, accepted: Accepted, start: int) -> Accepted:
    key = {"result": result, "turn": turn, "case_revision": case.revision}
    if shown := ReplayedTurns.objects.filter(**key, created_at__gt=timezone.now() - KEPT_FOR).last():
        return Accepted(shown.golden, shown.caveats)
    run, why = result.run, f"Turn {start} changes, so the later turns must be played again on the new history."
    if run.is_imported:
        raise RefusedError(f"{why} An imported run's agent is never called: run the test case, and accept that result.")
    if isinstance(user := actor(), User) and not user.is_editor:
        raise ForbiddenError(f"{why} Only editors and admins can do that.")
    assert isinstance(case.definition, Golden)
    start = min(start, turn or start)
    golden = accepted.golden.model_copy(update={"turns": accepted.golden.turns[:start] + case.definition.turns[start:]})
    setup = with_keys(run, every_role=True).model_copy(update={"agent": agent_as_rotated(run), "modality": "text"})
    setup = setup if run.choices.tool_fakes is not None else with_tools_held_back(setup)

    async def play() -> Accepted:
        async with Outbound(settings.OUTBOUND_HOSTS) as http:
            return await accept_later_turns(
                golden, start, setup, connector_for(setup, http), judge_for(setup.judge, http, judge_options())
            )

    try:
        later = asyncio.run(play())
    except BlockedError as error:
        raise RefusedError(f"{why} {str(error).replace(', then resume.', '.')}") from None
    outdated = tuple(f"Turn {number} " for number in range(start + 1, len(golden.turns) + 1))
    caveats = [f"Turn {start} changes, so the turns after it were played again on the new history."]
    caveats += [one for one in accepted.caveats if not one.startswith(outdated)] + later.caveats
    with writing():
        ReplayedTurns.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        ReplayedTurns.objects.create(**key, golden=later.golden, caveats=caveats)
    return Accepted(later.golden, caveats)


def result_accept(*, shown: Acceptable, revision: int, user: User) -> None:
    """`revision` is the test case's, when its difference was shown."""
    with audited("Accepted a result as the golden", shown.case, note=f"{shown.origin}."):
        if revision != shown.case.revision:
            raise StaleError(f"{shown.case.updated_by} changed this test case meanwhile.", shown.case.revision)
        case_save(case=shown.case, definition=shown.golden, revision=revision, user=user, origin=shown.origin)


def results_accept(*, shown: Sequence[Acceptable], seen: list[str], user: User) -> BulkChange:
    """All or none, and only while each case is at the revision whose difference was `seen`, as “id:revision”."""
    changed = RefusedError("Someone has just changed one of these test cases. Look at the differences again.")
    if not shown:
        raise changed
    agent, changes = shown[0].case.agent, [(one.case, one.golden) for one in shown]
    with audited("Accepted results as the goldens", lock=cases_lock(agent.pk)):
        now = dict(agent.cases.filter(pk__in=[one.case.pk for one in shown]).values_list("pk", "revision"))
        as_read = [f"{one.case.pk}:{one.case.revision}" for one in shown if now.get(one.case.pk) == one.case.revision]
        is_as_seen = len(as_read) == len(shown) and seen == as_read
        if is_as_seen and (change := bulk_save(agent=agent, changes=changes, title=shown[0].origin, user=user)):
            return change
        raise changed


def result_to_golden(*, result: Result, name: str, tags: list[str], notes: str, user: User) -> TestCase:
    if result.run_case.type == CaseType.GOLDEN:
        raise RefusedError("This is a golden's result. Accept it instead.")
    if not result.decided or result.broken_off:
        raise RefusedError("This conversation has not ended properly, so it cannot become a golden.")
    run, source = result.run, result.run_case.definition
    given = run.setup.agent.defaults | run.setup.variables  # by the version and the environment, which others differ in
    defaults = {key: value for key, value in given.items() if key not in source.variables | run.choices.variables}
    golden = golden_recorded(result.conversation.turns, name=name, defaults=defaults)
    inherited = {"language": source.language, "environments": source.environments}
    golden = golden.model_copy(update={"tags": tags, "notes": notes, **inherited})
    origin = f"Saved from a conversation of “{source.name}” in {run}"
    [case] = cases_create(agent=run.agent, definitions=[golden], user=user, origin=origin)
    return case
