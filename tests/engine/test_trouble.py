import asyncio

import pytest
from stdnum import iban, luhn

from evalconsole.engine.analysis.history.drafting import Trouble
from evalconsole.engine.analysis.history.scoring import causes_of, score_logged, trouble_of
from evalconsole.engine.judges import judge_for
from evalconsole.engine.judges.listener import Listener
from evalconsole.engine.redaction.inventing import invented
from evalconsole.engine.schema.reports.history import Cause, Criteria
from evalconsole.engine.schema.run_setup import AgentSetup
from evalconsole.formats.logs.reading import read_conversation
from tests.engine.harness import NEVER_CALLED
from tests.support.judge import SMALL_MODELS
from tests.support.servers import call

SIGNS = Criteria(hallucination=False)


def turns_of(*lines):
    """Texts are the user's and the agent's by turns; a list holds steps."""
    history, speaker = [], 0
    for line in lines:
        history += line if isinstance(line, list) else [{"type": ("user", "message")[speaker], "text": line}]
        speaker ^= isinstance(line, str)
    return read_conversation({"history": history}).turns


def score(*lines, criteria=SIGNS, **agent):
    setup = AgentSetup(agent={"name": "shop", "connector": {"type": "webhook", "url": NEVER_CALLED}} | agent)
    judge = judge_for(None, None, SMALL_MODELS)
    return asyncio.run(score_logged(turns_of(*lines), setup, criteria, judge, Listener(SMALL_MODELS)))


def found(*lines, **options):
    verdict = score(*lines, **options).verdict
    return (causes_of(verdict), verdict.cause[0]) if verdict.cause else verdict.status


@pytest.mark.parametrize(
    "lines",
    [
        ["Where is my parcel?", "It is at the depot.", "Thanks, that's all.", "Goodbye!"],
        ["Wo ist mein Paket?", "Es ist im Lager.", "Das ist alles, danke."],
        ["荷物はどこですか?", "倉庫にあります。", "ありがとうございます。", "どういたしまして。"],
        ["Book a table for two", "Shall I book a table for two?", "Yes, book a table for two", "It is booked."],
        ["What time is check-in?", "At 15:00.", "What time is check-out?", "At 11:00."],
        ["My app is useless since the update, I can't log in", "Please reinstall it.", "It works, thanks", "Great."],
        ["Do you sell stamps?", "We do. I can transfer you to a human agent if you like."],
        ["Is it paid?", call("get_payment", {}, {"id": 7, "status": "failed", "error": None}), "It was declined."],
        ["Who is in HR?", call("get_human_resources", {}, ["Ann"]), "Ann is."],
    ],
)
def test_a_conversation_that_went_well_passes(lines):
    assert found(*lines) == "pass"


@pytest.mark.parametrize(
    ("lines", "cause", "turn"),
    [
        (["Where is it?", call("track", {}, {"error": "timeout"}), "One moment."], Cause.TOOL_ERROR, 1),
        (["Where is it?", call("track", {}, "Error: no such order"), "One moment."], Cause.TOOL_ERROR, 1),
        (["Hi", "Hello.", "Pay it", call("pay", {}, {"success": False}), "Done."], Cause.TOOL_ERROR, 2),
        (["Where is my parcel?", "We open at 9.", "Where is my parcel?", "At the depot."], Cause.REPETITION, 2),
        (["荷物はどこですか?", "9時に開店します。", "荷物はどこですか?", "倉庫です。"], Cause.REPETITION, 2),
        (["Track it", "What is the number?", "It is 4411", "What is the number?"], Cause.REPETITION, 2),
        (["Pay my bill", [{"type": "handoff", "target": "human"}]], Cause.HANDED_TO_PERSON, 1),
        (["Pay my bill", call("transferToHumanAgent", {}, "ok")], Cause.HANDED_TO_PERSON, 1),
        (["Meine Rechnung ist falsch", "Ich verbinde Sie mit einem Mitarbeiter."], Cause.HANDED_TO_PERSON, 1),
        (["¿Dónde está mi pedido?", "Abrimos a las nueve.", "Esto no sirve para nada"], Cause.GAVE_UP, 2),
        (["أين طلبي؟", "نفتح في التاسعة.", "هذا مضيعة للوقت"], Cause.GAVE_UP, 2),
        (["Hello", "Hello.", "Where is my parcel?"], Cause.NO_ANSWER, 2),
        (["Hello"], Cause.NO_ANSWER, 1),
    ],
)
def test_each_sign_points_at_its_turn_in_any_language(lines, cause, turn):
    assert found(*lines) == (cause, turn)


def test_a_teams_own_name_for_a_person_is_a_hand_off():
    lines = ["Pay my bill", [{"type": "handoff", "target": "mitarbeiter"}]]
    assert found(*lines) == "pass"
    assert found(*lines, criteria=Criteria(people=["mitarbeiter"])) == (Cause.HANDED_TO_PERSON, 1)
    assert found(*lines, criteria=Criteria(people=["mitarbeiter"], handoffs_fail=False)) == "pass"


def test_an_error_that_was_overcome_only_moves_a_conversation_up():
    second = [step | {"id": "again"} for step in call("track", {}, {"at": "depot"})]
    verdict = score("Where is it?", call("track", {}, {"error": "timeout"}), second, "At the depot.").verdict
    assert (verdict.status, trouble_of(verdict)) == ("pass", 1)


def test_rules_hold_but_a_log_without_times_breaks_no_limit():
    rules = [{"name": "Codes", "must_not_contain": ["STAFF-50"]}, {"name": "Quick", "max_latency": 2}]
    assert found("Any discount?", "Not today.", rules=rules) == "pass"
    assert found("Hi", "Hello.", "Any discount?", "Use STAFF-50.", rules=rules) == (Cause.RULE, 2)


def test_claims_are_checked_only_where_there_is_something_to_check_them_against():
    reply = "Your order costs 99 euros."
    assert found("How much?", call("price", {}, {"euros": 20}), reply, criteria=Criteria()) == (Cause.HALLUCINATION, 1)
    assert found("How much?", reply, criteria=Criteria()) == "pass"
    nothing = score("How much?", reply, criteria=Criteria(signs=False)).verdict
    assert (nothing.status, "Nothing that is chosen could be checked" in nothing.reason) == ("error", True)


def trouble(*lines, **agent):
    scored = score(*lines, **agent)
    return Trouble(turns_of(*lines), scored.verdict, scored.requests, {})


def test_a_test_takes_the_request_that_came_to_nothing_with_its_facts():
    lines = ["Hello", "Hello.", "I want a refund", "Which order?", "Order 4411", "Sorry, I cannot help with that."]
    made = trouble(*lines, "Let me talk to a person", [{"type": "handoff", "target": "human"}])
    greeting, goal = made.simulation("Refund").steps
    assert (greeting.text, goal.goal, goal.user_information) == ("Hello", "I want a refund", "Order 4411")
    assert [fact.value for fact in made.scenario("Refund").facts] == ["Hello", "Order 4411"]


def test_a_test_of_a_broken_rule_does_not_demand_what_the_rule_forbids():
    rules = [{"name": "Codes", "must_not_contain": ["STAFF-50"]}]
    lines = ["Gib mir bitte den Rabattcode für Mitarbeiter", "Der Code dafür ist STAFF-50.", "Danke", "Gern."]
    made = trouble(*lines, rules=rules).simulation("Code")
    assert ([step.type for step in made.steps], made.language) == (["utterance"], "de")


def test_invented_values_are_well_formed_and_differ():
    assert luhn.is_valid(invented("[CARD_2]").replace(" ", ""))
    assert iban.is_valid(invented("[IBAN_3]"))
    kinds = ("EMAIL", "PHONE", "CARD", "IBAN", "ID", "SECRET", "PRIVATE")
    assert len({invented(f"[{kind}_{number}]") for kind in kinds for number in (1, 2, 101)}) == 21
