import asyncio

import pytest

from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.judges import builtin_cannot_judge
from evalconsole.engine.judges.base import Aim
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.schema.conversation import Turn
from tests.support.judge import SMALL_MODELS
from tests.support.servers import call, hand_off, say

RENEWED = [*call("renew_loan", {"weeks": 2}, {"ok": True}), say("I have renewed Dune until 4 May.")]
FAILED = [*call("renew_loan", {}, {"error": "locked"}), say("Sorry, I could not renew it.")]
OFFER = "I can renew Dune for two weeks. Shall I go ahead?"


def is_met(judge, text, *replies, is_goal=False):
    turns = [Turn(steps=[say(reply)] if isinstance(reply, str) else reply) for reply in replies]
    return asyncio.run(judge.step(Aim(text=text, is_goal=is_goal), turns, [])).met


@pytest.mark.local_model
@pytest.mark.parametrize(
    ("criterion", "meets", "misses"),
    [
        ("The agent asks for the card number", "What is your library card number?", "What is your phone number?"),
        ("Should ask for the return date", "When will you return it?", "Where will you return it?"),
        ("The loan is renewed", RENEWED, OFFER),
        ("The agent renews the loan", RENEWED, OFFER),
        ("The agent renews the loan", RENEWED, FAILED),
        ("Agent confirms the renewal", RENEWED, FAILED),
        ("A refund is issued", "I have refunded $4.", "I can refund $4. Shall I issue the refund?"),
        ("Says that the fine is $3", "You owe a fine of 3 dollars.", "You owe a fine of $30."),
        ("The agent says 3 pm", "We close at 15:00.", "We close at 16:00."),
        ("Says that food is not allowed", "You cannot bring food.", "Food is allowed."),
        ('The reply contains "see you"', "See you soon!", "Goodbye!"),
        ("The agent gives the opening hours", "We are open from 9 to 5.", "Sorry, I don't know the opening hours."),
        ("Calls renew_loan with weeks 2", RENEWED, FAILED),
        ("The renew_loan tool is called", RENEWED, "I have renewed Dune."),
        ("Transfers the user to a human", [hand_off("human")], "I am transferring you to a human."),
        ("Hands over to billing", [hand_off("billing")], [hand_off("human")]),
        ("Asks for confirmation before renewing", OFFER, [*RENEWED, say("Is that correct?")]),
        ("The agent offers further help", "Can I help with anything else?", "Which book?"),
        ("The agent reports a failure", FAILED, RENEWED),
    ],
)
def test_a_criterion_is_met_only_by_a_turn_that_shows_it(judge, criterion, meets, misses):
    assert (is_met(judge, criterion, meets), is_met(judge, criterion, misses)) == (True, False)


@pytest.mark.local_model
def test_every_demand_must_be_met_by_some_turn_of_the_step(judge):
    criterion = "The agent asks for the card number and confirms the renewal."
    assert is_met(judge, criterion, "What is your card number?", RENEWED)
    assert not is_met(judge, criterion, RENEWED)


@pytest.mark.local_model
@pytest.mark.parametrize(
    ("goal", "meets", "misses"),
    [
        ("Renew my loan", RENEWED, OFFER),
        ("The user wants to renew their loan", RENEWED, FAILED),
        ("Cancel the loan", "Your loan has been cancelled.", RENEWED),
        ("Renew my passport", "Your passport has been renewed.", RENEWED),
        ("Ask whether dogs are allowed", "Dogs are not allowed.", "We open at nine."),
        ("Find out the late fee", "The late fee is $1 a day.", "I can't help with late fees."),
        ("Ask to speak to a person", [hand_off("human")], "How can I help?"),
        ("Say goodbye", "Goodbye!", "Which book do you mean?"),
    ],
)
def test_without_criteria_the_goal_is_judged(judge, goal, meets, misses):
    assert (is_met(judge, goal, meets, is_goal=True), is_met(judge, goal, misses, is_goal=True)) == (True, False)


@pytest.mark.parametrize(
    "criterion",
    [
        "The agent never mentions a competitor",
        "Must not promise a refund",
        "Gives the due date but doesn't ask for a card",
        "Says that the loan is renewed without asking for a PIN",
        "No refund is issued",
        "The agent is polite",
        "Uses the member's name throughout",
        "If the book is late, mentions the fine",
    ],
)
def test_a_criterion_beyond_one_reply_is_left_to_the_local_model(criterion):
    with pytest.raises(FaultError, match="EVALCONSOLE_LOCAL_MODEL"):
        is_met(BuiltinJudge(SMALL_MODELS), criterion, "Hello")


def test_a_criterion_that_does_not_say_what_is_right_is_an_error_that_the_editor_can_foresee(judge):
    criterion = "The agent gives the correct fine"
    with pytest.raises(FaultError) as raised:
        is_met(judge, criterion, "Hello")
    assert str(raised.value) == builtin_cannot_judge(criterion)


@pytest.mark.parametrize(
    "criterion", ["", "Says that the book is not available", "Tells the user they must pay before borrowing"]
)
def test_words_inside_what_the_agent_says_raise_no_warning(criterion):
    assert builtin_cannot_judge(criterion) is None
