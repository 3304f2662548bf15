from itertools import permutations

import pytest

from apps.conversations.services import conversations_mask, redaction_of, redaction_save
from evalconsole.engine.redaction import Rules
from tests.api.otlp.exporting import assistant, calls, chat, export, tool, user


def redact(agent, enabled=True, **rules):
    revision = redaction_of(agent).revision
    redaction_save(agent=agent, enabled=enabled, chats=False, rules=Rules(**rules), revision=revision)


def test_a_span_that_waits_for_the_rest_is_masked_too(exporter):
    exporter.send(tool("1.1", (0, 1), "find", {"who": "ann@example.com"}, error="bob@example.com is unknown"))

    assert "find" in exporter.kept
    assert "example.com" not in exporter.kept


@pytest.mark.parametrize("order", [*permutations(range(3))])
def test_one_value_has_one_placeholder_and_is_masked_wherever_it_stands(exporter, order):
    """No call is given the earlier turns, and only a tool's argument shows what the password is."""
    spans = [
        chat("1.1", (0, 1), [user("ann@example.com, tulip-garden")], assistant("Go on.")),
        chat("2.1", (2, 3), [user("Or bob@example.com")], calls("sign_in", {"password": "tulip-garden"})),
        chat("3.1", (4, 5), [user("No, Ann@Example.com")], assistant("I tried tulip-garden.")),
    ]
    exporter.one_by_one(spans[index] for index in order)

    assert exporter.conversations["c1"] == [
        ["> [EMAIL_1], [SECRET_1]", "< Go on."],
        ["> Or [EMAIL_2]", 'sign_in({"password": "[SECRET_1]"})'],
        ["> No, [EMAIL_1]", "< I tried [SECRET_1]."],
    ]
    assert "tulip" not in exporter.kept
    assert "example.com" not in exporter.kept.lower()


def test_an_answer_is_masked_by_the_question_in_another_span(exporter):
    exporter.send(chat("1.1", (0, 1), [user("Hi")], assistant("What is your password?")))
    exporter.send(chat("2.1", (2, 3), [user("Xk29fLq0")], assistant("Thanks.")))

    assert exporter.conversations["c1"][1][0] == "> [SECRET_1]"
    assert "Xk29fLq0" not in exporter.kept


def test_ids_that_are_personal_data_are_masked_and_still_tell_conversations_apart(exporter):
    for number, who in enumerate(["ann", "bob", "ann"], start=1):
        exporter.send(chat(f"{number}.1", (number, number), [user("Hi")], conversation=f"{who}@example.com"))

    found = sorted(exporter.agent.conversations.values_list("conversation_id", "turn_count"))
    assert found == [("[EMAIL_1]", 1), ("[EMAIL_1]", 2)]
    assert "example.com" not in exporter.kept


def test_masking_what_is_stored_reaches_its_spans_and_lasts(exporter):
    redact(exporter.agent, enabled=False)
    exporter.send(chat("1.1", (0, 1), [user("ann@example.com, card M-17")], assistant("Hello.")))
    assert exporter.conversations["c1"][0][0] == "> ann@example.com, card M-17"

    redact(exporter.agent, patterns=[r"M-\d+"])
    conversations_mask(agent=exporter.agent)
    assert "M-17" not in exporter.kept

    redact(exporter.agent, enabled=False)
    exporter.send(chat("2.1", (2, 3), [user("Yes, ann@example.com")]))
    assert exporter.conversations["c1"] == [["> [EMAIL_1], card [PRIVATE_1]", "< Hello."], ["> Yes, [EMAIL_1]"]]
    assert "example.com" not in exporter.kept


def test_spans_that_cannot_be_masked_are_not_stored(exporter):
    redact(exporter.agent, patterns=["("])
    response = exporter.post(export(chat("1.1", (0, 1), [user("Hi")])))

    assert (response.status_code, exporter.kept) == (422, "")
    assert "redaction setting" in response.json()["message"]
