"""OTLP/HTTP: encodings, refusals and who may send."""

import gzip
import json

import pytest
from django.db import OperationalError
from google.rpc.status_pb2 import Status
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from apps.accounts.models import User
from apps.agents.models import Grant
from apps.conversations.models import StoredSpan
from evalconsole.engine.common import limits
from tests.api.otlp.exporting import Exporter, assistant, chat, export, user
from tests.apps.factories import make_agent

JSON, PROTOBUF = "application/json", "application/x-protobuf"
GOOD = chat("1.1", (0, 1), [user("Grüß\0 dich 👋")], assistant("你好"))


def as_protobuf():
    request = ExportTraceServiceRequest()
    span = request.resource_spans.add().scope_spans.add().spans.add(trace_id=b"t" * 16, span_id=b"s" * 8)
    span.start_time_unix_nano = span.end_time_unix_nano = 2**64 - 1
    for pair in GOOD["attributes"]:
        span.attributes.add(key=pair["key"]).value.string_value = pair["value"]["stringValue"]
    span.attributes.add(key="evalconsole.score").value.double_value = float("nan")
    return request.SerializeToString()


def with_good(**changes):
    return json.dumps(export(GOOD, GOOD | changes)).encode()


@pytest.mark.parametrize("encoding", ["", "gzip"])
@pytest.mark.parametrize(
    ("kind", "body", "reply"),
    [(PROTOBUF, as_protobuf(), b""), (f"{JSON}; charset=utf-8", with_good(newField=1), b"{}")],
    ids=["protobuf", "json"],
)
def test_both_encodings_are_read_and_answered_in_kind(exporter, kind, body, reply, encoding):
    path, body = f"/api/v1/agents/{exporter.agent.pk}/traces/", gzip.compress(body) if encoding else body
    response = exporter.client.generic("POST", path, body, kind, headers={"Content-Encoding": encoding})

    assert (response.status_code, response["Content-Type"], response.content) == (200, kind.split(";")[0], reply)
    assert exporter.conversations == {"c1": [["> Grüß\0 dich 👋", "< 你好"]]}


REFUSED = {
    "other type": (lambda: b"{}", "text/plain", "", 415, "Content-Type"),
    "other compression": (lambda: b"{}", JSON, "zstd", 415, "gzip"),
    "not gzip": (with_good, JSON, "gzip", 400, "not gzip"),
    "cut gzip": (lambda: gzip.compress(with_good())[:-9], JSON, "gzip", 400, "cut short"),
    "cut protobuf": (lambda: as_protobuf()[:-3], PROTOBUF, "", 400, "not an OTLP export"),
    "cut JSON": (lambda: with_good()[:-3], JSON, "", 400, "not an OTLP export"),
    "metrics": (lambda: b'{"resourceMetrics": []}', JSON, "", 400, "resourceSpans"),
    "no list": (lambda: b'{"resourceSpans": [{"scopeSpans": 1}]}', JSON, "", 400, "scopeSpans"),
    "deep": (lambda: b"[" * 100_000, JSON, "", 400, "not an OTLP export"),
    "base64 id": (lambda: with_good(spanId="AAAAAAAAAAE="), JSON, "", 400, "hexadecimal"),
    "short id": (lambda: with_good(traceId="ab"), JSON, "", 400, "16 bytes"),
    "no time": (lambda: with_good(startTimeUnixNano=0), JSON, "", 400, "time"),
    "wrong type": (lambda: with_good(attributes=[{"key": 1, "value": 2}]), JSON, "", 400, "not an OTLP export"),
    "large": (lambda: b" " * (limits.TRACE_EXPORT_BYTES + 1), JSON, "", 413, "20 MB"),
    "large unpacked": (lambda: gzip.compress(bytes(10**6)) * 5000, PROTOBUF, "gzip", 413, "20 MB"),
    "many": (lambda: json.dumps(export(GOOD, *[{}] * 10_000)).encode(), JSON, "", 413, "10,000 spans"),
}


def test_a_malformed_or_oversized_request_is_refused_and_stores_nothing(exporter, subtests):
    for name, (body, kind, encoding, status, words) in REFUSED.items():
        with subtests.test(name):
            response = exporter.post(body(), kind, **{"Content-Encoding": encoding})

            said = Status.FromString(response.content).message if kind == PROTOBUF else response.json()["message"]
            assert response.status_code == status
            assert words in said
            assert (exporter.kept, exporter.conversations) == ("", {})


def test_it_takes_the_token_of_someone_who_may_add_conversations(exporter, client, admin):
    path = f"/api/v1/agents/{exporter.agent.pk}/traces/"
    viewer, outsider = (User.objects.create_user(role, role=role) for role in ("viewer", "editor"))
    Grant.objects.all().delete()
    Grant.objects.create(agent=exporter.agent, person=viewer, role="viewer")
    elsewhere = Exporter(admin, exporter.agent, agents=[make_agent(name="other")])

    assert client.post(path, export(GOOD), JSON).status_code == 401  # a session is not enough
    assert exporter.post(export(GOOD), Authorization="Bearer evc_wrong").status_code == 401
    assert Exporter(viewer, exporter.agent).post(export(GOOD)).status_code == 403
    assert Exporter(outsider, exporter.agent).post(export(GOOD)).status_code == 404
    assert elsewhere.post(export(GOOD)).status_code == 404
    assert exporter.client.post("/api/v1/agents/999/traces/", export(GOOD), JSON).status_code == 404
    assert exporter.kept == ""
    assert Exporter(admin, exporter.agent, agents=[exporter.agent]).send(GOOD) == {}


def test_while_the_database_is_away_the_exporter_is_told_to_try_again(exporter, monkeypatch):
    def away(*_):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(StoredSpan.objects, "bulk_create", away)
        response = exporter.post(export(GOOD))

    assert (response.status_code, response["Retry-After"], exporter.conversations) == (503, "5", {})
