from hypothesis import given, settings
from hypothesis import strategies as st

from evalconsole.demo.agent import sample_agent
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.execution.runner import converse
from evalconsole.engine.judges.base import Ruling
from evalconsole.engine.schema.conversation import EndReason
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.verdicts import Kind, Outcome, Status
from tests.engine.harness import with_client
from tests.engine.simulation.harness import event, goal, run, simulation, utterance
from tests.support.agents.simulated import play
from tests.support.servers import Response, in_order, say

GOODBYE = {"steps": [say("Renewed. Bye!")], "ended": True}


def test_a_first_reply_that_only_asks_for_details_does_not_end_the_step():
    result = run(simulation(goal("Renew")), in_order("Which book?", "Renewed."), play(step=in_order(False, True)))
    assert (result.status, result.conversation.ending) == (Status.PASS, EndReason.COMPLETED)
    assert result.conversation.steps[0].turns == [1, 2]
    assert [len(live.turns) for live in result.live] == [1, 2]


def test_a_goal_met_in_the_reply_that_ends_the_session_is_complete():
    result = run(simulation(goal("Greet"), goal("Renew")), in_order("Hello", GOODBYE))
    assert (result.steps, result.status) == (["complete", "complete"], Status.PASS)


def test_the_first_step_out_of_turns_ends_the_conversation_and_blocks_the_rest():
    case = simulation(goal("One"), goal("Two"), goal("Pay the fine", max_turns=2), goal("Four"))
    result = run(case, script=play(step=lambda data: data["criterion"] != "Pay the fine"))
    assert result.steps == ["complete", "complete", "incomplete", "not_attempted"]
    assert "“Pay the fine”" in result.conversation.steps[3].justification
    assert (len(result.sent), result.conversation.ending) == (4, EndReason.STEP_INCOMPLETE)
    assert (result.status, result.verdict.metrics.goals_achieved) == (Status.FAIL, 0.5)
    assert result.verdict.reason.startswith("Goal 3 of 4 (“Pay the fine”): Not achieved in 2 turns.")
    assert len(result.verdict.turns) == 4


def test_steps_left_when_the_agent_ends_the_session_fail():
    result = run(simulation(goal("Renew"), goal("Pay")), GOODBYE)
    assert (result.steps, result.status) == (["complete", "not_attempted"], Status.FAIL)
    assert result.conversation.ending is EndReason.AGENT_ENDED
    assert "ended the session at the goal “Renew”" in result.verdict.reason


def test_a_judges_fault_is_an_error_and_never_an_incomplete_step():
    result = run(simulation(goal("Renew"), goal("Pay")), script=play(step="cannot_tell"))
    assert (result.steps, result.status) == (["error", "not_attempted"], Status.ERROR)
    assert result.verdict.cause[1].party is Party.JUDGE
    assert result.verdict.metrics.goals_achieved is None


def test_an_unanswered_turn_is_kept_as_an_error_of_the_connection():
    result = run(simulation(goal("Renew"), goal("Pay")), in_order("Done.", Response(status=400)))
    assert (result.steps, result.status) == (["complete", "error"], Status.ERROR)
    assert result.conversation.turns[1].inputs[0].text == "Hello"
    assert result.verdict.reason.startswith("Turn 2, agent connection error")


def test_fixed_steps_are_sent_as_written_and_have_one_turn():
    case = simulation(event("wake"), utterance(" How can I help you? "), utterance("B-12", "Confirms"), goal("Pay"))
    result = run(case, script=play(step=False))
    assert [body["input"] for body in result.sent] == [
        {"event": "wake"},
        {"text": " How can I help you? "},
        {"text": "B-12"},
    ]
    assert result.steps == ["complete", "complete", "incomplete", "not_attempted"]
    assert not result.questions("user_message")


def test_silence_does_not_complete_a_step_without_criteria():
    assert run(simulation(utterance("Hi")), []).steps == ["incomplete"]


def test_an_agent_that_starts_is_welcomed_once_and_outside_any_step():
    result = run(simulation(goal("Renew", max_turns=1), max_turns=1), settings={"starter": "agent"})
    assert (result.heard, result.conversation.steps[0].turns) == (["welcome", "Hello"], [2])
    assert run(simulation(event("welcome")), settings={"starter": "agent"}).heard == ["welcome"]


def test_the_name_is_the_overall_goal_unless_it_states_none():
    case = simulation(goal("Renew"), name="Test 3")
    unsatisfied = run(case, script=play(user_goal=False))
    assert (unsatisfied.status, unsatisfied.questions("user_goal")[0]["goal"]) == (Status.FAIL, "Test 3")
    result = run(case, script=play(user_goal="no_goal"))
    assert (result.status, result.verdict.metrics.user_goal) == (Status.PASS, None)
    assert (result.check(Kind.USER_GOAL).score, result.check(Kind.USER_GOAL).outcome) == (-1, Outcome.UNSCORED)


def test_a_simulation_that_checks_nothing_is_an_error():
    result = run(simulation(utterance("Hi")), script=play(user_goal="no_goal"))
    assert result.status is Status.ERROR
    assert "checks nothing" in result.verdict.reason


class ListedJudge:
    name = "listed"

    def __init__(self, answers):
        self.answers, self.asked = iter(answers), []

    async def step(self, aim, *_, **__):
        met = next(self.answers, False)
        self.asked.append((int(aim.text), met))
        if met is None:
            raise FaultError(Party.JUDGE, "Down.")
        return Ruling(met=met, reason="Listed.")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.integers(0, 4), min_size=1, max_size=6),  # each step's turn limit; 0 makes it a static utterance
    st.lists(st.sampled_from([True, True, True, False, False, False, None]), max_size=20),
    st.integers(1, 15),
)
def test_no_sequence_of_rulings_reopens_a_step_skips_one_or_exceeds_a_limit(limits, answers, overall_limit):
    steps = [
        goal("Ask about pets", str(index), max_turns=limit) if limit else utterance("Hello", str(index))
        for index, limit in enumerate(limits)
    ]
    case, setup, judge = simulation(*steps, max_turns=overall_limit), RunSetup(agent=AGENT), ListedJudge(answers)
    held = with_client(lambda http: converse(case, setup, connector_for(setup, http), judge, http))

    completed = 0
    for index, met in judge.asked:
        assert index == completed
        completed += met is True
    assert len(judge.asked) == len(held.turns) <= overall_limit
    assert [number for step in held.steps for number in step.turns] == list(range(1, len(held.turns) + 1))
    assert all(len(step.turns) <= max(limit, 1) for step, limit in zip(held.steps, limits, strict=True))
    assert [step.status == "complete" for step in held.steps] == [index < completed for index in range(len(limits))]
    assert all(step.status == "not_attempted" for step in held.steps[completed + 1 :])
    assert all(step.justification for step in held.steps)
    assert (held.ending is EndReason.COMPLETED) == (completed == len(limits))
    assert (held.ending is EndReason.FAULT) == (judge.asked[-1][1] is None)


AGENT = sample_agent(1)
