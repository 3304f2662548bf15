"""Any model's rows as JSON lines, alike for both databases.

Text, JSON and bytes are copied as they are stored, so documents are never parsed and their secrets stay encrypted.
"""

import base64
import json
import re
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import IO, Any

from django.apps.registry import Apps
from django.db import connection
from django.db.models import BinaryField, Field, Model, TextField
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

from apps.core.database import storable

ROWS_PER_READ = 200
BYTES_PER_WRITE = 1_000_000

_ESCAPED_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")

Column = Field[Any, Any]


def models_by_table(registry: Apps) -> dict[str, type[Model]]:
    """With the tables behind many-to-many fields."""
    models = registry.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def columns_of(model: type[Model]) -> dict[str, Column]:
    return {str(field.column): field for field in model._meta.local_concrete_fields if not field.generated}


def rows_dump(model: type[Model], lines: IO[bytes]) -> int:
    columns = columns_of(model).values()
    selected = list(map(_as_stored, columns))
    has_files = any(isinstance(column, BinaryField) for column in columns)
    count = 0
    for row in model._base_manager.order_by().values_list(*selected).iterator(1 if has_files else ROWS_PER_READ):
        lines.write(json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n")
        count += 1
    return count


def rows_load(model: type[Model], names: list[str], lines: IO[bytes]) -> Iterator[int]:
    """Yields the size of each batch as it is stored. Plain SQL, or fields like `auto_now` would change the values."""
    columns, quote = columns_of(model), connection.ops.quote_name
    readers = [_reader(columns[name]) for name in names]
    places = ", ".join(["%s"] * len(names))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, names))}) VALUES ({places})"
    with connection.cursor() as cursor:
        while batch := lines.readlines(BYTES_PER_WRITE):
            rows = [
                [None if value is None else read(value) for read, value in zip(readers, json.loads(line), strict=True)]
                for line in batch
            ]
            cursor.executemany(insert, rows)
            yield len(rows)


def _is_text(column: Column) -> bool:
    return column.get_internal_type() in {"CharField", "JSONField", "TextField"}


def _is_bytes(column: Column) -> bool:
    return column.get_internal_type() == "BinaryField"


def _as_stored(column: Column) -> Cast | str:
    if _is_bytes(column):
        return Cast(column.attname, BinaryField())
    return Cast(column.attname, TextField()) if _is_text(column) else column.attname


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)


def _reader(column: Column) -> Callable[[Any], Any]:
    if _is_bytes(column):
        return base64.b64decode
    if not _is_text(column):
        return lambda value: column.get_db_prep_save(column.to_python(value), connection)
    if connection.vendor == "sqlite":
        return str
    if column.get_internal_type() == "JSONField":
        return lambda text: _ESCAPED_NUL.sub(r"\1\\ufffd", text)  # as `storable` does for text
    return storable
