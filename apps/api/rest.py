"""Operations as views of Django REST framework."""

from collections.abc import Mapping
from typing import IO, Any, cast, get_origin

from django.http import FileResponse, HttpResponse, HttpResponseBase, QueryDict
from pydantic import BaseModel
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser, MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from apps.accounts.models import User
from apps.accounts.origins import Channel, Origin
from apps.accounts.tokens import bearer_of
from apps.api.errors import STATUSES, reply_to
from apps.api.operations import Operation
from apps.api.shapes import Download, Multipart
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import parse_json


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        if "Authorization" not in request.headers:
            return None
        if user := bearer_of(request.headers["Authorization"]):
            return user, None
        raise AuthenticationFailed

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class StorableJsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[bytes], media_type: Any = None, parser_context: Any = None) -> Json:  # type: ignore[override]
        data = stream.read(limits.UPLOAD_BYTES + 1)
        if len(data) > limits.UPLOAD_BYTES:
            raise ParseError(f"The request is larger than the limit of {limits.UPLOAD_BYTES // limits.MEGABYTE} MB.")
        try:
            return parse_json(data)
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from None


class AnyAccept(DefaultContentNegotiation):
    """An operation has one kind of reply, whatever the client says that it accepts."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> tuple[BaseRenderer, str]:
        return JSONRenderer(), JSONRenderer.media_type


class Guarded(APIView):
    """Takes a token, or a signed-in browser's session with its CSRF check."""

    authentication_classes = [BearerAuthentication, SessionAuthentication]
    permission_classes = [IsAuthenticated]
    renderer_classes = [JSONRenderer]
    content_negotiation_class = AnyAccept
    metadata_class = None

    def handle_exception(self, exc: Exception) -> Any:
        reply = reply_to(exc)
        response = json_response(reply, STATUSES[reply.error.code])
        if reply.error.code == "not_signed_in":
            response["WWW-Authenticate"] = "Bearer"
        return response


class OperationView(Guarded):
    operations: Mapping[str, Operation]  # by method

    @property
    def operation(self) -> Operation:
        return self.operations["GET" if self.request.method == "HEAD" else str(self.request.method)]

    def get_parsers(self) -> list[BaseParser]:
        operation = self.operations.get(getattr(self.request, "method", ""))  # there is none while the schema is made
        body = operation.types.get("body") if operation else None
        return [MultiPartParser() if body and issubclass(body, Multipart) else StorableJsonParser()]

    def answer(self, request: Request, **path: int) -> HttpResponseBase:
        operation = self.operation
        query = _form_values(request.query_params, operation.types.get("query"))
        body: object = request.data if "body" in operation.types else None
        if isinstance(body, QueryDict):
            body = _form_values(body, operation.types["body"])
        reply = operation.call(cast(User, request.user), Origin(Channel.API, request), path, query, body)
        if isinstance(reply, Download):
            kind = "application/octet-stream"
            return FileResponse(reply.file, as_attachment=True, filename=reply.name, content_type=kind)
        return json_response(reply, operation.status) if reply else HttpResponse(status=204)


def view_for(operations: list[Operation]) -> Any:
    """For the operations of one path."""
    handlers = {one.method.lower(): OperationView.answer for one in operations}
    by_method = {"operations": {one.method: one for one in operations}}
    return cast(type[APIView], type("View", (OperationView,), handlers | by_method)).as_view()


def json_response(reply: BaseModel, status: int) -> HttpResponse:
    return HttpResponse(reply.model_dump_json(), "application/json", status, headers={"Cache-Control": "no-store"})


def _form_values(data: QueryDict, model: type[BaseModel] | None) -> dict[str, object]:
    fields = model.model_fields if model else {}
    lists = {name for name, field in fields.items() if get_origin(field.annotation) is list}
    return {name: data.getlist(name) if name in lists else data[name] for name in data}
