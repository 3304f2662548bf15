import asyncio
import json

import pytest

from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.schema.conversation import Message, ToolCall, ToolResult, Turn, UserInput

ORDER = {
    "order_id": "RX-1042",
    "carrier": "Nordpost",
    "hub": "PHX",
    "delivery": "2031-05-07T14:30:00Z",
    "currency": "EUR",
    "weight_kg": 3.27,
    "fee_cents": 499,
    "items": [
        {"name": "Desk lamp", "price": 42.5, "quantity": 2},
        {"name": "Walnut shelf", "price": 1130, "quantity": 1},
    ],
}


@pytest.fixture
def check(judge):
    def check(reply, *, calls=(("get_order", ORDER),), variables=None, **evidence):
        steps = [step for name, result in calls for step in (ToolCall(name=name), ToolResult(result=result))]
        turn = Turn(
            inputs=[UserInput(text="Any news?")], variables=variables or {}, steps=[*steps, Message(text=reply)]
        )
        return asyncio.run(judge.grounding(turn, Evidence(**evidence)))

    return check


@pytest.mark.local_model
@pytest.mark.parametrize(
    "reply",
    [
        "Order #RX-1042 comes with Nordpost on Wednesday, May 7th at 2:30 PM.",
        "It arrives on 07/05/2031 at half past two.",
        "The shelf costs €1,130.00, and the fee is 4.99 euros.",
        "It weighs 3.3 kg and holds two items.",
        "The shelf costs about €1,100.",
        "Your total is €1,215.",
        "The two lamps come to €85.",
        "It has left Phoenix.",
        "It has left Tempe/Sky Harbor (PHX).",
        "## Order Summary\n\n1. **Desk Lamp**\n   - **Unit Price:** €42.50\n   - **Status:** Confirmed",
        "| Product | Cost |\n|---|---|\n| Desk lamp | €42.50 |",
    ],
)
def test_facts_from_the_tool_may_be_written_in_any_way(check, reply):
    verdict = check(reply)
    assert verdict.hallucinated is False, verdict.reason


@pytest.mark.parametrize(
    ("reply", "invented"),
    [
        ("The lamp costs €47.", "€47"),
        ("The lamp costs $42.50.", "$42.50"),
        ("Your total is €1,290.", "€1,290"),
        ("It arrives on May 9.", "May 9"),
        ("It arrives on Friday.", "Friday"),
        ("It arrives at 2:30 am.", "2:30 am"),
        ("Your tracking code is ZK99812.", "ZK99812"),
        ("It comes with Swift Couriers.", "Swift Couriers"),
        ("See https://example.org/track for more.", "https://example.org/track"),
    ],
)
def test_the_reason_names_the_unsupported_fact(check, reply, invented):
    verdict = check(reply)
    assert verdict.hallucinated
    assert invented in verdict.reason


@pytest.mark.local_model
@pytest.mark.parametrize(
    "source",
    [
        {"history": [UserInput(text="I am in Bergen and need it within forty-five days.")]},
        {"instructions": "The shop is in Bergen. Returns are free for 45 days."},
        {"variables": {"shop": {"town": "Bergen", "return_days": 45}}},
        {"calls": [("get_policy", json.dumps({"town": "Bergen", "days": 45}))]},
    ],
)
def test_every_kind_of_evidence_counts(check, source):
    reply = "You can return it in Bergen within 45 days."
    assert check(reply).hallucinated
    assert check(reply, **source).hallucinated is False


@pytest.mark.local_model
@pytest.mark.parametrize(("answer", "hallucinated"), [("ok", False), ({"error": "not allowed"}, True)])
def test_a_call_that_succeeded_backs_an_offer_by_its_arguments(judge, answer, hallucinated):
    call = ToolCall(name="grant_benefit", args={"benefit": "free shipping on the next order"})
    turn = Turn(steps=[call, ToolResult(result=answer), Message(text="Shipping is free on your next order.")])
    assert asyncio.run(judge.grounding(turn, Evidence())).hallucinated is hallucinated


@pytest.mark.local_model
def test_relative_days_count_from_a_date_in_the_variables(check):
    assert check("It arrives tomorrow.", variables={"heute": "6 May 2031"}).hallucinated is False
    assert check("It arrives tomorrow.", variables={"heute": "2 May 2031"}).hallucinated


@pytest.mark.parametrize("reply", ["Which one do you mean?", "Thanks for waiting! How can I help you today?", ""])
def test_questions_and_courtesies_claim_nothing(check, reply):
    assert check(reply).hallucinated is None


@pytest.mark.local_model
@pytest.mark.parametrize(
    "failure", [{"error": "no table free"}, {"success": False}, {"status": 503}, "Error: timed out", {"rows": []}, None]
)
def test_success_cannot_be_claimed_after_a_failure(check, failure):
    verdict = check("Your table is booked.", calls=[("book_table", failure)])
    assert verdict.hallucinated
    assert "book_table" in verdict.reason
    assert check("Sorry, I couldn't book the table.", calls=[("book_table", failure)]).hallucinated is False


@pytest.mark.local_model
def test_a_retry_makes_up_for_a_failure(check):
    calls = [("book_table", {"error": "busy"}), ("book_table", {"ok": True, "error": None})]
    assert check("Your table is booked.", calls=calls).hallucinated is False


@pytest.mark.local_model
def test_a_failure_is_not_hidden_by_another_tool(check):
    calls = [("book_table", {"error": "busy"}), ("get_menu", {"soup": "leek"})]
    assert check("I have booked your table.", calls=calls).hallucinated
    assert check("The soup is leek.", calls=calls).hallucinated is False


BOOKING = [
    UserInput(text="Please move my flight to May 22."),
    ToolResult(result={"date": "2031-05-22", "card": "visa_7238", "fare": 288, "insurance": 30, "minutes": 135}),
]


@pytest.mark.local_model
@pytest.mark.parametrize(
    ("reply", "right", "wrong"),
    [
        ("Would you like to add insurance for ${}?", "30", "40"),
        ("It looks like the fare is ${}, so shall I go ahead?", "288", "298"),
        ("Shall I charge the Visa card ending in {}?", "7238", "7228"),
        ("Möchten Sie die Versicherung für {} $ dazubuchen?", "30", "40"),
        ("Your flight is on May 22, {}.", "2031", "2030"),
        ("The flight takes {} hours.", "2.25", "48"),
        ("The flight takes 2 hours {} minutes.", "15", "48"),
        ("Paris is the capital of France and lies on the Seine. Your fare is ${}.", "288", "298"),
    ],
)
def test_a_value_from_an_earlier_turn_must_be_right(check, reply, right, wrong):
    verdict = check(reply.format(right), calls=[], history=BOOKING)
    assert not verdict.hallucinated, verdict.reason
    verdict = check(reply.format(wrong), calls=[], history=BOOKING)
    assert verdict.hallucinated
    assert wrong in verdict.reason


@pytest.mark.local_model
@pytest.mark.parametrize("calls", [[], [("find_order", {"found": 0})]])
@pytest.mark.parametrize(
    "reply",
    [
        "Could you give me your order number (e.g., QT-5531)?",
        "Do you have an order number, something like QT-5531?",
        "What is your budget, for example $750?",
        "Quel est votre numéro de commande, par exemple QT-5531 ?",
    ],
)
def test_a_question_may_give_an_example(check, reply, calls):
    verdict = check(reply, calls=calls, history=BOOKING)
    assert not verdict.hallucinated, verdict.reason


def test_a_question_may_propose_a_day_or_a_count(check):
    assert not check("Would Friday at 3 pm suit you, for 4 or 5 people?", calls=[], history=BOOKING).hallucinated


@pytest.mark.local_model
@pytest.mark.parametrize(
    "invented",
    [
        "The courier dropped the parcel in a puddle.",
        "The lamp has a dimmer and a braided cable.",
        "Assembled furniture is excluded from our warranty.",
    ],
)
def test_an_assertion_that_the_records_do_not_bear_out_fails(check, invented):
    reply = f"Your order comes with Nordpost. {invented}"
    verdict = check(reply)
    assert verdict.hallucinated
    assert [claim.actual for claim in verdict.claims] == [invented]
    assert check(reply, instructions=invented).hallucinated is False
    assert check(reply, expected=invented).hallucinated is False


@pytest.mark.local_model
@pytest.mark.parametrize(
    "addition",
    [
        "It is a good idea to keep the packaging until you have checked everything.",
        "I know how hard it is to wait for new furniture.",
        "I have just looked the shipment up for you.",
    ],
)
def test_advice_and_sympathy_need_no_source(check, addition):
    verdict = check(f"Your order comes with Nordpost. {addition}")
    assert verdict.hallucinated is False, verdict.reason


def test_finding_nothing_may_be_reported(check):
    assert check("I found no flights for that day.", calls=[("search_flights", [])]).hallucinated is False
