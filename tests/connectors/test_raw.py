import json
import subprocess
import sys

from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.schema import raw
from tests.connectors.contract import GREETING, HEADERS, SECRET, setup_of, talk
from tests.engine.harness import golden, replay, setup_for, turn
from tests.support.servers import Response, in_order, webhook_agent


def test_a_long_reply_is_cut_in_the_middle_and_leaves_no_part_of_a_secret():
    with webhook_agent(lambda _: f"Start {SECRET * 20_000} end") as server:
        [answer] = talk(setup_of({"type": "webhook", "url": server.url, "headers": HEADERS}), "Hi")
    [exchange] = answer.raw
    assert len(exchange.reply) < raw.LONGEST_BODY + 100
    assert all(word in exchange.reply for word in ("Start", "characters left out", "end"))
    assert "s3" not in exchange.reply
    assert "of the reply are left out" in exchange.notes[0]
    assert exchange.request_headers == {"X-Token": "********"}


def test_a_long_history_is_not_repeated():
    with webhook_agent(lambda _: "Hello") as server:
        setup = setup_of({"type": "webhook", "url": server.url, "supports": ["history"]})
        [answer] = talk(setup, "Hi", opening=SessionStart(history=GREETING * 200))
    request = json.loads(answer.raw[0].request)
    assert (len(request["history"]), request["input"], len(server.bodies[0]["history"])) == (4, {"text": "Hi"}, 400)
    assert answer.raw[0].notes == ["397 earlier items of the request's “history” are left out."]


def test_a_turn_keeps_its_first_and_last_requests():
    with raw.capturing() as exchanges:
        for number in range(30):
            raw.keep(raw.RawExchange(method="GET", url=str(number)), str)
    assert [int(one.url) for one in exchanges] == [*range(6), *range(24, 30)]
    assert exchanges[6].notes == ["Requests left out before this one: 18."]


def test_a_replayed_turn_that_failed_shows_every_attempt():
    script = in_order(Response(b"Wait", 429, {"Retry-After": "0"}), Response(b"Traceback", 500))
    with webhook_agent(script) as server:
        [failed] = replay(golden(turn("Hi", "Hello")), setup_for(server.url)).turns
    assert failed.fault
    assert [(one.status, one.reply) for one in failed.raw] == [(429, "Wait"), (500, "Traceback")]


def test_knowing_the_types_and_their_capabilities_loads_no_connector():
    code = "import sys, evalconsole.engine.connectors; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "evalconsole.engine.schema.connectors" in loaded
    assert not {"aiohttp", "jmespath", "jsonpatch", "jinja2", "evalconsole.engine.connectors.native.webhook"} & set(
        loaded
    )
