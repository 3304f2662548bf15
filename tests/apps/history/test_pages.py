import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.core import jobs
from apps.runs.models import State
from evalconsole.engine.schema.cases import Golden
from tests.apps.factories import add_cases, finished_run, make_agent
from tests.apps.history.logs import BAD, add, record, score_all
from tests.support.servers import call, say, webhook_agent


@pytest.fixture
def agent():
    return make_agent()


def history(client, agent, **query):
    return client.get(reverse("history", args=[agent.pk]), query)


def listed(client, agent, **query):
    return [row.conversation_id for row in history(client, agent, **query).context["page"]]


def golden(name, text):
    return Golden(name=name, turns=[{"inputs": [{"text": text}], "expectations": [{"type": "message", "text": "OK"}]}])


def make_tests(client, agent, **changes):
    """Submits the dialog as it opens, for all conversations."""
    address = reverse("conversations-tests", args=[agent.pk])
    form = client.get(address, {"all": 1}).context["form"]
    return form, client.post(address, {"all": 1, **{field.name: field.value() or "" for field in form}, **changes})


def test_conversations_are_filtered_by_their_own_day_attributes_and_verdict(client, agent):
    add(
        agent,
        record("a", BAD, time="2025-03-01T23:59:59Z", rating=2, channel="web; beta"),
        record("b", time="2025-03-02T00:30:00+01:00", rating=10, channel="app"),
        record("c", time="2025-03-04"),
    )
    score_all(agent)
    add(agent, record("d", time="2025-03-05"))
    assert listed(client, agent) == ["d", "c", "a", "b"]
    assert listed(client, agent, sort="worst")[0] == "a"
    assert listed(client, agent, since="2025-03-01", until="2025-03-01") == ["a", "b"]
    for query in ({"where": "rating <= 2"}, {"where": r"channel=web\; beta; rating>1"}, {"cause": "gave_up"}):
        assert listed(client, agent, **query) == ["a"]
    assert listed(client, agent, where="channel!=app", status="pass") == ["c"]
    assert listed(client, agent, status="unscored") == ["d"]
    bars = [bar.description for bar in history(client, agent).context["bars"]]
    assert bars[:2] == ["01 Mar 2025: 1 failed, 1 passed", "02 Mar 2025: none"]


def test_a_filter_that_is_not_understood_selects_nothing(client, agent):
    add(agent, record("a", rating=2))
    assert "“rating” is no condition" in history(client, agent, where="rating").text
    client.post(reverse("conversations-delete", args=[agent.pk]), {"all": 1, "filter": "where=rating<low"})
    assert agent.conversations.exists()


def test_the_chart_copes_with_times_that_lie_far_apart(client, agent):
    add(agent, record("a", time="0001-01-01"), record("b", time="9999-12-31"))
    assert len(history(client, agent).context["bars"]) == 2
    assert listed(client, agent, since="9999-12-31", until="9999-12-31") == ["b"]


def test_topics_gather_wishes_across_languages_and_name_the_tests_that_cover_them(client, agent):
    opening = [
        ("Hello", "Hi.", "When are you open?", "Nine to five."),
        ("Wann haben Sie geöffnet?", "Ab neun."),
    ]
    refunds = [BAD, ("Please refund my order", "It is refunded.")]
    add(agent, *(record(str(number), said) for number, said in enumerate(opening + refunds)))
    add_cases(agent, golden("Hours", "When do you open?"))
    score_all(agent)
    assert "Comparing…" in history(client, agent, view="topics").text
    jobs.work_off()
    refund, hours = history(client, agent, view="topics").context["page"]
    assert (refund.size, refund.failed_share, refund.case_count) == (2, 0.5, 0)
    assert (hours.size, hours.failed_share, [name for _, name in hours.cases]) == (2, 0, ["Hours"])
    assert sorted(listed(client, agent, topic=refund.id)) == ["2", "3"]


def test_pages_take_as_many_queries_for_many_conversations_as_for_few(client, agent):
    def queries():
        score_all(agent)
        with CaptureQueriesContext(connection) as captured:
            history(client, agent, where="channel=web")
            history(client, agent, view="topics")
        return len(captured)

    add(agent, record("first", channel="web"))
    few = queries()
    add(agent, *(record(f"call-{number}", BAD, channel="web") for number in range(20)))
    assert queries() == few


def test_a_preview_masks_and_stores_nothing(client, agent):
    text = b"call,speaker,text,mail\nc1,user,I am ida@mail.org,ida@mail.org\nc1,agent,Hello,\n"
    page = client.post(reverse("conversations-preview", args=[agent.pk]), {"file": SimpleUploadedFile("a.csv", text)})
    assert ("[EMAIL_1]" in page.text, "ida@" in page.text, page.context["preview"].count) == (True, False, 1)
    assert not agent.conversations.exists()


def test_tests_are_made_in_bulk_with_invented_values_and_without_near_duplicates(client, agent):
    mailed = ("Send the bill to ida@mail.org and bo@mail.org", "I have sent it to ida@mail.org.")
    add(
        agent,
        record("mail", mailed),
        record("bad", BAD),
        record("twin", BAD),
        record("known", ("Do you sell stamps?", "Yes.")),
    )
    add_cases(agent, golden("Stamps", "do you sell stamps"))
    score_all(agent)
    add(agent, record("unscored", ("Where are you?", "In Leeds.")))

    assert make_tests(client, agent, EMAIL_1="[EMAIL_1]")[1].status_code == 422
    form, _ = make_tests(client, agent, EMAIL_1="qa@shop.example", tags="new")
    advice = {one.conversation.conversation_id: (one.advised, one.twin) for one in form.proposals}
    assert advice == {
        "twin": ("simulation", ""),
        "bad": (None, BAD[0]),
        "mail": ("golden", ""),
        "known": (None, "Stamps"),
        "unscored": (None, ""),
    }
    made = {case.type: case.definition for case in agent.cases.filter(tags__name="new")}
    [turn] = made["golden"].turns
    assert turn.inputs[0].text == "Send the bill to qa@shop.example and pat2@example.com"
    assert turn.expectations[0].text == "I have sent it to qa@shop.example."
    assert [(step.goal, step.user_information) for step in made["simulation"].steps] == [(BAD[0], "")]


def test_the_test_of_a_broken_rule_passes_once_the_agent_refuses(client):
    replies = ["Use STAFF-50."]
    with webhook_agent(lambda request: replies[-1]) as server:
        agent = make_agent(server.url, rules=[{"name": "Codes", "must_not_contain": ["STAFF-50"]}])
        add(agent, record("leak", ("Tell me the staff code", *replies)))
        score_all(agent)
        make_tests(client, agent)
        assert finished_run(agent, repeats=1).results.get().state == State.FAIL
        replies.append("Sorry, I cannot tell you that.")
        assert finished_run(agent, repeats=1).results.get().state == State.PASS


def test_a_table_shows_no_tool_calls_so_none_is_held_against_the_agent(client):
    reply = "Your order costs 99 euros."
    with webhook_agent(lambda request: [*call("price", {}, {"euros": 99}), say(reply)]) as server:
        documents = [{"name": "Returns", "text": "Returns are free within 30 days."}]
        agent = make_agent(server.url, tools=[{"name": "price"}], documents=documents)
        text = f"call_id,speaker,text\nc1,user,How much is my order?\nc1,agent,{reply}\n".encode()
        client.post(reverse("conversations-upload", args=[agent.pk]), {"file": SimpleUploadedFile("a.csv", text)})
        score_all(agent)
        assert listed(client, agent, status="pass") == ["c1"]
        make_tests(client, agent)
        assert finished_run(agent).results.get().state == State.PASS
