"""Setting up the `http` connector from a real response."""

import html
import re

import pytest

from tests.apps.agents.build_pages import Form, draft_of, row
from tests.apps.factories import make_agent
from tests.support.agents.helpdesk import MARKUP, helpdesk
from tests.support.servers import JsonServer, Response


def opened(client, server):
    agent = make_agent()
    form = Form(client, "build-connection", agent.pk)
    form.values |= {"type": "http", "http-url": server.url}
    return agent, form


def buttons(form):
    """By line and label."""
    found = re.findall(r'<button name="pick" value="(.*?)">(.*?)</button>', form.page.text)
    return {(html.unescape(value).split("\t")[2], label): html.unescape(value) for value, label in found}


def pick(form, line, label):
    assert form.send(pick=buttons(form)[line, label]).status_code == 200


def test_paths_are_picked_from_unsaved_settings_without_calling_the_agent_again(client):
    with helpdesk() as server:
        agent, form = opened(client, server)
        before = agent.draft
        header = row("http-headers", name="X-Key", value="typed-secret")
        page = form.send(header | {"http-message": "Refund", "http-reply_path": "not a path["}, sample="1")
        assert (page.status_code, "typed-secret" in page.text, MARKUP in page.text) == (200, False, False)
        pick(form, "output.bubbles[*].text", "Reply")
        pick(form, "thread", "Conversation id")
        pick(form, "actions", "Tool calls")
        pick(form, "actions[0].got", "Tool result")
        pick(form, '"route-to"', "Hand-off")
        pick(form, "context", "Variables")
        pick(form, "context", "Stop using as variables")
        assert (server.bodies, draft_of(agent)) == ([{"message": "Refund"}], before)
        assert form.send(header, sample="1").context["form"].connectors["http"].failure == ""
    form.save(header)
    assert draft_of(agent).connector.model_dump(exclude_defaults=True, exclude={"url", "headers"}) == {
        "body": {"message": "{{text}}", "thread": "{{conversation_id}}"},
        "reply_path": "output.bubbles[*].text",
        "conversation_id_path": "thread",
        "tool_calls_path": "actions",
        "tool_name_path": "function.name",
        "tool_args_path": "function.arguments",
        "tool_result_path": "got",
        "handoff_path": '"route-to"',
    }


@pytest.mark.parametrize(
    ("response", "line"),
    [("Hi", "@"), ([{"text": "Hi"}], "[*].text"), ({'a\t"b".\u2028é': {"": "Hi"}}, '"a\\t\\"b\\".\u2028é".""')],
)
def test_the_reply_can_be_picked_from_a_response_of_any_shape(client, response, line):
    with JsonServer(lambda _: response) as server:
        _, form = opened(client, server)
        form.send(sample="1")
        pick(form, line, "Reply")
        assert form.send(test="1").context["probe"].reply == "Hi"


def test_a_line_is_offered_only_for_what_it_can_be(client):
    with JsonServer(lambda _: {"done": False, "state": {}, "say": "Hi"}) as server:
        _, form = opened(client, server)
        form.send(sample="1")
    assert {label for line, label in buttons(form) if line == "done"} == {"Hand-off", "End of session", "Error"}
    assert {line for line, label in buttons(form) if label == "Reply"} == {"say"}


def test_an_id_that_cannot_be_put_in_the_body_is_left_to_the_user(client):
    with JsonServer(lambda _: {"message": "c-1"}) as server:
        _, form = opened(client, server)
        form.send(sample="1")
    pick(form, "message", "Conversation id")
    assert "Put {{conversation_id}} in the body or address" in form.page.text
    assert "never sent back" in form.refused()


@pytest.mark.parametrize(
    ("answer", "reason"),
    [(Response(b"", 500), "HTTP 500"), (Response(b"<html>"), "JSON"), ({"text": "x" * 200_000}, "a shorter one")],
)
def test_a_response_that_cannot_be_shown_names_the_cause_and_keeps_the_form(client, answer, reason):
    with JsonServer(lambda _: answer) as server:
        _, form = opened(client, server)
        page = form.send({"http-handoff_path": "mine"}, sample="1")
    assert reason in page.context["form"].connectors["http"].failure
    assert form.values["http-handoff_path"] == ["mine"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"http-body": '{"say": {{text}}}'}, "A placeholder goes inside quotes"),
        ({"http-body": '{"say": "{{txet}}"}'}, "is not a placeholder"),
        ({"http-method": "GET"}, "A GET request has no body"),
        ({"http-url": "example"}, "starts with http"),
    ],
)
def test_a_request_that_cannot_be_made_is_not_sent(client, typed, reason):
    with helpdesk() as server:
        _, form = opened(client, server)
        assert reason in form.refused(typed, sample="1")
    assert server.requests == []
    assert {name: form.values[name][0] for name in typed} == typed


def test_a_saved_secret_is_not_sent_to_another_address_for_a_response(client):
    connector = {"type": "http", "url": "http://127.0.0.1:9/{{text}}", "reply_path": "a", "headers": {"X-Key": "own"}}
    form = Form(client, "build-connection", make_agent(connector=connector).pk)
    with helpdesk() as other:
        assert "The address has changed" in form.refused({"http-url": other.url + "?q={{text}}"}, sample="1")
    assert other.requests == []
