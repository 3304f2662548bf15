from typing import IO, Any, cast

from django.http import HttpResponse
from rest_framework.request import Request

from apps.accounts.models import User
from apps.accounts.origins import Channel, Origin
from apps.agents.models import Agent
from apps.api.errors import STATUSES, reply_to
from apps.api.operations import Operation
from apps.api.otlp import wire
from apps.api.rest import BearerAuthentication, Guarded
from apps.conversations.traces.receiving import traces_receive
from apps.core.database import is_outage
from evalconsole.engine.common.base import Model

PATH = "agents/{agent_id}/traces/"
RETRY_SECONDS = 5


class Received(Model):
    rejected: int
    causes: str


def add_conversations(agent: Agent, user: User, origin: Origin) -> Received:
    """Named after the API's operation, whose permission it takes. Until that is checked, the body is not read."""
    request = cast(Request, origin.request)
    length = request.headers.get("Content-Length", "")
    if not length and "Transfer-Encoding" not in request.headers:
        length = "0"
    # Django takes a body without a length to be empty, and Node's exporter sends it in chunks.
    stream = cast(IO[bytes], request._request if length else request.META["wsgi.input"])
    spans = wire.read_request(stream, _type_of(request), request.headers.get("Content-Encoding", ""), int(length or 0))
    reading = traces_receive(agent=agent, spans=spans, user=user)
    return Received(rejected=reading.rejected.total(), causes=reading.causes)


class Traces(Guarded):
    authentication_classes = [BearerAuthentication]
    operation = Operation("POST", PATH, add_conversations, status=200, is_tool=False)

    def post(self, request: Request, **path: int) -> HttpResponse:
        origin = Origin(Channel.API, request)
        received = cast(Received, self.operation.call(cast(User, request.user), origin, path, None, None))
        return HttpResponse(wire.success(self._reply_type, received.rejected, received.causes), self._reply_type)

    def handle_exception(self, exc: Exception) -> Any:
        reply = reply_to(exc)
        status = exc.status if isinstance(exc, wire.OtlpError) else STATUSES[reply.error.code]
        if is_outage(exc) or reply.error.code == "disk_full":
            status = 503  # exporters then send the batch again, where they would drop it after a 500 or a 507
        headers = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": str(RETRY_SECONDS)}}.get(status)
        return HttpResponse(wire.failure(self._reply_type, reply), self._reply_type, status, headers=headers)

    @property
    def _reply_type(self) -> str:
        return wire.PROTOBUF if _type_of(self.request) == wire.PROTOBUF else wire.JSON


def _type_of(request: Request) -> str:
    return request.headers.get("Content-Type", "").partition(";")[0].strip().lower()
