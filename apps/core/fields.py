from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import models
from pydantic import TypeAdapter

from apps.core.secrets import seal, unseal
from evalconsole.engine.common.compression import compress, decompress
from evalconsole.logs import hide

T = TypeVar("T")


def _unseal_and_hide(token: str) -> str:
    secret = unseal(token)
    hide(secret, *secret.split()[-1:])  # "Bearer <token>"
    return secret


class DocumentField(models.Field[T, T], Generic[T]):
    """An engine type, stored as JSON with its secrets encrypted.

    The column is text, because PostgreSQL's jsonb reorders keys and refuses NUL in strings. The type is left out
    of a migration's state, so that it can move and change: a migration sees plain JSON, with its secrets encrypted.
    """

    empty_strings_allowed = False

    def __init__(self, schema: Any = Any, **options: Any) -> None:
        self.schema = schema
        super().__init__(**options)

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self.schema)

    def get_internal_type(self) -> str:
        return "TextField"

    def get_placeholder(self, *_: object) -> str:
        """Keeps `bulk_create` from sending PostgreSQL an array, in which psycopg slowly escapes every quote."""
        return "%s"

    def from_db_value(self, value: Any, *_: object) -> T | None:
        return None if value is None else self._load(value)

    def to_python(self, value: Any) -> T | None:
        return self._load(value) if isinstance(value, str) else value

    def get_prep_value(self, value: T | None) -> str | bytes | None:
        return None if value is None else self._dump(value).decode()

    def value_to_string(self, obj: models.Model) -> Any:
        value = self.value_from_object(obj)
        return None if value is None else self._dump(value).decode()

    def _load(self, text: str | bytes) -> T:
        return self.adapter.validate_json(text, context={"unseal": _unseal_and_hide})

    def _dump(self, value: T) -> bytes:
        return self.adapter.dump_json(value, context={"seal": seal})


class CompressedDocumentField(DocumentField[T]):
    """For the documents that every result adds. No query can look inside one."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: Any, *_: object) -> T | None:
        return None if value is None else self.unpack(value)

    def unpack(self, stored: bytes) -> T:
        return self._load(decompress(stored))

    def get_prep_value(self, value: T | None) -> bytes | None:
        return None if value is None else compress(self._dump(value))
