import json
from urllib.parse import parse_qs, unquote, urlsplit

import jmespath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.common.values import type_name
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.connectors.mapped import path_choices, read_response, sample_response
from evalconsole.engine.schema.connectors.mapped import HttpConfig
from tests.connectors.contract import HEADERS, SECRET, setup_of, talk
from tests.connectors.proxy import Proxy
from tests.engine.harness import NEVER_CALLED, with_client
from tests.support.servers import JsonServer, Response

AWKWARD = 'a/b?c=d&e #f+g %2F "{{user_id}}" ü\n'


def config(url=NEVER_CALLED, **fields):
    return HttpConfig(**{"url": url, "body": {"say": "{{text}}"}, "reply_path": "reply"} | fields)


@pytest.fixture
def server():
    with JsonServer(lambda _: {"reply": "Hi", "chat": 7, "echo": SECRET}, path="") as server:
        yield server


def test_text_stays_text_in_the_path_the_query_and_the_body(server):
    url = server.url + "/say/{{text}}?q={{ text }}&k=1"
    talk(setup_of(config(url, body={"say": "{{text}}", "framed": ["<{{text}}>"]})), AWKWARD)
    [request] = server.requests
    address = urlsplit(request.path)
    assert [unquote(part) for part in address.path.split("/")] == ["", "say", AWKWARD]
    assert parse_qs(address.query) == {"q": [AWKWARD], "k": ["1"]}
    assert request.json == {"say": AWKWARD, "framed": [f"<{AWKWARD}>"]}


def test_text_cannot_climb_out_of_the_path(server):
    with pytest.raises(FaultError, match="cannot be sent as part of an address"):
        talk(setup_of(config(server.url + "/say/{{text}}/")), "..")
    assert not server.requests


def test_a_get_request_has_no_body():
    with Proxy(NEVER_CALLED) as server:
        server.spoil = lambda request, _: Response(json.dumps({"reply": request.path}).encode())
        [turn] = talk(setup_of(config(server.url + "?q={{text}}", method="GET", body=None)), "a b")
    assert (turn.reply, turn.raw[0].method, turn.raw[0].request) == ("/?q=a%20b", "GET", "")


def test_a_whole_placeholder_keeps_its_type_and_one_without_a_value_is_left_out(server):
    body = {"all": "{{messages}}", "cart": "{{variables.cart}}", "tier": "{{variables.tier}}", "kept": None}
    talk(setup_of(config(server.url, body=body)), "Hi", variables={"cart": [1, "2"]})
    assert server.bodies == [{"all": [{"role": "user", "content": "Hi"}], "cart": [1, "2"], "kept": None}]


def test_a_variable_without_a_value_inside_a_text_is_an_error(server):
    with pytest.raises(FaultError, match="needs the variable “shop”"):
        talk(setup_of(config(server.url + "/{{variables.shop}}")), "Hi")


def test_the_agents_own_id_is_sent_back_as_it_came(server):
    body = {"say": "{{text}}", "chat": "{{conversation_id}}"}
    talk(setup_of(config(server.url, body=body, conversation_id_path="chat")), "One", "Two")
    assert server.bodies == [{"say": "One"}, {"say": "Two", "chat": 7}]
    with pytest.raises(FaultError, match="no conversation id at “thread”"):
        talk(setup_of(config(server.url, body=body, conversation_id_path="thread")), "One")


def test_another_connectors_conversation_is_not_resumed():
    with pytest.raises(FaultError, match="cannot be continued"):
        talk(setup_of(config()), "Hi", opening=SessionStart(resume="c-1"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"body": {"say": "{{txet}}"}}, "{{txet}} is not a placeholder"),
        ({"body": {"say": "Hello"}}, "would not be sent"),
        ({"body": '{"say": "{{text}}"}'}, "and not text"),
        ({"url": "http://{{text}}.invalid/"}, "not in its host"),
        ({"method": "GET"}, "has no body"),
        ({"reply_path": "reply["}, "not a path"),
        ({"reply_path": ""}, "not a path"),
        ({"conversation_id_path": "chat"}, "never sent back"),
    ],
)
def test_a_request_that_could_not_work_is_refused_when_it_is_saved(fields, cause):
    with pytest.raises(ValidationError, match=cause):
        config(**fields)


@pytest.mark.parametrize(
    ("fields", "response", "cause"),
    [
        ({}, {"answer": "Hi"}, "path to the reply, “reply”"),
        ({}, {"reply": []}, "path to the reply"),
        ({}, {"reply": {"text": "Hi"}}, "path to the reply"),
        ({"reply_path": "join(' ', reply)"}, {"reply": 1}, "cannot read"),
        ({"reply_path": "nonsense(reply)"}, {"reply": 1}, "cannot read"),
        ({"error_path": "status == 'failed'"}, {"reply": "Sorry", "status": "failed"}, "reported an error"),
        ({"tool_calls_path": "calls"}, {"reply": "Hi", "calls": [{"tool": "a"}]}, "name of a tool call"),
        ({"tool_calls_path": "calls"}, {"reply": "Hi", "calls": [{"name": "a", "args": "{"}]}, "not a JSON object"),
        ({"variables_path": "reply"}, {"reply": "Hi"}, "an object"),
        ({"ended_path": "over"}, {"reply": "Hi", "over": "false"}, "true or false"),
    ],
)
def test_a_response_that_does_not_fit_the_paths_is_an_error(fields, response, cause):
    with pytest.raises(FaultError, match=cause):
        read_response(config(**fields), response)


def test_an_exhausted_quota_under_http_200_pauses():
    with pytest.raises(BlockedError):
        read_response(config(), {"error": {"code": "insufficient_quota"}})


def test_several_messages_a_hand_off_to_a_person_and_the_end_are_read():
    response = {"reply": ["One", "", 2], "escalate": True, "over": True, "error": None}
    reading = read_response(config(handoff_path="escalate", ended_path="over"), response)
    assert [getattr(step, "text", None) or step.target for step in reading.steps] == ["One", "2", "human"]
    assert reading.ended


def test_a_sample_response_needs_no_right_path_and_shows_no_secret(server):
    sample = with_client(lambda http: sample_response(config(server.url, reply_path="wrong", headers=HEADERS), http))
    assert sample == {"reply": "Hi", "chat": 7, "echo": "********"}


def test_a_list_offers_its_items_its_last_and_each_key_across_them():
    choices = path_choices({"out": [{"text": "One"}, {"text": "Two"}]})
    previews = {choice.path: choice.preview for choice in choices}
    assert (previews["out[0].text"], previews["out[-1].text"]) == ('"One"', '"Two"')
    assert previews["out[*].text"] == '["One", "Two"]'


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.recursive(st.text() | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner)))
def test_every_offered_path_leads_to_its_value(value):
    for choice in path_choices(value):
        assert type_name(jmespath.search(choice.path, value)) == choice.type
