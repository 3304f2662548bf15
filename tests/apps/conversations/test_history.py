import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.apps.chatting import Tab, exchange, new_tab, picture, save_golden, set_redaction, upload, whole_database
from tests.apps.factories import HTMX, make_agent
from tests.support.servers import Response, call, say, webhook_agent

MAIL, PHONE, CARD, MEMBER = "ida@example.com", "+1 415 555 2671", 4111111111111111, "MEM-773100"
TRACES = [MAIL, "555 2671", "4155552671", str(CARD), "4111 1111", MEMBER, MEMBER.lower(), "iVBOR"]


@pytest.fixture
def server():
    with webhook_agent(lambda request: server.script(request)) as server:
        server.script = lambda request: {
            "steps": [*call("pay", {"card": CARD}, {MAIL: MEMBER}), say(f"Mailed {MAIL}.")],
            "variables": {"phone": "+14155552671"},
        }
        yield server


@pytest.fixture
def agent(server):
    return make_agent(server.url)


def listed(client, agent, **query):
    return [str(row) for row in client.get(reverse("history", args=[agent.pk]), query).context["page"]]


def traces_in(text):
    return [trace for trace in TRACES if trace in text]


def test_history_is_searched_and_filtered_without_loading_transcripts(client, agent):
    upload(client, agent, {"id": "Call-17", "history": exchange("Größe 100%", "ÄRGER")}, exchange("Other"))
    new_tab(client, agent).send("Chatting")
    with CaptureQueriesContext(connection) as queries:
        assert listed(client, agent) == ["Chatting", "Other", "Größe 100%"]
    assert not any("transcript" in query["sql"] for query in queries)
    for text in ("call-17", "ärger GRÖSSE", "%"):
        assert listed(client, agent, q=text) == ["Größe 100%"]
    assert listed(client, agent, source="simulator") == listed(client, agent, environment="Draft") == ["Chatting"]
    assert listed(client, agent, q="\0") == listed(client, make_agent(name="another")) == []
    picker = client.get(reverse("golden-from-history", args=[agent.pk]), {"q": "other"}, headers=HTMX)
    assert [str(row) for row in picker.context["rows"]] == ["Other"]

    client.post(reverse("conversations-delete", args=[agent.pk]), {"all": "1", "filter": "source=upload"})
    assert listed(client, agent) == ["Chatting"]


def test_an_upload_is_all_or_nothing_and_skips_what_is_stored(client, agent):
    first = {"id": "a", "history": exchange("One")}
    assert upload(client, agent, first, {"id": "b"}).status_code == 422
    assert not agent.conversations.exists()
    upload(client, agent, first, exchange("No id"))
    again = upload(client, agent, first, exchange("New"), exchange("No id")).text
    assert "1 conversation uploaded" in again
    assert "2 conversations skipped as stored already: lines 1, 3." in again


def test_continuing_an_upload_copies_it_into_a_chat(client, agent, server):
    upload(client, agent, {"variables": {"tier": "gold"}, "history": [say("Welcome."), *exchange("One")]})
    uploaded = agent.conversations.get()
    save_golden(client, agent)
    assert [turn.expectations[0].context_only for turn in agent.cases.get().definition.turns] == [True, False]

    Tab(client, client.post(reverse("conversation-continue", args=[agent.pk, uploaded.pk])).url).send("Two")
    assert server.bodies[0]["history"] == [say("Welcome."), *exchange("One")]
    assert server.bodies[0]["variables"] == {"tier": "gold"}
    assert [row.turn_count for row in agent.conversations.all()] == [3, 2]


def test_a_redacted_value_reaches_the_agent_but_no_table_or_log(client, agent, server, caplog):
    caplog.set_level("DEBUG")
    set_redaction(client, agent, patterns=r"MEM-\d+", sample=MAIL)
    for _ in range(2):
        upload(client, agent, *({"id": who, "history": exchange(who)} for who in (MAIL, PHONE, "bo@example.com")))
    assert agent.conversations.count() == 3
    assert len(listed(client, agent, q=MAIL)) == 1

    tab = new_tab(client, agent)
    said = f"I am {MAIL}, {PHONE}, card 4111 1111 1111 1111"
    assert not tab.send(said, [("member", "string", MEMBER)]) + tab.send(kind="image", image=picture())
    assert not traces_in(tab.page)
    server.script = lambda request: Response(f"No user {MAIL}".encode(), 500)
    assert "500" in tab.send("And now?")

    last = server.bodies[-1]
    assert last["variables"] == {"member": MEMBER, "phone": "+14155552671"}
    assert [last["history"][0]["text"], last["history"][1]["args"]] == [said, {"card": CARD}]
    assert agent.conversations.first().transcript.turns[1].reply == "Mailed [EMAIL_1]."
    assert "[CARD_1]" in whole_database()
    assert not traces_in(whole_database() + caplog.text + str(client.cookies))


def test_a_reload_loses_the_values_and_says_so(client, agent, server):
    server.script = lambda request: "Noted."
    set_redaction(client, agent)
    tab, other_chat = new_tab(client, agent), new_tab(client, agent)
    other_chat.send("cy@example.com")
    tab.send(MAIL)
    assert "data-lost" not in tab.page
    reloaded = Tab(client, tab.address)
    assert "does not hold the real values behind [EMAIL_1]" in reloaded.page
    reloaded.masks = other_chat.masks
    reloaded.send("bo@example.com")
    assert server.bodies[-1]["history"][0]["text"] == "[EMAIL_1]"
    assert agent.conversations.first().transcript.turns[1].inputs[0].text == "[EMAIL_2]"


def test_turning_redaction_off_does_not_unmask_a_live_chat(client, agent):
    set_redaction(client, agent)
    tab = new_tab(client, agent)
    tab.send(MAIL)
    set_redaction(client, agent, enabled=False)
    assert not tab.send("More")
    assert MAIL not in whole_database()


def test_stored_conversations_are_masked_only_on_request(client, agent, server):
    server.script = lambda request: "Noted."
    set_redaction(client, agent, enabled="")
    upload(client, agent, {"id": "4155552671", "history": exchange(MAIL)}, exchange("Nothing personal"))
    set_redaction(client, agent)
    assert MAIL in whole_database()

    address = reverse("conversation-continue", args=[agent.pk, agent.conversations.last().pk])
    Tab(client, client.post(address).url).send("More")
    assert server.bodies[0]["history"][0]["text"] == MAIL
    assert MAIL not in agent.conversations.first().transcript.model_dump_json()

    assert "masked in 1 stored conversation" in set_redaction(client, agent, mask_stored=True).text
    assert not traces_in(whole_database())


def test_patterns_are_checked_and_a_slow_one_stores_nothing(client, agent):
    assert "Line 2: the pattern “(” is not valid" in set_redaction(client, agent, patterns="ok\n(").text
    set_redaction(client, agent, patterns="(a|aa)+$")
    assert "Someone else changed" in set_redaction(client, agent, revision=0).text
    assert "Simplify it" in upload(client, agent, exchange("Fine"), exchange("a" * 60 + "!")).text
    assert not agent.conversations.exists()


def test_a_golden_needs_a_replacement_for_each_masked_value_and_image(client, agent):
    set_redaction(client, agent)
    tab = new_tab(client, agent)
    tab.send(f"Bill {MAIL}")
    tab.send(kind="image", image=picture())
    refused = save_golden(client, agent, EMAIL_1="[EMAIL_1]", CARD_1="none")
    assert set(refused.context["form"].errors) == {"EMAIL_1", "CARD_1", "PHONE_1", "image_1_0"}
    assert "Turn 1, call of pay, card" in refused.text
    for part in refused.text.split('<div class="replacement">')[1:4]:
        assert set(re.findall(r'"masked">(.*?)</mark>', part)) == {re.search(r"Replace (\S+) with", part)[1]}
    assert not agent.cases.exists()

    values = {"EMAIL_1": "pat@example.org", "CARD_1": "4242 4242 4242 4242", "PHONE_1": "+12025550143"}
    save_golden(client, agent, image_1_0=picture(), **values)
    first, second = agent.cases.get().definition.turns
    assert first.inputs[0].text == "Bill pat@example.org"
    assert (first.expectations[0].args, first.expectations[0].response) == (
        {"card": 4242424242424242},
        {"pat@example.org": MEMBER},
    )
    assert first.expectations[2].values == {"phone": "+12025550143"}
    assert second.inputs[0].image.data
