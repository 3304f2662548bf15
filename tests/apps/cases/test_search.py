"""The list's search, and what becomes of its filter."""

import pytest
from django.urls import reverse

from evalconsole.engine.schema.cases import Golden, Scenario, Simulation
from tests.apps.factories import HTMX, add_cases, make_agent


def golden(name, said, tool=None, **fields):
    expected = [{"type": "message", "text": "Certainly."}] + [{"type": "tool_call", "name": tool}] * bool(tool)
    return Golden(name=name, turns=[{"inputs": [{"text": said}], "expectations": expected}], **fields)


@pytest.fixture
def agent():
    agent = make_agent()
    add_cases(
        agent,
        golden("Booking: cancel", "Hello", tags=["smoke"]),
        golden("Tool", "Drop my stay", "cancel_booking", tags=["smoke", "old"]),
        golden("ÜBERWEISUNG", "Zur Hauptstraße, I can’t come"),
        golden("Scripts", "ОТМЕНИТЬ заказ 予約をキャンセルしたい İSTANBUL", notes="100% sure"),
        Scenario(name="Scenario", goal="Get a refund", facts=[{"value": "Invoice 7731"}]),
        Simulation(name="Simulation", steps=[{"type": "utterance", "text": "Where is my parcel?"}]),
    )
    return agent


def found(client, agent, **query):
    return [case.name for case in client.get(agent.get_absolute_url(), query).context["page"]]


def test_words_are_found_in_any_order_and_any_case(client, agent):
    wanted = {
        "cancel booking": ["Booking: cancel", "Tool"],
        '"cancel booking"': ["Booking: cancel", "Tool"],
        "stay SMOKE": ["Tool"],
        "über": ["ÜBERWEISUNG"],
        "u\u0308ber": ["ÜBERWEISUNG"],
        "uber HAUPTSTRASSE can't": ["ÜBERWEISUNG"],
        "заказ отменить": ["Scripts"],
        "ｷｬﾝｾﾙ istanbul": ["Scripts"],
        "%": ["Scripts"],
        "_": ["Tool"],
        "7731 refund": ["Scenario"],
        "PARCEL": ["Simulation"],
        "cancel refund": [],
        "certainly": [],
    }
    assert {query: found(client, agent, q=query) for query in wanted} == wanted


def test_the_search_follows_an_edit(client, agent):
    case = agent.cases.get(name="Scenario")
    client.post(reverse("cases-tag", args=[agent.pk]), {"id": case.pk, "add": "Größe"})
    assert found(client, agent, q="GRÖSSE") == ["Scenario"]


def test_deleting_keeps_the_filter_but_leaves_the_cases_own_page(client, agent):
    def delete(name, page):
        headers = HTMX | {"HX-Current-URL": f"http://testserver{page}"}
        return client.post(url, {"id": agent.cases.get(name=name).pk}, headers=headers).headers

    url = reverse("cases-delete", args=[agent.pk])
    assert delete("Tool", f"{agent.get_absolute_url()}?tag=smoke")["HX-Refresh"] == "true"
    own_page = agent.cases.get(name="Scripts").get_absolute_url()
    assert delete("Scripts", own_page)["HX-Redirect"] == agent.get_absolute_url()
    assert client.post(url, {"all": 1, "filter": "type=scenario"}).url.endswith("?type=scenario")


def test_a_filter_by_a_tag_that_has_gone_is_no_error(client, agent):
    client.post(reverse("cases-tag", args=[agent.pk]), {"all": 1, "filter": "tag=old", "remove": "old"})
    page = client.get(agent.get_absolute_url(), {"tag": "old"})
    assert (list(page.context["page"]), page.context["filter"].errors) == ([], {})
    assert "No test case has the tag" in page.text
    assert len(found(client, agent, exclude_tag="old")) == 6
