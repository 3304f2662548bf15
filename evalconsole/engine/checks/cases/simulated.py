"""Scores the conversation of a scenario or a simulation, fresh or stored. The verdict is task completion."""

from evalconsole.engine.checks.cases.overall import check_judged, incomplete
from evalconsole.engine.checks.cases.scenario import check_expectation
from evalconsole.engine.checks.context import Scoring, decided, errored, pending, together, unscored
from evalconsole.engine.checks.evidence import evidence_for
from evalconsole.engine.checks.registry import Answer, check_turn
from evalconsole.engine.checks.stated import simulated_needs
from evalconsole.engine.checks.tool_defaults import as_its_tools_say
from evalconsole.engine.common.faults import Fault, FaultError, Party
from evalconsole.engine.connectors import capabilities_of
from evalconsole.engine.judges.base import BUILT_IN, Judge
from evalconsole.engine.schema.cases import Scenario, Simulation
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import SimulatedSettings
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome, Verdict, execution_error

_NOT_STORED = Fault(party=Party.CONSOLE, message="The stored conversation is incomplete. Run the case again.")


async def score_simulated(
    case: Scenario | Simulation, conversation: Conversation, setup: RunSetup, judge: Judge
) -> Verdict:
    """A simulation's steps keep the rulings that steered the conversation; all else is judged now."""
    case, settings = as_its_tools_say(case, setup.agent), setup.settings.simulated
    counts = settings.hallucination_counts
    scoring = Scoring(capabilities_of(setup.agent), setup.skip_unobservable, judge, case.language, counts, setup.agent)
    on_a_turn = next((turn.fault for turn in conversation.turns if turn.fault), None)
    gap = on_a_turn or conversation.fault
    steps_lost = isinstance(case, Simulation) and len(conversation.steps) != len(case.steps)
    if steps_lost or not (gap or conversation.turns):
        return Verdict(turns=[[] for _ in conversation.turns], overall=[execution_error(gap or _NOT_STORED)])

    by_turn = [_check_turn(scoring, conversation, index, setup) for index in range(len(conversation.turns))]
    *turns, (goal, *expectations) = await together([*by_turn, _check_whole(scoring, case, conversation, gap)])
    goal.counts = goal.counts and settings.goal_counts
    for check in expectations:
        check.counts = settings.expectations_count
    steps = _steps(case, conversation, gap) if isinstance(case, Simulation) else []
    faults = [execution_error(conversation.fault)] if conversation.fault and not any(one.party for one in steps) else []
    verdict = Verdict(turns=turns, overall=[*faults, *steps, *expectations, goal])
    if not gap and (reason := _why_nothing_is_checked(scoring, case, settings, goal)):
        verdict.overall.insert(0, execution_error(Fault(party=Party.TEST, message=reason)))
    return verdict


async def _check_turn(scoring: Scoring, conversation: Conversation, index: int, setup: RunSetup) -> list[Check]:
    turn = conversation.turns[index]
    if turn.fault:
        return [execution_error(turn.fault)]
    history = [item for earlier in conversation.turns[:index] for item in earlier.items]
    return await check_turn(scoring, Answer(turn, evidence_for(turn, history, setup)))


async def _check_whole(
    scoring: Scoring, case: Scenario | Simulation, conversation: Conversation, gap: Fault | None
) -> list[Check]:
    """The user's goal, then the expectations."""
    stated = case.expectations if isinstance(case, Scenario) else []
    return await together(
        [
            _user_goal(scoring.judge, case, conversation, gap),
            *(check_expectation(scoring, one, conversation, gap) for one in stated),
            *(check_judged(scoring, one, conversation, gap) for one in case.judged_expectations),
        ]
    )


async def _user_goal(judge: Judge, case: Scenario | Simulation, conversation: Conversation, gap: Fault | None) -> Check:
    goal, should_be = (case.goal, case.goal_should_be) if isinstance(case, Scenario) else (case.name, "satisfied")
    to_refuse = should_be == "refused"
    check = pending(Kind.USER_GOAL, subject="to be refused" if to_refuse else "", expected=goal)
    if should_be == "ignored":
        return unscored(check, "This scenario does not have its goal judged.")
    if gap:
        return errored(check, incomplete(gap))
    check.judge = judge.name
    if isinstance(case, Simulation) and judge.name == BUILT_IN:
        return unscored(check, "A simulation's steps decide it. Only a connected model judges it as a whole too.")
    try:
        found = await judge.user_goal(goal, conversation.history, to_refuse=to_refuse)
    except FaultError as error:
        return errored(check, error.fault)
    check.score = found.score
    if found.score in (0, 1):
        return decided(check, found.score == 1, found.reason)
    if isinstance(case, Simulation):
        return unscored(check, found.reason)
    rewrite = f"The goal states nothing to achieve. Rewrite it to say what the user wants. {found.reason}"
    return errored(check, Fault(party=Party.TEST, message=rewrite))


def _steps(simulation: Simulation, conversation: Conversation, gap: Fault | None) -> list[Check]:
    checks = []
    for step, outcome in zip(simulation.steps, conversation.steps, strict=True):
        check = pending(Kind.STEP, subject=step.label, expected=step.success_criteria or None, judge=outcome.judge)
        if outcome.status == "error" or (gap and outcome.status == "not_attempted"):
            checks.append(errored(check, Fault(party=(gap or _NOT_STORED).party, message=outcome.justification)))
        else:
            check.score = float(outcome.status == "complete")
            checks.append(decided(check, outcome.status == "complete", outcome.justification))
    return checks


def _why_nothing_is_checked(
    scoring: Scoring, case: Scenario | Simulation, settings: SimulatedSettings, goal: Check
) -> str | None:
    if goal.counts and goal.outcome is not Outcome.UNSCORED:
        return None
    needs = set(simulated_needs(case, settings, has_rules=bool(scoring.agent.rules)))
    if not needs:
        way_out = (
            "an expectation, or have its goal judged" if isinstance(case, Scenario) else "a goal or success criteria"
        )
        return f"This case checks nothing that counts under the settings. Add {way_out}."
    if scoring.skip_unobservable and not needs & {None, *scoring.capabilities}:
        return "Every check of this case was skipped. Add an expectation that this agent's connector can observe."
    return None
