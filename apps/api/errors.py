"""The one shape of every error."""

import logging
from typing import Literal, TypeVar

from django.core.exceptions import BadRequest, ObjectDoesNotExist, SuspiciousOperation
from django.http import Http404
from pydantic import BaseModel, Field, ValidationError
from rest_framework.exceptions import APIException

from apps.core.errors import DISK_FULL, ForbiddenError, RefusedError, StaleError, is_disk_full
from evalconsole.engine.common.base import Model
from evalconsole.formats.parsing.validation import explain
from evalconsole.formats.parsing.yaml_loading import KeyPath

log = logging.getLogger(__name__)

M = TypeVar("M", bound=BaseModel)

Code = Literal[
    "invalid",
    "not_signed_in",
    "forbidden",
    "not_found",
    "wrong_method",
    "stale",
    "refused",
    "server_error",
    "disk_full",
]
STATUSES: dict[Code, int] = {
    "invalid": 400,
    "not_signed_in": 401,
    "forbidden": 403,
    "not_found": 404,
    "wrong_method": 405,
    "stale": 409,
    "refused": 422,
    "server_error": 500,
    "disk_full": 507,
}
MOST_FIELDS = 50
SIGN_IN = "Send a valid API token in the header “Authorization: Bearer …”. The page API tokens makes one."


class FieldProblem(Model):
    field: str = Field(description="A path of keys, such as `cases.0.name`.")
    message: str


class ErrorDetail(Model):
    code: Code
    message: str
    fields: list[FieldProblem] = []
    revision: int | None = Field(default=None, description="For `stale`: the record's present revision.")


class ErrorReply(Model):
    error: ErrorDetail


class ApiError(Exception):
    def __init__(self, code: Code, message: str, fields: list[FieldProblem] | None = None) -> None:
        super().__init__(message)
        self.detail = ErrorDetail(code=code, message=message, fields=fields or [])


def invalid(problems: list[tuple[KeyPath, str]]) -> ApiError:
    fields = [FieldProblem(field=".".join(map(str, path)), message=text) for path, text in problems[:MOST_FIELDS]]
    summary = " ".join(f"{one.field}: {one.message}" if one.field else one.message for one in fields[:5])
    return ApiError("invalid", summary + (" …" if fields[5:] else ""), fields)


def validated(model: type[M], value: object) -> M:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise invalid(explain(error, model)) from None


def reply_to(error: Exception) -> ErrorReply:
    return ErrorReply(error=_detail(error))


def _detail(error: Exception) -> ErrorDetail:
    if isinstance(error, ApiError):
        return error.detail
    if isinstance(error, StaleError):
        return ErrorDetail(code="stale", message=f"{error} Read it again, then retry.", revision=error.revision)
    if isinstance(error, RefusedError):
        return ErrorDetail(code="forbidden" if isinstance(error, ForbiddenError) else "refused", message=str(error))
    if isinstance(error, Http404 | ObjectDoesNotExist):
        return ErrorDetail(code="not_found", message="This does not exist, or has just been deleted.")
    if isinstance(error, BadRequest | SuspiciousOperation):
        return ErrorDetail(code="invalid", message=f"The request cannot be read: {error}")
    if isinstance(error, APIException) and error.status_code < 500:
        code: Code = next((code for code, status in STATUSES.items() if status == error.status_code), "invalid")
        return ErrorDetail(code=code, message=SIGN_IN if code == "not_signed_in" else str(error.detail))
    if is_disk_full(error):
        return ErrorDetail(code="disk_full", message=DISK_FULL)
    log.error("An API call failed", exc_info=error)
    message = f"The console failed ({type(error).__name__}). Its log has the details."
    return ErrorDetail(code="server_error", message=message)
