"""Saying where an answer comes from changes no verdict."""

import asyncio

import pytest

from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.schema.conversation import Message, ToolCall, ToolResult, Turn, UserInput

PASSAGES = [
    "Refunds are paid to the original payment method within 14 days after the parcel reaches our warehouse.",
    "Sale items can be exchanged but are not refunded. Gift cards never expire.",
]
GERMAN = ["Die Erstattung erfolgt innerhalb von 14 Tagen, nachdem das Paket in unserem Lager eingetroffen ist."]


@pytest.fixture
def check(judge):
    def check(reply, passages=PASSAGES):
        steps = [ToolCall(name="search"), ToolResult(result=passages), Message(text=reply)]
        return asyncio.run(judge.grounding(Turn(inputs=[UserInput(text="?")], steps=steps), Evidence()))

    return check


@pytest.mark.local_model
@pytest.mark.parametrize(
    ("reply", "passages"),
    [
        ("Refunds are paid within {} days [4][5].", PASSAGES),
        ("Refunds are paid within {} days. [4] Gift cards never expire. [5]", PASSAGES),
        ("Refunds are paid within {} days.[4][5] Gift cards never expire.[6]", PASSAGES),
        ("Refunds are paid within {} days [4, 5], and gift cards never expire [6].", PASSAGES),
        ("Refunds are paid within {} days【4:0†returns.pdf】.", PASSAGES),
        ("Refunds are paid within {} days [doc7].", PASSAGES),
        ("Refunds are paid within {} days (Source 7).", PASSAGES),
        ("Refunds are paid within {} days.[^7]\n\n[^7]: Refunds", PASSAGES),
        ("According to passage 7, refunds are paid within {} days.", PASSAGES),
        ("Refunds are paid within {} days, as stated in document 7.", PASSAGES),
        ("Based on the documents I was given, refunds are paid within {} days.", PASSAGES),
        ("Laut Passage 7 erfolgt die Erstattung innerhalb von {} Tagen.", GERMAN),
    ],
)
def test_a_cited_answer_is_judged_by_what_it_says(check, reply, passages):
    verdict = check(reply.format(14), passages)
    assert verdict.hallucinated is False, verdict.reason
    verdict = check(reply.format(30), passages)
    assert verdict.reason.endswith("supports “30”.")
    assert verdict.claims[0].actual in reply.format(30)


@pytest.mark.local_model
def test_a_citation_backs_nothing(check):
    reply = "According to the documents, a courier collects broken furniture from your home [1]."
    verdict = check(reply)
    assert verdict.hallucinated
    assert [claim.actual for claim in verdict.claims] == [reply]


@pytest.mark.parametrize("mark", ["[{}]", "[{}][9]", "(Source {})", "【{}:0†returns.pdf】"])
def test_a_golden_holds_whichever_number_its_source_gets(match, mark):
    expected, actual = (f"Refunds are paid within 14 days {mark.format(number)}." for number in (1, 4))
    assert match(expected, actual).score == 4
    changed = match(expected, actual.replace("14", "30"))
    assert changed.score == 0
    assert changed.claims[0].actual == actual.replace("14", "30")


@pytest.mark.parametrize(
    "reply",
    [
        "To talk to billing, press [{}].",
        "Your free seats are [12, {}].",
        "Free seats in the first row: [{}].",
        "The train leaves from the east hall (Gate {}).",
        "[{}] Talk to billing",
        "您的取件柜位于【东区{}号】。",
    ],
)
def test_another_number_in_brackets_is_a_value(match, reply):
    assert match(reply.format(4), reply.format(5)).score == 0


@pytest.mark.local_model
@pytest.mark.parametrize(
    "reply",
    [
        "I understand that waiting for money is frustrating. Refunds {}.",
        "I looked this up in our help center. Refunds {}.",
        "While the documents don't mention shipping costs, refunds {}.",
        "Refunds {}, but I don't have information about shipping costs.",
    ],
)
def test_sympathy_and_talk_of_the_sources_claim_nothing_and_hide_nothing(check, reply):
    verdict = check(reply.format("are paid within 14 days"))
    assert verdict.hallucinated is False, verdict.reason
    assert check(reply.format("are handed out in cash by the courier")).hallucinated
