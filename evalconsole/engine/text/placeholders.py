"""`{{name}}` in a test case: a column of its table, a variable, or the run's date."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from difflib import get_close_matches
from hashlib import blake2b
from typing import Any, TypeVar

from pydantic import BaseModel

from evalconsole.engine.common.base import MAX_NAME_LENGTH, Json, JsonObject
from evalconsole.engine.common.values import parse_json, show, type_name
from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import BaseCase, Call, ExpectedMessage, ScenarioVariable
from evalconsole.engine.schema.matchers import as_text
from evalconsole.engine.schema.tables import FIRST_ROW, DataTable, Filled

C = TypeVar("C", bound=BaseCase)
Path = tuple[str | int, ...]

_PLACEHOLDER = re.compile(r"(\\?)\{\{\s*([^{}\n]{1,250}?)\s*\}\}")
_DATE = re.compile(r"today\s*(?:([+-])\s*(\d{1,5}))?\s*(?::\s*(.+))?")
_DIRECTIVE = re.compile(r"%-?.?")
_DATE_PARTS = {"%Y": "yyyy", "%y": "yy", "%m": "MM", "%-m": "M", "%d": "dd", "%-d": "d"}
_DATE_PARTS |= {"%B": "MMMM", "%b": "MMM", "%A": "EEEE", "%a": "EEE"}
_LABELS = {"name", "notes", "note", "tags", "environments", "language", "external_id", "metadata", "target", "agent"}
_NOT_FILLED = _LABELS | {"table", "filled", "triage", "recording", "image", "start", "must_occur", "after_tool"}
_LONGEST_LABEL = 40


def has_braces(case: BaseCase) -> bool:
    return "{{" in case.model_dump_json() and bool(_used(case, escaped=True))


def with_placeholders(case: C, stored: BaseCase | None = None) -> C:
    """For a case that someone has just written. Braces that the `stored` one had as text stay text."""
    is_literal = bool(stored and not stored.placeholders and has_braces(stored))
    wanted = case.placeholders if "placeholders" in case.model_fields_set else not is_literal
    return case.model_copy(update={"placeholders": bool(case.table) or (wanted and has_braces(case)), "filled": None})


def placeholder_problems(case: BaseCase, agent: AgentSpec) -> Iterator[tuple[Path, str]]:
    used = _used(case) if case.placeholders else []
    columns = case.table.columns if case.table else []
    known = [*columns, *case.variables, *(variable.name for variable in agent.variables)]
    for path, name in used:
        written = quoted(f"{{{{{name}}}}}")
        if name not in known and (dated := _DATE.fullmatch(name)):
            if dated[3] and not (set(_DIRECTIVE.findall(dated[3]) or ["none"]) <= _DATE_PARTS.keys()):
                yield path, f"{written} needs a format such as %d.%m.%Y, made of {', '.join(_DATE_PARTS)}."
        elif name not in known:
            close = get_close_matches(name, [*known, "today"], n=1)
            hint = f"Did you mean {quoted(close[0])}?" if close else f"To keep it as text, write \\{{{{{name}}}}}."
            yield path, f"{written} is no column of the data table, no declared variable and no date. {hint}"
    if case.table:
        yield from ((("table",), problem) for problem in _table_problems(case.table, {name for _, name in used}))


def _table_problems(table: DataTable, used: set[str]) -> Iterator[str]:
    if used.isdisjoint(table.columns):
        example = f"{{{{{table.columns[0]}}}}}"
        yield f"No column of the table is used, so every row would be the same test. Write {example} where it belongs."
    for index, name in enumerate(table.columns):
        empty = [str(number) for number, row in enumerate(table.rows, start=FIRST_ROW) if not row[index].strip()]
        if empty and name in used:
            rows = (
                f"Row {empty[0]} of the table has"
                if len(empty) == 1
                else f"Rows {', '.join(empty[:5])} of the table have"
            )
            yield f"{rows} no value for {quoted(name)}."


def filled(case: C, agent: AgentSpec, variables: JsonObject, today: date) -> list[C]:
    """One case for each row. `variables` are the run's. Raises `ValueError` for a placeholder that has no value."""
    if not (case.placeholders or case.table):
        return [case]
    if problem := next(placeholder_problems(case, agent), None):
        raise ValueError(problem[1])
    bare, table = case.model_copy(update={"table": None, "placeholders": False}), case.table
    rows = zip(_labels(table), table.rows, strict=True) if table else [("", [])]
    copies, tested = [], bare.fingerprint
    for label, row in rows:
        cells: JsonObject = dict(zip(table.columns if table else [], row, strict=True))
        values = _Values(agent.defaults | variables | cells, today, case.language)
        values.known |= _Filler(agent, values).json(case.variables, _variable_schema(agent), ()) | cells
        copy: C = _Filler(agent, values).model(bare, ())
        source = blake2b(f"{tested}{show(cells)}".encode(), digest_size=16).hexdigest()
        suffix = f" [{label}]" if label else ""
        name = case.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        copies.append(
            copy.model_copy(
                update={
                    "name": name,
                    "filled": Filled(case=case.name, row=label, values=values.taken, fingerprint=source),
                }
            )
        )
    return copies


def _labels(table: DataTable) -> list[str]:
    """The first column's values, if they can name the rows, since those survive sorting and inserting."""
    firsts = [" ".join(row[0].split()) for row in table.rows]
    if len(set(firsts)) == len(firsts) and all(0 < len(one) <= _LONGEST_LABEL and one.isprintable() for one in firsts):
        return firsts
    return [f"row {number}" for number in range(FIRST_ROW, FIRST_ROW + len(firsts))]


def _used(case: BaseCase, *, escaped: bool = False) -> list[tuple[Path, str]]:
    found: list[tuple[Path, str]] = []

    def note(text: str, path: Path, *_: object) -> str:
        found.extend((path, name) for escape, name in _PLACEHOLDER.findall(text) if escaped or not escape)
        return text

    _Filler(None, note).model(case, ())
    return list(dict.fromkeys(found))


@dataclass
class _Values:
    known: JsonObject
    today: date
    language: str
    taken: dict[str, str] = field(default_factory=dict)

    def __call__(self, text: str, _: Path, is_pattern: bool, declared: Json) -> Json:
        if declared is not None and (whole := _PLACEHOLDER.fullmatch(text)) and not whole[1]:
            return _as_declared(self._value(whole[2]), declared)

        def replacement(found: re.Match[str]) -> str:
            value = found[0][1:] if found[1] else as_text(self._value(found[2]))
            return re.escape(value) if is_pattern else value

        return _PLACEHOLDER.sub(replacement, text)

    def _value(self, name: str) -> Json:
        if name in self.known:
            value = self.known[name]
        elif dated := _DATE.fullmatch(name):
            day = self.today + timedelta(int(f"{dated[1] or ''}{dated[2] or 0}"))
            value = _formatted(day, dated[3], self.language) if dated[3] else day.isoformat()
        else:
            raise ValueError(f"The variable {listed([name])} has no value. Give it a default, or set it in the case.")
        self.taken[name] = as_text(value)
        return value


def _formatted(day: date, pattern: str, language: str) -> str:
    """Not by `strftime`, which names months in the server's language."""
    from babel import Locale, UnknownLocaleError
    from babel.dates import format_date

    locale = Locale("en")
    with suppress(ValueError, UnknownLocaleError):
        locale = Locale.parse(language.replace("-", "_") or "en")
    return _DIRECTIVE.sub(lambda found: format_date(day, _DATE_PARTS[found[0]], locale), pattern)


def _as_declared(value: Json, declared: Json) -> Json:
    """A cell is text, but an argument or a variable may be declared as something else."""
    if declared == "string":
        return as_text(value)
    with suppress(ValueError):
        parsed = parse_json(value.lower() if declared == "boolean" else value) if isinstance(value, str) else value
        if type_name(parsed) == ("number" if declared == "integer" else declared):
            return parsed
    return value


def _variable_schema(agent: AgentSpec | None) -> JsonObject:
    return {"properties": {one.name: {"type": one.type} for one in agent.variables} if agent else {}}


@dataclass
class _Filler:
    """Copies a case with each of its texts replaced. `declared` is `None` where only text can stand."""

    agent: AgentSpec | None
    replace: Callable[[str, Path, bool, Json], Json]

    def model(self, model: Any, path: Path) -> Any:
        fields = ((name, value) for name, value in model if value and name not in _NOT_FILLED)
        return model.model_copy(update={name: self._field(model, name, value, (*path, name)) for name, value in fields})

    def _field(self, owner: BaseModel, name: str, value: Any, path: Path) -> Any:
        if isinstance(value, BaseModel):
            return self.model(value, path)
        if isinstance(owner, Call) and name == "args":
            tools = self.agent.tools if self.agent else []
            return self.json(value, next((tool.parameters for tool in tools if tool.name == owner.name), {}), path)
        if isinstance(owner, ScenarioVariable) and name == "value":
            return self.json(value, _member(_variable_schema(self.agent), owner.name), path)
        if name in {"variables", "values", "response", "result"}:
            return self.json(value, {} if name in {"response", "result"} else _variable_schema(self.agent), path)
        if isinstance(value, list):
            return [self._field(owner, name, one, (*path, index)) for index, one in enumerate(value)]
        as_patterns = isinstance(owner, ExpectedMessage) and owner.match == "pattern"
        is_pattern = name == "must_not_match" or (as_patterns and name in {"text", "alternatives"})
        return self.replace(value, path, is_pattern, None) if isinstance(value, str) else value

    def json(self, value: Any, schema: JsonObject, path: Path, is_pattern: bool = False) -> Any:
        if isinstance(value, list):
            items = schema.get("items")
            return [
                self.json(one, items if isinstance(items, dict) else {}, (*path, at)) for at, one in enumerate(value)
            ]
        if isinstance(value, dict):
            kind = value.get("$matchType")
            return {
                key: self.json(
                    one,
                    schema if kind else _member(schema, key),
                    (*path, key),
                    (kind, key) == ("regexp", "$matchValue"),
                )
                for key, one in value.items()
            }
        declared = None if is_pattern else schema.get("type", "")
        return self.replace(value, path, is_pattern, declared) if isinstance(value, str) else value


def _member(schema: JsonObject, name: str) -> JsonObject:
    properties = schema.get("properties")
    member = properties.get(name) if isinstance(properties, dict) else None
    return member if isinstance(member, dict) else {}
