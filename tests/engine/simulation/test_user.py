import json

import pytest

from evalconsole.engine.common.faults import Party
from evalconsole.engine.execution.simulation.base import Brief, Exchange
from evalconsole.engine.execution.simulation.guard import breach
from evalconsole.engine.schema.conversation import EndReason
from evalconsole.engine.schema.personas import BUILT_IN_PERSONAS, Persona
from evalconsole.engine.schema.verdicts import Status
from tests.engine.harness import golden, turn
from tests.engine.simulation.harness import goal, run, scenario, simulation
from tests.support.agents.simulated import done, play
from tests.support.servers import Response, call, completion, data_of, in_order, say, task_of

HIDDEN_GOAL = "The user wants to renew an overdue loan"
PERSONA = Persona(name="Thrifty", personality="Haggles over every cent and wants a voucher.", context="A student")
SLIPS = {HIDDEN_GOAL: "reveals", "Wie kann ich Ihnen helfen?": "as_agent"}


def catches(data):
    return SLIPS.get(data["message"], "in_role")


@pytest.mark.parametrize("slip", [*SLIPS, " ", "<think>I should ask to renew"])
def test_a_turn_that_breaks_the_rules_is_retried_and_never_reaches_the_agent(slip):
    result = run(scenario(goal=HIDDEN_GOAL), script=play(in_order(slip, done("Can I renew my book?")), slip=catches))
    assert result.heard == ["Can I renew my book?"]
    assert result.status is Status.PASS


@pytest.mark.parametrize("case", [scenario(goal=HIDDEN_GOAL), simulation(goal(HIDDEN_GOAL), goal("Leave"))])
def test_a_third_slip_is_an_error_of_the_simulated_user(case):
    result = run(case, script=play(lambda _: HIDDEN_GOAL, slip=catches))
    assert (result.heard, result.status, result.conversation.ending) == ([], Status.ERROR, EndReason.FAULT)
    assert result.verdict.cause[1].party is Party.SIMULATED_USER
    assert "simulated user error" in result.verdict.reason.lower()
    assert "reveals" in result.verdict.reason


def test_an_outage_of_the_user_model_is_no_failure_of_the_agent():
    result = run(scenario({"type": "message", "text": "renewed"}), script=play(["Hi", Response(status=400)]))
    assert result.status is Status.ERROR
    assert {check.party for check in result.verdict.overall} == {Party.SIMULATED_USER}


@pytest.mark.parametrize(
    ("message", "broken"),
    [
        ("It is AB-20417, for 2 nights from 2027-04-06, at most 1500.", None),
        ("予約番号はAB-20417です。", None),
        ("Yes, room 41200, and write to ida@example.org.", None),
        ("hi!", "same as the last"),
        ("It is AB-20471", "must have “AB-20417”"),
        ("It is ab-20417", "must have “AB-20417”"),
        ("Write to ida@example.com", "must have “ida@example.org”"),
        ("My account is 99887766", "never given"),
        ("We have single, double and twin rooms free, such as 41200.", "as the agent"),
    ],
)
def test_the_guard_refuses_repeats_echoes_and_wrong_identifiers(message, broken):
    heard = [Exchange("Hi", "We have single, double and twin rooms free, such as 41200.")]
    found = breach(message, Brief("Book", "Booking: AB-20417\nida@example.org", [], heard, may_end=True), PERSONA)
    assert broken in found if broken else found is None


@pytest.mark.parametrize("case", [scenario(), simulation(goal("Renew", "Renews it", max_turns=5))])
def test_a_user_with_nothing_new_to_say_gives_up_on_an_agent_that_repeats_itself(case):
    user = play(lambda data: "Renew it" if data["conversation"] else "Hello", step=False, user_goal=False)
    stuck = run(case, "Pardon?", user)
    assert (stuck.heard, stuck.status) == (["Hello", "Renew it"], Status.FAIL)
    moving = run(case, in_order("Pardon?", "Which book?"), user)
    assert (moving.heard, moving.verdict.cause[1].party) == (["Hello", "Renew it"], Party.SIMULATED_USER)


def test_whether_the_user_is_done_is_asked_apart_and_its_goodbye_is_sent():
    def script(body):
        if task_of(body) == "user_message":
            return {"message": "Bye" if data_of(body)["leaving"] else "Renew it"}
        return {"done": True} if task_of(body) == "user_done" else play()(body)

    result = run(scenario(), script=script)
    assert (result.heard, result.conversation.ending) == (["Renew it", "Bye"], EndReason.USER_ENDED)


def test_reasoning_is_stripped():
    inside = completion(json.dumps({"message": "<think>I must renew</think>Renew it"}))
    outside = completion('<think>{"message": "secret"}</think>{"message": "Hi"}')
    assert run(scenario(), script=play([outside, inside])).heard == ["Hi", "Renew it"]


def test_the_last_message_is_delivered_and_answered_before_anything_is_judged():
    result = run(scenario(), in_order("Sure?", "Cancelled."), play(["Cancel my hold", done("yes, cancel it")]))
    assert result.heard == ["Cancel my hold", "yes, cancel it"]
    assert result.conversation.ending is EndReason.USER_ENDED
    assert result.questions("user_goal")[0]["conversation"][-1]["text"] == "Cancelled."


def test_a_user_with_nothing_to_add_sends_nothing_but_must_speak_once():
    assert run(scenario(), script=play(["Renew it", done()])).heard == ["Renew it"]
    assert run(scenario(), script=play([done()])).status is Status.ERROR


def test_each_side_sees_only_its_own_part():
    case = simulation(goal("Renew Dune", "CRITERION", user_information="Card 7731"), goal("LATER"))
    reply = [*call("secret_tool", {}, "RAW"), say("Which card?")]
    script = play(["Hello there"], step=in_order(False, True))
    result = run(case, reply, script, persona=PERSONA, agent={"tools": [{"name": "secret_tool"}]})
    first_goal = json.dumps([body for body in result.asked if task_of(body) == "user_message"][:2])
    assert all(seen in first_goal for seen in ("Renew Dune", "Card 7731", "voucher", "A student", "Which card?"))
    assert not any(hidden in first_goal for hidden in ("secret_tool", "RAW", "LATER", "CRITERION"))
    assert not any(hidden in json.dumps(result.sent) for hidden in ("Dune", "7731", "voucher", "LATER", "CRITERION"))
    assert (result.conversation.persona, result.conversation.simulated_user) == (PERSONA, "actor")


def test_a_step_is_judged_on_its_criterion_alone():
    result = run(simulation(goal("Get a voucher", "Asks for the order number")), "Order number?", persona=PERSONA)
    [question] = result.questions("step")
    assert question["criterion"] == "Asks for the order number"
    assert "voucher" not in json.dumps(question)


@pytest.mark.parametrize(
    "case",
    [
        golden(turn("Hi", "Done."), variables={"brand": "Acme"}),
        scenario(variables={"brand": "Acme"}),
        simulation(goal("Renew"), variables={"brand": "Acme"}),
    ],
)
def test_the_agent_sees_a_cases_variables_over_the_runs_and_its_own(case):
    defaults = [{"name": name, "default": "default"} for name in ("brand", "tier", "region")]
    result = run(case, agent={"variables": defaults}, run={"variables": {"brand": "run", "tier": "run"}})
    assert result.sent[0]["variables"] == {"brand": "Acme", "tier": "run", "region": "default"}


def test_built_in_personas_have_distinct_names():
    assert len({persona.name for persona in BUILT_IN_PERSONAS}) == len(BUILT_IN_PERSONAS) > 1
