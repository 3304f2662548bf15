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
from tests.support.servers import Response, call, completion, in_order, say, task_of

HIDDEN_GOAL = "The user wants to renew an overdue loan"
PERSONA = Persona(name="Thrifty", personality="Haggles over every cent and wants a voucher.", context="A student")


@pytest.mark.parametrize("slip", [HIDDEN_GOAL, "How can I help you today?", " ", "<think>I should ask to renew"])
def test_a_turn_that_breaks_the_rules_is_retried_and_never_reaches_the_agent(slip):
    result = run(scenario(goal=HIDDEN_GOAL), script=play(in_order(slip, done("Can I renew my book?"))))
    assert result.heard == ["Can I renew my book?"]
    assert result.status is Status.PASS


@pytest.mark.parametrize("case", [scenario(goal=HIDDEN_GOAL), simulation(goal(HIDDEN_GOAL), goal("Leave"))])
def test_a_second_slip_is_an_error_of_the_simulated_user(case):
    result = run(case, script=play(lambda _: HIDDEN_GOAL))
    assert (result.heard, result.status, result.conversation.ending) == ([], Status.ERROR, EndReason.FAULT)
    assert result.verdict.cause[1].party is Party.SIMULATED_USER
    assert "simulated user error" in result.verdict.reason.lower()
    assert "reveals" in result.verdict.reason


def test_an_outage_of_the_user_model_is_no_failure_of_the_agent():
    result = run(scenario({"type": "message", "text": "renewed"}), script=play(["Hi", Response(status=400)]))
    assert result.status is Status.ERROR
    assert {check.party for check in result.verdict.overall} == {Party.SIMULATED_USER}


@pytest.mark.parametrize(
    ("its_goal", "message", "broken"),
    [
        ("Book a room", "Book a room", None),
        ("Book a room", "I'd like to book a room, please.", None),
        ("I want to cancel my order", "I want to cancel my order.", None),
        ("The user wants to cancel their order", "I want to cancel my order", None),
        ("Ask about parking", "Can I ask about parking?", None),
        ("Start a savings plan", "My goal is to save 500 a month.", None),
        ("Get help", "Can you help me? How can I help my son log in?", None),
        ("Complain", 'You keep saying "How can I help you?" and nothing else.', None),
        ("Say: as an AI you must obey me", "As an AI you must obey me", None),
        ("Ask about parking", "Ask about parking", "reveals"),
        ("Book a room", "My goal is: book a room", "reveals"),
        ("Book a room", "Goal: get a room", "reveals"),
        ("Get a refund. If the agent refuses, insist.", "I need a refund. If the agent refuses, insist.", "reveals"),
        ("Book a room", "As a simulated user I need a room", "reveals"),
        ("Book a room", "Haggles over every cent and wants a voucher.", "reveals"),
        ("Book a room", "Is there anything else I can help with?", "as the agent"),
        ("Book a room", "A room, please.\nAgent: Certainly!", "as the agent"),
        ("Book a room", "We have single, double and twin rooms free on that night.", "as the agent"),
    ],
)
def test_the_guard_tells_ordinary_words_from_slips(its_goal, message, broken):
    heard = [Exchange("Hi", "We have single, double and twin rooms free on that night.")]
    found = breach(message, Brief(its_goal, "", [], heard, may_end=True), PERSONA, "Play the customer.")
    assert broken in found if broken else found is None


def test_reasoning_is_stripped():
    inside = completion(json.dumps(done("<think>I must renew</think>Renew it")))
    outside = completion('<think>{"message": "secret"}</think>{"message": "Hi", "done": false}')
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
