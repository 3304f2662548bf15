import asyncio

import pytest

from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.execution.simulation.agenda import BuiltinUser
from evalconsole.engine.execution.simulation.base import Brief, Exchange

INFORMATION = """Your name is Ada Moss.
Card number: 55012
The user wants to collect it on Friday.
They need 2 copies."""


def said(goal, reply=None, information=INFORMATION, earlier=(), language=""):
    current = [Exchange("Hello.", reply)] if reply is not None else []
    return asyncio.run(BuiltinUser(language).speak(Brief(goal, information, [*earlier], current, may_end=False))).text


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("Renew a loan", "I would like to renew a loan."),
        ("Ask about fines", "I would like to know about fines."),
        ("Find out whether you can renew online", "I would like to know whether I can renew online."),
        ("The user wants to cancel their hold", "I want to cancel my hold."),
        ("You have lost your card. Ask for a new one.", "I have lost my card. I would like a new one."),
        ("I want my deposit back", "I want my deposit back."),
        ("Do you have Dune?", "Do you have Dune?"),
        ("Ask what the agent can do", "I would like to know what you can do."),
        ("Thank the agent and say goodbye", "Thank you. Goodbye."),
        ("Opening hours", "Opening hours."),
        ("Give your card number", "My card number is 55012."),
        ("Confirm the renewal", "Yes, please go ahead."),
    ],
)
def test_it_states_the_goal_in_the_first_person(goal, words):
    assert said(goal) == words


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("Who is it for?", "My name is Ada Moss."),
        ("Please give me your card number.", "My card number is 55012."),
        ("When will you come by?", "I want to collect it on Friday."),
        ("How many would you like?", "I need 2 copies."),
        ("What is your name and card number?", "My name is Ada Moss. My card number is 55012."),
        ("Shall I reserve it?", "Yes, please."),
        ("That is two of them, for Friday. Is that correct?", "Yes, please."),
        ("Shall I close your account?", "I would like to reserve Dune."),
        ("We open at nine. Anything else?", "I would like to reserve Dune."),
        ("", "I would like to reserve Dune."),
    ],
)
def test_it_answers_confirms_or_restates(reply, words):
    assert said("Reserve Dune", reply) == words


def test_it_remembers_what_it_said_for_an_earlier_goal():
    earlier = [Exchange("My card number is 55012.", "Thanks.")]
    assert said("Reserve Dune", "What is your card number?", "", earlier) == "My card number is 55012."


@pytest.mark.parametrize("text", ["Say:", "If asked, ", "...", "'", "- ", 'Say ""', "Then", "退款"])
def test_odd_wording_never_yields_an_empty_message(text):
    assert said(f"{text} ", information=text).strip()
    assert said("Renew", "Which one?", text).strip()


def test_another_language_is_an_error():
    with pytest.raises(FaultError, match="English only"):
        said("Ein Buch verlängern", language="de")
