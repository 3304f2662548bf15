"""A Google service on loopback, whose requests and replies all pass through the client library's own types."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

from google.protobuf import json_format
from google.rpc import code_pb2, status_pb2

from tests.support.servers import JsonServer, Response, _Handler

PAGE_SIZE = 2  # a server may send fewer items than were asked for
_HTTP = {"INVALID_ARGUMENT": 400, "UNAUTHENTICATED": 401, "PERMISSION_DENIED": 403, "NOT_FOUND": 404, "INTERNAL": 500}


class RpcError(Exception):
    pass


def require(condition, message, code="INVALID_ARGUMENT"):
    if not condition:
        raise RpcError(code, message)


def plain(message, field):
    """A `Struct` field as JSON, in which whole numbers have no fraction."""
    text = json_format.MessageToJson(getattr(type(message).pb(message), field))
    return json.loads(text, parse_float=lambda digits: int(n) if (n := float(digits)).is_integer() else n)


def kind_of(message, oneof):
    return type(message).pb(message).WhichOneof(oneof)


def page_of(request, items, response_type, field):
    first = int(request.page_token or 0)
    token = str(first + PAGE_SIZE) if first + PAGE_SIZE < len(items) else ""
    return response_type(**{field: items[first : first + PAGE_SIZE]}, next_page_token=token)


class _Methods(_Handler):
    do_GET = _Handler.do_POST  # noqa: N815


class GoogleServer(JsonServer):
    """`routes` holds (the library's REST method, its request type, handler). `parsed` gets each request."""

    def __init__(self, routes, token):
        super().__init__(self._answer, "")
        self.RequestHandlerClass = _Methods
        self.routes, self.token, self.parsed = routes, token, []

    def of_type(self, request_type):
        return [request for request in self.parsed if isinstance(request, request_type)]

    def _answer(self, request):
        try:
            require(request.headers["Authorization"] == f"Bearer {self.token}", "Bad token.", "UNAUTHENTICATED")
            handler, message = self._route(request)
            self.parsed.append(message)
            reply = handler(message)
            return Response(type(reply).to_json(reply, use_integers_for_enums=False, **_SPARSE).encode())
        except json_format.ParseError as error:
            return _failure("INVALID_ARGUMENT", str(error))
        except RpcError as error:
            return _failure(*error.args)
        except RuntimeError as error:
            return _failure("INTERNAL", str(error))

    def _route(self, request):
        address = urlsplit(request.path)
        for method, request_type, handler in self.routes:
            for rule in method._get_http_options():
                before, field, pattern, after = re.fullmatch(r"(.*)\{(.*)=(.*)\}(.*)", rule["uri"]).groups()
                found = re.fullmatch(f"{before}({pattern.replace('*', '[^/:]+')}){after}", address.path)
                if found and bool(request.raw) == (rule["method"] == "post"):
                    message = request_type.from_json(request.raw or json.dumps(dict(parse_qsl(address.query))))
                    parent, _, name = field.rpartition(".")
                    setattr(getattr(request_type.pb(message), parent) if parent else message, name, found[1])
                    return handler, message
        raise RpcError("NOT_FOUND", f"No method at {address.path}.")


_SPARSE = {"always_print_fields_with_no_presence": False}  # as Google's servers write JSON


def _failure(code, message):
    status = json_format.MessageToDict(status_pb2.Status(code=code_pb2.Code.Value(code), message=message))
    return Response({"error": status | {"code": _HTTP[code], "status": code}}, _HTTP[code])
