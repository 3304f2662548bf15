"""OTLP's two encodings of a request to export spans, and of the replies."""

import base64
import gzip
import math
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message
from google.rpc.status_pb2 import Status
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
    ExportTraceServiceResponse,
)
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.trace.v1 import trace_pb2
from pydantic_core import from_json, to_json

from apps.api.errors import ApiError, ErrorReply
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.wording import shorten
from evalconsole.formats.traces.reading import ExportedSpan

PROTOBUF, JSON = "application/x-protobuf", "application/json"
_DETAILS = "gen_ai.client.inference.operation.details"  # an event that may hold the messages in the span's place
_SMALLER = "Send smaller batches, as with OTEL_BSP_MAX_EXPORT_BATCH_SIZE=64."


class OtlpError(ApiError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__("invalid", message)
        self.status = status


def read_request(stream: IO[bytes], content_type: str, encoding: str, length: int) -> list[ExportedSpan]:
    """All of its spans, or `OtlpError`."""
    if content_type not in {PROTOBUF, JSON}:
        raise OtlpError(415, f"Send OTLP over HTTP, with the Content-Type {PROTOBUF} or {JSON}.")
    data, request = _body(stream, encoding.strip().lower(), length), ExportTraceServiceRequest()
    try:
        if content_type == JSON:
            json_format.ParseDict(_with_base64_ids(from_json(data)), request, ignore_unknown_fields=True)
        else:
            request.ParseFromString(data)
    except (DecodeError, json_format.ParseError, ValueError, TypeError) as error:
        raise OtlpError(400, f"This is not an OTLP export of traces: {shorten(str(error), 200)}") from None
    _check_count(sum(len(scope.spans) for resource in request.resource_spans for scope in resource.scope_spans))
    return list(_spans(request))


def success(content_type: str, rejected: int, causes: str) -> bytes:
    reply = ExportTraceServiceResponse()
    if rejected:
        reply.partial_success.rejected_spans, reply.partial_success.error_message = rejected, causes
    return _encoded(reply, content_type)


def failure(content_type: str, reply: ErrorReply) -> bytes:
    """OTLP's `Status`. Its readers pass over other keys, so as JSON it is also an error of the API's one shape."""
    if content_type == PROTOBUF:
        return _encoded(Status(message=reply.error.message), content_type)
    return to_json({"message": reply.error.message, "error": reply.error})


def _encoded(message: Message, content_type: str) -> bytes:
    if content_type == PROTOBUF:
        return message.SerializeToString()
    return json_format.MessageToJson(message, indent=None, ensure_ascii=False).encode()


def _body(stream: IO[bytes], encoding: str, length: int) -> bytes:
    """No more than the limit is ever read or unpacked."""
    if encoding not in {"", "identity", "gzip"}:
        raise OtlpError(415, "Send it as it is, or compressed with gzip.")
    most = limits.TRACE_EXPORT_BYTES
    try:
        source = gzip.GzipFile(fileobj=stream, mode="rb") if encoding == "gzip" else stream
        data = source.read(most + 1) if length <= most else None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise OtlpError(400, "The body is not gzip, or is cut short.") from None
    if data is None or len(data) > most:
        raise OtlpError(413, f"The request is larger than the limit of {most // limits.MEGABYTE} MB. {_SMALLER}")
    return data


def _check_count(spans: int) -> None:
    if spans > limits.SPANS_PER_EXPORT:
        raise OtlpError(413, f"The request has more than the limit of {limits.SPANS_PER_EXPORT:,} spans. {_SMALLER}")


def _with_base64_ids(document: Any) -> Any:
    """OTLP writes ids in hexadecimal, where protobuf's own JSON has base64."""
    if not isinstance(document, dict) or (document and "resourceSpans" not in document):
        raise ValueError("it needs an object with “resourceSpans”.")
    scopes = [scope for resource in _members(document, "resourceSpans") for scope in _members(resource, "scopeSpans")]
    spans = [span for scope in scopes for span in _members(scope, "spans")]
    _check_count(len(spans))
    for span in spans:
        span.pop("links", None)
        for key in ("traceId", "spanId", "parentSpanId"):
            try:
                span[key] = base64.b64encode(bytes.fromhex(span.get(key) or "")).decode()
            except (ValueError, TypeError):
                raise ValueError(f"a {key} is not hexadecimal.") from None
    return document


def _members(parent: dict[str, Any], key: str) -> list[dict[str, Any]]:
    members = parent.get(key) or []
    if not isinstance(members, list) or not all(isinstance(member, dict) for member in members):
        raise ValueError(f"“{key}” is not a list of objects.")
    return members


def _spans(request: ExportTraceServiceRequest) -> Iterator[ExportedSpan]:
    for resource in request.resource_spans:
        shared = _attributes(resource.resource.attributes)
        for span in (span for scope in resource.scope_spans for span in scope.spans):
            if not (len(span.trace_id) == 16 and len(span.span_id) == 8 and len(span.parent_span_id) in {0, 8}):
                raise OtlpError(400, "A span needs a trace id of 16 bytes, and its own of 8.")
            if not span.start_time_unix_nano:
                raise OtlpError(400, "A span needs the time at which it started.")
            attributes = shared | _event(span, _DETAILS) | _attributes(span.attributes)
            yield ExportedSpan(
                trace=span.trace_id.hex(),
                id=span.span_id.hex(),
                parent=span.parent_span_id.hex(),
                start=span.start_time_unix_nano,
                end=span.end_time_unix_nano,
                attributes=attributes,
                error=_error(span, attributes),
            )


def _event(span: trace_pb2.Span, name: str) -> JsonObject:
    return _attributes(pair for event in span.events if event.name == name for pair in event.attributes)


def _error(span: trace_pb2.Span, attributes: JsonObject) -> str:
    if span.status.code != trace_pb2.Status.STATUS_CODE_ERROR:
        return ""
    causes = (span.status.message, _event(span, "exception").get("exception.message"), attributes.get("error.type"))
    return str(next(filter(None, causes), "no cause was recorded"))


def _attributes(pairs: Iterable[KeyValue]) -> JsonObject:
    return {pair.key: _value(pair.value) for pair in pairs}


def _value(value: AnyValue) -> Json:
    match value.WhichOneof("value"):
        case "array_value":
            return [_value(member) for member in value.array_value.values]
        case "kvlist_value":
            return _attributes(value.kvlist_value.values)
        case "bytes_value":
            return base64.b64encode(value.bytes_value).decode()
        case "double_value":
            return value.double_value if math.isfinite(value.double_value) else None
        case "string_value" | "bool_value" | "int_value" as field:
            plain: Json = getattr(value, field)
            return plain
    return None
