import asyncio
import gzip
import json
import threading
import time
from email.utils import formatdate

import pytest

from evalconsole.engine.common import limits
from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.http import addresses, outbound
from evalconsole.engine.http.outbound import RATE_LIMIT_ATTEMPTS, Endpoint
from evalconsole.engine.http.rate_limits import requested_wait
from tests.engine.harness import with_client
from tests.support.servers import HANG_UP, JsonServer, Response, in_order


def endpoint(url, **fields):
    return Endpoint(url, "The agent", Party.CONNECTION, **{"timeout": 10} | fields)


def post(server, allowed_hosts=(), **fields):
    return with_client(lambda http: http.post(endpoint(server.url, **fields), {}), allowed_hosts)


def limited(seconds):
    return Response({"error": "slow down"}, 429, {"Retry-After": seconds})


def gemini(quota_id):
    details = [{"violations": [{"quotaId": quota_id}]}, {"retryDelay": "0.01s"}]
    return [{"error": {"message": "You exceeded your current quota", "details": details}}]


def test_a_rate_limit_is_waited_out_and_the_wait_is_not_latency():
    with JsonServer(in_order(limited(0.3), limited(0.3), {"ok": True})) as server:
        started = time.perf_counter()
        reply = post(server)
        waited = time.perf_counter() - started - reply.seconds
    assert reply.value == {"ok": True}
    assert len(server.requests) == 3
    assert waited >= 0.6


def test_a_rate_limit_that_never_ends_pauses_the_run():
    with JsonServer(in_order(limited(0))) as server, pytest.raises(BlockedError, match="turned every call away"):
        post(server)
    assert len(server.requests) == RATE_LIMIT_ATTEMPTS


def test_a_call_keeps_trying_while_others_get_through():
    def answer(request):
        unlucky = sum(earlier.json == "unlucky" for earlier in server.requests)
        return limited(0) if request.json == "unlucky" and unlucky < RATE_LIMIT_ATTEMPTS + 3 else {"ok": True}

    async def compete(http):
        unlucky = asyncio.create_task(http.post(endpoint(server.url), "unlucky"))
        while not unlucky.done():
            await http.post(endpoint(server.url), "lucky")
        return await unlucky

    with JsonServer(answer) as server:
        assert with_client(compete).value == {"ok": True}


def test_retry_after_may_be_a_date_or_nonsense():
    assert 20 < requested_wait(formatdate(time.time() + 60, usegmt=True), "") <= 60
    assert [requested_wait(header, "") for header in ("soon", "-1", "nan", "1 Jan 99999 00:00 GMT")] == [None] * 4


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (Response(b"no", 401), "credentials"),
        (Response(b"no", 403), "credentials"),
        (Response({"error": {"type": "insufficient_quota"}}, 429, {"Retry-After": 1}), "quota"),
        (Response({"error": {"details": {"error_code": "enforced_spend_limit_reached"}}}, 429), "quota"),
        (Response({"error": "Monthly quota exhausted"}, 429), "quota"),
        (Response(gemini("RequestsPerDayPerProject"), 429), "quota"),
        (limited(3600), "60 minutes"),
    ],
)
def test_a_refusal_that_would_repeat_blocks_at_once(response, reason):
    with JsonServer(in_order(response)) as server, pytest.raises(BlockedError, match=reason):
        post(server)
    assert len(server.requests) == 1


def test_a_quota_per_minute_is_only_a_rate_limit():
    with JsonServer(in_order(Response(gemini("RequestsPerMinute"), 429), {"ok": True})) as server:
        assert post(server).value == {"ok": True}


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (Response(b"database is down", 503), "HTTP 503. It said: database is down"),
        (Response(b"pricePerDay is missing", 400), "HTTP 400"),
        (Response(b"", 307, {"Location": "/elsewhere"}), "Redirects are not followed"),
        (Response(b"<html>Welcome</html>"), "not valid JSON .* It said: <html>Welcome"),
        (Response(b'{"total": NaN}'), "not valid JSON"),
        (Response(b"[" * 100 + b"]" * 100), "nested more than 64"),
        (Response(b""), "empty reply"),
        (HANG_UP, "closed the connection"),
    ],
)
def test_a_request_that_may_have_arrived_fails_with_its_cause_and_is_not_resent(response, message):
    with JsonServer(in_order(response)) as server, pytest.raises(FaultError, match=message) as caught:
        post(server)
    assert caught.value.fault.party is Party.CONNECTION
    assert len(server.requests) == 1


def test_a_request_lost_on_a_reused_connection_is_not_resent():
    async def twice(http):
        await http.post(endpoint(server.url), {})
        await http.post(endpoint(server.url), {})

    with JsonServer(in_order({}, HANG_UP, {})) as server, pytest.raises(FaultError, match="closed the connection"):
        with_client(twice)
    assert len(server.requests) == 2


@pytest.mark.parametrize("compressed", [False, True])
def test_a_reply_over_the_limit_is_refused(compressed):
    body = json.dumps("x" * limits.REPLY_BYTES).encode()
    response = Response(gzip.compress(body), headers={"Content-Encoding": "gzip"}) if compressed else Response(body)
    with JsonServer(in_order(response)) as server, pytest.raises(FaultError, match="limit of 5 MB"):
        post(server)


def test_a_byte_order_mark_is_ignored():
    with JsonServer(in_order(Response("\ufeff[1]".encode()))) as server:
        assert post(server).value == [1]


def test_a_stopped_server_is_named():
    with JsonServer(in_order({})) as server:
        pass
    with pytest.raises(FaultError, match=f"127.0.0.1:{server.server_port}: the connection was refused"):
        post(server)


def test_a_host_outside_the_allow_list_gets_no_request():
    with JsonServer(in_order({})) as server:
        with pytest.raises(FaultError, match="not an allowed host"):
            post(server, ["agent.example.test"])
        assert not server.requests
        assert post(server, ["127.0.0.1"]).value == {}


def test_a_literal_address_passes_through_the_address_rule(monkeypatch):
    seen = []
    guard = outbound.guarded_socket
    monkeypatch.setattr(outbound, "guarded_socket", lambda info: seen.append(info[4]) or guard(info))
    with JsonServer(in_order({})) as server:
        post(server)
    assert seen == [server.server_address]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_address_rule_stops_a_call_whatever_the_name_and_the_allow_list(monkeypatch, host):
    """Loopback stands in for a link-local address, to which no test may try to connect."""
    monkeypatch.setattr(addresses, "is_link_local", lambda address: address in {"127.0.0.1", "::1"})
    with JsonServer(in_order({})) as server, pytest.raises(FaultError, match="link-local addresses are never called"):
        with_client(lambda http: http.post(endpoint(server.url.replace("127.0.0.1", host)), {}), [host])
    assert not server.requests


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_takes_no_request_and_no_secret_to_another_server(status):
    with JsonServer(in_order({})) as other, JsonServer(in_order(Response(b"", status, {"Location": other.url}))) as one:
        with pytest.raises(FaultError, match="Redirects are not followed"):
            post(one, headers={"X-Key": "s3cr3t"})
        assert (len(one.requests), other.requests) == (1, [])


def test_an_allowed_name_before_an_at_sign_allows_nothing():
    with JsonServer(in_order({})) as server, pytest.raises(FaultError, match="not an allowed host"):
        with_client(lambda http: http.post(endpoint(server.url.replace("//", "//agent.test@")), {}), ["agent.test"])
    assert not server.requests


@pytest.mark.parametrize("status", [200, 401, 500])
def test_an_echoed_secret_is_masked(status):
    echo = Response(b"bad token s3cr3t/value or s3cr3t\\/value", status)
    with JsonServer(in_order(echo)) as server, pytest.raises((FaultError, BlockedError), match="bad token") as caught:
        post(server, secrets=["Bearer s3cr3t/value"])
    assert "s3cr3t" not in str(caught.value)


def test_a_header_with_a_line_break_is_refused_without_being_quoted():
    with JsonServer(in_order({})) as server, pytest.raises(FaultError, match="a header holds") as caught:
        post(server, headers={"X-Key": "s3cr3t\n"})
    assert "s3cr3t" not in str(caught.value)


def test_cookies_are_not_kept():
    async def twice(http):
        for _ in range(2):  # by name, since cookies from a bare address are dropped anyway
            await http.post(endpoint(server.url.replace("127.0.0.1", "localhost")), {})

    with JsonServer(in_order(Response({}, headers={"Set-Cookie": "reader=ada"}))) as server:
        with_client(twice)
    assert [request.headers["Cookie"] for request in server.requests] == [None, None]


def test_more_than_a_hundred_calls_can_be_open_at_once():
    everyone = threading.Barrier(110, timeout=20)

    async def all_at_once(http):
        return await asyncio.gather(*(http.post(endpoint(server.url, timeout=30), {}) for _ in range(110)))

    with JsonServer(lambda _: everyone.wait()) as server:
        assert sorted(reply.value for reply in with_client(all_at_once)) == list(range(110))


@pytest.mark.parametrize("status", [302, 401, 429, 500])
def test_a_plain_request_is_made_once_and_returns_any_answer(status):
    with JsonServer(in_order(Response(b"No", status, {"Location": "/other"}))) as server:
        endpoint = Endpoint(server.url, "The tool", Party.CONNECTION, 10)
        response = with_client(lambda http: http.request(endpoint, "POST", b"{}"))
    assert (response.status, response.headers["location"], response.text) == (status, "/other", "No")
    assert len(server.requests) == 1
