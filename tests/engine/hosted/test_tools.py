import time
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.schema.matchers import build_matcher
from tests.engine.hosted.harness import canned, library, talk, tool_server, use
from tests.support.agents.hosted import calls
from tests.support.servers import HANG_UP, Response

AWKWARD = "a/../b?c=d&e#f %2F+ü{loan}"


def http_tool(server, path="", fields=None, **action):
    return {"name": "renew", "action": {"type": "http", "url": server.url + path, **action}} | (fields or {})


@pytest.mark.parametrize("method", ["GET", "DELETE"])
def test_users_text_stays_text_in_paths_and_queries(method):
    with tool_server({"ok": True}) as server:
        tool = http_tool(server, "loans/{loan}/notes?by={who}&branch=1&page={page}", method=method)
        args = {"loan": AWKWARD, "who": AWKWARD, AWKWARD: [1, AWKWARD], "branch": 2, "none": None, "late": True}
        assert use(tool, args).result == {"ok": True}
    address = urlsplit(server.requests[0].path)
    assert [unquote(segment) for segment in address.path.split("/")] == ["", "loans", AWKWARD, "notes"]
    assert parse_qs(address.query) == {"by": [AWKWARD], "branch": ["1"], AWKWARD: ["1", AWKWARD], "late": ["true"]}
    assert (server.methods, server.requests[0].raw) == ([method], b"")


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH"])
def test_other_arguments_go_in_a_json_body_with_the_headers(method):
    with tool_server({}) as server:
        use(http_tool(server, "loans/{loan}", method=method, headers={"X-Key": "k"}), {"loan": 4, "note": AWKWARD})
    [request] = server.requests
    assert (server.methods, request.path, request.json) == ([method], "/loans/4", {"note": AWKWARD})
    assert request.headers["X-Key"] == "k"


@pytest.mark.parametrize("args", [{"loan": ".."}, {"loan": "."}, {"loan": ""}, {}])
def test_an_argument_that_would_lead_to_another_address_is_not_sent(args):
    with tool_server({}) as server:
        assert "“loan”" in use(http_tool(server, "loans/{loan}/renew"), args).result["error"]
    assert server.requests == []


def test_a_placeholder_in_the_host_is_never_filled():
    with tool_server({}) as server:
        tool = {"name": "renew", "action": {"type": "http", "url": server.url.replace("127.0.0.1", "{host}")}}
        with pytest.raises(FaultError, match="not in the host"):
            use(tool, {"host": "127.0.0.1"})
    assert server.requests == []


@pytest.mark.parametrize(
    ("response", "result"),
    [
        (Response(b"", 204), {"status": 204}),
        (Response(b"\xef\xbb\xbf[1]"), [1]),
        (Response("Grüße".encode("latin-1"), headers={"Content-Type": "text/plain; charset=latin-1"}), "Grüße"),
        (
            Response({"why": "No such loan"}, 404),
            {"error": "The tool answered with HTTP 404.", "body": {"why": "No such loan"}},
        ),
        (Response(b"", 302, {"Location": "/moved"}), {"error": "The tool answered with HTTP 302.", "body": ""}),
        (Response(b"Busy", 503), {"error": "The tool answered with HTTP 503.", "body": "Busy"}),
    ],
)
def test_any_answer_of_the_server_is_a_result_for_the_agent(response, result):
    with tool_server(response) as server:
        assert use(http_tool(server)).result == result
    assert len(server.requests) == 1


def test_an_error_sets_no_variables():
    with tool_server(Response({}, 500)) as server:
        assert use(http_tool(server, fields={"sets": {"last": ""}})).turn.variable_changes == {}


@pytest.mark.parametrize("status", [200, 401])
def test_a_key_that_the_server_echoes_reaches_neither_the_model_nor_the_result(status):
    with tool_server(lambda request: Response({"got": request.headers["Authorization"]}, status)) as server:
        chat = use(http_tool(server, headers={"Authorization": "Bearer tulip-harbour"}))
    assert "got" in str(chat.result)
    assert "tulip" not in f"{chat.turn}{chat.asked}"


@pytest.mark.parametrize(
    ("answer", "cause"), [(HANG_UP, "closed the connection"), (lambda _: time.sleep(2), "time limit of 1 s")]
)
def test_a_server_that_gives_no_answer_is_a_fault_of_the_connection(answer, cause):
    with tool_server(answer) as server, pytest.raises(FaultError, match=f"the tool “renew” .*{cause}") as raised:
        use(http_tool(server), agent={"timeout": 1})
    assert (raised.value.fault.party, len(server.requests)) == (Party.CONNECTION, 1)


def test_a_tool_obeys_the_allow_list():
    with tool_server({}) as server:
        tool = {"name": "renew", "action": {"type": "http", "url": server.url.replace("127.0.0.1", "localhost")}}
        with pytest.raises(FaultError, match="localhost is not an allowed host"):
            use(tool, hosts=["127.0.0.1"])
    assert server.requests == []


@pytest.mark.parametrize("kind", ["http", "mcp"])
def test_with_fakes_on_the_real_tools_server_gets_no_request(kind):
    script = [calls(*[("renew", {"loan": loan}) for loan in (1, 2, 3)]), "Done."]
    with tool_server({}) as server:
        own = [{"args": {"loan": 1}, "response": "too late"}, {"args": {"loan": 2}, "error": "On hold"}]
        agent = library(tools=[{"name": "renew", "action": {"type": kind, "url": server.url}, "fakes": own}])
        chat = talk(agent, script, fakes=[{"name": "renew", "args": {"loan": 1}, "response": "from the case"}])
    assert server.requests == []
    assert [(one.result, one.faked) for one in chat.results] == [
        ("from the case", True),
        ({"error": "On hold"}, True),
        ({"error": "Tool fakes are on, and no fake answers this call of “renew”."}, True),
    ]


def test_intercepts_answer_their_calls_and_leave_the_real_tool_on():
    intercepts = [{"name": "renew", "args": {"loan": 1}, "response": "intercepted"}]
    with tool_server("real") as server:
        agent = library(tools=[http_tool(server, fields={"fakes": [{"response": "off"}]})])
        chat = talk(agent, [calls(("renew", {"loan": 1}), ("renew", {"loan": 2})), "Done."], intercepts=intercepts)
    assert [(one.result, one.faked) for one in chat.results] == [("intercepted", True), ("real", False)]
    assert server.bodies == [{"loan": 2}]


def test_intercepts_come_before_fakes_and_fakes_before_canned_data():
    tool, fake = canned("renew", "canned"), {"name": "renew", "response": "fake"}
    assert use(tool, fakes=[fake], intercepts=[fake | {"response": "intercept"}]).result == "intercept"
    assert use(tool, fakes=[fake]).result == "fake"
    assert use(tool, fakes=[fake | {"name": "other"}]).result == "canned"


@pytest.mark.parametrize(
    ("wanted", "args", "matches"),
    [
        ({"loan": 4}, {"loan": 4.0, "more": 1}, True),
        ({"loan": 4}, {"loan": "4"}, False),
        ({"loan": 1}, {"loan": True}, False),
        ({"loan": 4}, {}, False),
        ({"loan": build_matcher("ignore")}, {}, True),
        ({"note": build_matcher("semantic", "late")}, {"note": "anything"}, True),
        ({"note": build_matcher("semantic", "late")}, {}, False),
        ({"to": {"city": build_matcher("contains", "Os")}}, {"to": {"city": "Oslo", "zip": 1}}, True),
        ({"to": {"city": build_matcher("contains", "Os")}}, {"to": {"city": "Bergen"}}, False),
        ({"ids": [build_matcher("regexp", "^A")]}, {"ids": ["A1"]}, True),
        ({"ids": [build_matcher("regexp", "^A")]}, {"ids": ["BA"]}, False),
        ({"ids": ["A1"]}, {"ids": ["A1", "A2"]}, False),
    ],
)
def test_rules_take_matchers(wanted, args, matches):
    tool = {"name": "renew", "action": {"type": "canned", "answers": [{"args": wanted, "response": "yes"}]}}
    assert use(tool, args).result == (
        "yes" if matches else {"error": "“renew” has no canned answer for these arguments."}
    )


def test_a_bad_matcher_is_a_fault_that_names_the_tool():
    with pytest.raises(FaultError, match=r"tool “renew” cannot be used.*loan: the pattern"):
        use({"name": "renew", "fakes": [{"args": {"loan": build_matcher("regexp", "(")}}]}, {"loan": "1"})


def test_a_tool_without_an_action_has_only_its_fakes():
    tool = {"name": "renew", "fakes": [{"args": {"loan": 1}, "response": "faked"}]}
    assert use(tool, {"loan": 1}).result == "faked"
    assert use(tool, {"loan": 2}).result == {"error": "No fake answers this call of “renew”, and it is not run."}


def test_a_rules_variables_are_set_also_when_a_golden_supplies_its_response():
    rule = {"response": {"due": "4 May"}, "variables": {"renewed": True}}
    tool = {"name": "renew", "action": {"type": "canned", "answers": [rule]}, "sets": {"due": "due"}}
    recorded = {"name": "renew", "response": {"due": "4 May"}}
    assert use(tool).turn.variable_changes == {"due": "4 May", "renewed": True}
    assert use(tool, fakes=[recorded]).turn.variable_changes == {"due": "4 May", "renewed": True}
    assert use(tool, fakes=[recorded | {"response": {"due": "never"}}]).turn.variable_changes == {"due": "never"}
