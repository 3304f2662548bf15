"""A test case as the browser holds it while it is edited.

A draft has the fields of the engine type, but every number is text and no key is a user's, so that JavaScript can
neither round nor reorder anything. A JSON value is a cell, `{"type", "text"}`; a JSON object is `{"rows": [...]}`,
of cells with names. A row may also have a matcher. A data table is text.
"""

import re
from typing import Any

from django import forms
from pydantic import BaseModel

from apps.cases.editing.remarks import Remark
from apps.core.web.typed_values import value_from_text
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import parse_json, show, type_name
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import BaseCase
from evalconsole.engine.schema.matchers import MATCH_TYPES, as_text, build_matcher, parse_matcher
from evalconsole.engine.schema.tables import DataTable
from evalconsole.engine.text.placeholders import has_braces
from evalconsole.formats.data_table import parse_data_table, table_as_text
from evalconsole.formats.parsing.yaml_loading import KeyPath
from evalconsole.formats.problems import UnreadableError

Draft = dict[str, Any]

_WITH_MATCHERS = {"args", "values"}


def draft_of(model: BaseModel) -> Draft:
    draft: Draft = {}
    for name, field in type(model).model_fields.items():
        value = getattr(model, name)
        annotation: object = field.annotation
        if annotation is Json:
            draft[name] = _cell(value) | ({"type": "fields", **_rows(value)} if isinstance(value, dict) else {})
        elif annotation == JsonObject:
            draft[name] = _rows(value, matchers=name in _WITH_MATCHERS)
        else:
            draft[name] = _drafted(value)
    if isinstance(model, BaseCase):
        draft["table"] = table_as_text(model.table) if model.table else ""
        draft["placeholders"] = model.placeholders or not has_braces(model)
    return draft


def _drafted(value: Any) -> Any:
    if isinstance(value, BaseModel) and not isinstance(value, DataTable):
        return draft_of(value)
    if isinstance(value, list):
        return [_drafted(one) for one in value]
    return show(value) if type(value) in {int, float} else value


def _cell(value: Json) -> Draft:
    kind = "json" if isinstance(value, dict | list) else type_name(value)
    return {"type": kind, "text": "" if value is None else as_text(value)}


def _rows(values: JsonObject, *, matchers: bool = False) -> Draft:
    return {"rows": [{"name": name} | (_matched if matchers else _cell)(value) for name, value in values.items()]}


def _matched(value: Json) -> Draft:
    """The cell holds the value itself or, beside a matcher, an example of it. `source` keeps a matcher's spelling."""
    matcher = parse_matcher(value)
    if matcher is None or matcher.type not in MATCH_TYPES:
        return _cell(value) | {"match": "exact", "wanted": ""}
    wanted, example = "", matcher.value
    if matcher.type not in {"exact", "ignore"}:
        wanted = "" if matcher.value is None else as_text(matcher.value)
        example = "" if matcher.original in (None, matcher.value) else matcher.original
    return _cell(example) | {"match": matcher.type, "wanted": wanted, "source": show(value)}


def fields_of(draft: Draft) -> tuple[JsonObject, list[Remark]]:
    """The engine type's fields, which it has yet to check, and the mistakes in cells and rows."""
    reader = _Reader()
    fields = {name: reader.read(value, (name,)) for name, value in draft.items()}
    return fields | {"table": reader.table(draft.get("table") or "")}, reader.mistakes


def draft_path(draft: Draft, path: KeyPath) -> KeyPath:
    """Where the draft has what the engine type has at `path`."""
    node: Any = draft
    for depth, key in enumerate(path):
        if isinstance(node, dict) and "rows" in node:
            names = [row["name"] for row in node["rows"]]
            return (*path[:depth], "rows", names.index(key)) if key in names else path[:depth]
        try:
            node = node[key]
        except (LookupError, TypeError):
            break
    return path


class _Reader:
    def __init__(self) -> None:
        self.mistakes: list[Remark] = []

    def read(self, node: Any, path: KeyPath) -> Any:
        if isinstance(node, list):
            return [self.read(one, (*path, index)) for index, one in enumerate(node)]
        if not isinstance(node, dict):
            return node
        if "rows" in node and node.get("type", "fields") == "fields":
            return self._object(node["rows"], (*path, "rows"))
        if node.keys() - {"rows"} == {"type", "text"} and node["type"] in {
            "string",
            "number",
            "boolean",
            "null",
            "json",
        }:
            return self._value(node, path)
        return {name: self.read(value, (*path, name)) for name, value in node.items()}

    def table(self, text: str) -> Json:
        try:
            return parse_data_table(text).model_dump(mode="json") if text.strip() else None
        except UnreadableError as error:
            self.mistakes += [Remark(problem.message, ("table",)) for problem in error.problems]
            return None

    def _object(self, rows: list[Draft], path: KeyPath) -> JsonObject:
        values: JsonObject = {}
        for index, row in enumerate(rows):
            name = row["name"]
            if row.get("new") and not name:
                if row["text"] or row.get("wanted"):
                    self.mistakes.append(Remark("Give this value a name.", (*path, index, "name")))
            elif name in values:
                self.mistakes.append(Remark(f"{quoted(name)} is here twice. Remove one.", (*path, index, "name")))
            else:
                values[name] = self._row(row, (*path, index))
        return values

    def _row(self, row: Draft, path: KeyPath) -> Json:
        match = row.get("match", "exact")
        if "source" in row:
            source = parse_json(row["source"])
            before = _matched(source)
            if before.items() <= row.items():
                return source
            if match == before["match"] == "exact":
                return build_matcher("exact", self._value(row, path))
        if match == "exact" and row.get("new") and not row["text"] and row["type"] != "null" and "args" in path:
            return build_matcher("ignore")  # it was suggested, and left blank
        if match == "exact":
            return self._value(row, path)
        example = self._value(row, path) if row["text"] else None
        if match != "ignore" and not row["wanted"]:
            self.mistakes.append(Remark("Enter what to look for, or choose another comparison.", (*path, "wanted")))
        return build_matcher(match, "" if match == "ignore" else row["wanted"], example)

    def _value(self, cell: Draft, path: KeyPath) -> Json:
        if cell["type"] == "null":
            return None
        try:
            return value_from_text(cell["text"], cell["type"])
        except forms.ValidationError as mistake:
            if re.fullmatch(r"\{\{[^{}]+\}\}", text := cell["text"].strip()):
                return str(text)  # a placeholder takes its declared type when it is filled in
            message = (
                'Enter JSON, such as ["a", "b"] or {"city": "Oslo"}.' if cell["type"] == "json" else mistake.message
            )
            self.mistakes.append(Remark(f"{message} To keep it as typed, choose the type Text.", (*path, "text")))
            return None
