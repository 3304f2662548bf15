"""Any uploaded log to conversations. The format of each record is told by its content."""

import json
import re
from collections.abc import Iterable, Iterator

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import parse_json
from evalconsole.engine.common.wording import listed
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.logs.record import CONVERSATION_KEYS, LoggedConversation, Record
from evalconsole.formats.logs.table import read_table, read_workbook
from evalconsole.formats.parsing.archive import Archive, is_zip
from evalconsole.formats.parsing.nodes import snake_case
from evalconsole.formats.parsing.tables.delimited import read_rows
from evalconsole.formats.parsing.tables.workbook import Workbook
from evalconsole.formats.parsing.text import check_upload_size, decode
from evalconsole.formats.problems import MAX_ERRORS, Problem, UnreadableError, too_many_errors
from evalconsole.formats.registry import registry
from evalconsole.formats.tables.guessing import is_likely_heading
from evalconsole.formats.tables.mapping import ColumnMapping

_ACCEPTED = (
    "A conversation is a JSON object with a “history”, one with OpenAI-style “messages”, an ADK session, "
    "or rows under headings such as conversation_id, speaker and text."
)
_WRAPPERS = ("conversations", "sessions", "data")
_LISTS = ("turns", "steps", "events", "messages")  # of a conversation in some other format
_BETWEEN_RECORDS = re.compile(r"[\s,\ufeff]*")
_WHOLE_LINE = re.compile(r"^.{3,}+(?=\n*+(?:[{\[]|\Z))", re.MULTILINE)  # and the next one begins another record
_SCANNER = json.JSONDecoder(parse_int=str)


def read_log(data: bytes, filename: str = "", columns: ColumnMapping | None = None) -> Iterator[LoggedConversation]:
    """One at a time. `UnreadableError` has every problem, so it may come after the last sound conversation."""
    check_upload_size(data, filename)
    count, warnings = 0, list[str]()
    for count, conversation in enumerate(_read(data, filename, columns or ColumnMapping(), warnings), start=1):
        if count > limits.CASES_PER_IMPORT:
            message = f"The file has more than the limit of {limits.CASES_PER_IMPORT:,} conversations. Split it."
            raise UnreadableError(Problem(message, filename))
        conversation.warnings.extend(warnings if count == 1 else [])
        yield conversation
    if not count:
        raise UnreadableError(Problem(f"The file holds no conversations. {_ACCEPTED}", filename))


def _read(data: bytes, file: str, columns: ColumnMapping, warnings: list[str]) -> Iterable[LoggedConversation]:
    if is_zip(data):
        if (archive := Archive(data, file)).office_kind != "workbook":
            what = archive.office_kind or "a ZIP archive (upload the logs in it)"
            raise UnreadableError(Problem(f"This seems to be {what}. {_ACCEPTED}", file))
        return read_workbook(Workbook(archive), file, columns, warnings)
    if (text := decode(data)) is None:
        raise UnreadableError(Problem(f"This is not a text file. {_ACCEPTED}", file))
    if not text.content or text.content.isspace():
        raise UnreadableError(Problem(f"The file is empty. {_ACCEPTED}", file))
    if text.guessed:
        warnings.append(f"The file is not UTF-8, so it was read as {text.guessed}. Check its letters.")
    if text.content.startswith(("{", "["), start := _skip(text.content, 0)):
        return _read_json(text.content, file)
    if (read := read_table(read_rows(text.content, is_likely_heading), file, columns, warnings)) is None:
        line = 1 + text.content.count("\n", 0, start)
        raise UnreadableError(Problem(f"This line begins neither JSON nor a log's table. {_ACCEPTED}", file, line))
    return read


def _read_json(text: str, file: str) -> Iterator[LoggedConversation]:
    problems: list[Problem] = []
    by_id: dict[str, tuple[int, int]] = {}  # the line and a hash of its turns
    for line, value in _grouped(_records(text, file, problems)):
        try:
            conversation = read_conversation(value, line)
        except UnreadableError as error:
            problems += [Problem(one.message, file, line, one.column, in_table=False) for one in error.problems]
        else:
            content = hash(tuple(turn.model_dump_json() for turn in conversation.turns))
            if conversation.id and (first := by_id.setdefault(conversation.id, (line, content)))[1] != content:
                message = f"Line {first[0]} has the same id and another conversation. Give each its own."
                problems.append(Problem(message, file, line, "id", in_table=False))
            if not problems:
                yield conversation
        if len(problems) >= MAX_ERRORS:
            raise too_many_errors(problems, file)
    if problems:
        raise UnreadableError(*problems)


def read_conversation(value: Json, line: int = 1) -> LoggedConversation:
    """One record. Raises `UnreadableError`."""
    fields = _fields(value)
    for recognises, read in registry().logs.items():
        if recognises(fields):
            read(record := Record(fields))
            return record.conversation(line)
    keys = f": its keys are {listed(fields)}" if fields else ""
    raise UnreadableError(Problem(f"This is not a conversation{keys}. {_ACCEPTED}"))


def is_log(value: Json) -> bool:
    """Whether a document opens with a whole conversation. Loose messages are also a table, a row for each speaker."""
    first = next(iter(_members(value)), None)
    try:
        return isinstance(first, dict) and any(turn.steps for turn in read_conversation(first).turns)
    except UnreadableError:
        return False


def _fields(value: Json) -> JsonObject:
    if isinstance(value, list) and any(map(_is_item, value)):
        return {_list_key(value): value}
    return value if isinstance(value, dict) else {}


def _list_key(items: list[Json]) -> str:
    return "messages" if any(isinstance(one, dict) and "role" in one for one in items) else "history"


def _grouped(records: Iterable[tuple[int, Json]]) -> Iterator[tuple[int, Json]]:
    """Messages that are records of their own come last, as one conversation for each id that they carry."""
    loose: dict[str, tuple[int, list[Json]]] = {}
    for line, record in records:
        if isinstance(record, dict) and _is_item(record):
            key = _conversation_key(record)
            message = {name: value for name, value in record.items() if name != key}
            loose.setdefault(as_text(record.get(key, "")), (line, []))[1].append(message)
        else:
            yield line, record
    for given, (line, items) in loose.items():
        yield line, {"id": given, _list_key(items): items}


def _conversation_key(item: Json) -> str:
    return next((key for key in item if snake_case(key) in CONVERSATION_KEYS), "") if isinstance(item, dict) else ""


def _is_item(value: Json) -> bool:
    """Rather than a whole conversation, which holds a list of them."""
    if not isinstance(value, dict) or any(recognises(value) for recognises in registry().logs):
        return False
    return "role" in value or ("type" in value and not any(isinstance(value.get(key), list) for key in _LISTS))


def _members(value: Json) -> list[Json]:
    if isinstance(value, list):
        return [value] if value and _is_item(value[0]) and not _conversation_key(value[0]) else value
    if isinstance(value, dict) and not any(recognises(value) for recognises in registry().logs):
        return next((_members(inner) for key in _WRAPPERS if isinstance(inner := value.get(key), list)), [value])
    return [value]


def _records(text: str, filename: str, problems: list[Problem]) -> Iterator[tuple[int, Json]]:
    """Each with the line that it starts on, whether they are lines, indented, or the members of one list."""
    line, counted, start, is_in_list = 1, 0, _skip(text, 0), _opens_a_list_of_records(text)
    start = _skip(text, start + is_in_list)
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        if is_in_list and text[start] == "]":
            start, is_in_list = _skip(text, start + 1), False
            continue
        end = _end_of_record(text, start)
        try:
            value = parse_json(text[start:end])
        except ValueError as error:
            problems.append(_not_json(error, filename, line))
            if len(problems) >= MAX_ERRORS:
                raise too_many_errors(problems, filename) from None
        else:
            yield from ((line, member) for member in _members(value))
        start = _skip(text, end)
    if is_in_list and not problems:
        problems.append(Problem("The list is not closed, so the file seems to be cut short.", filename, line))


def _skip(text: str, start: int) -> int:
    return between.end() if (between := _BETWEEN_RECORDS.match(text, start)) else start


def _opens_a_list_of_records(text: str) -> bool:
    start = _skip(text, 0)
    if not text.startswith("[", start):
        return False
    first = _skip(text, start + 1)
    try:
        value = _SCANNER.raw_decode(text, first)[0]
    except (ValueError, RecursionError):
        return False
    return not _is_item(value) or bool(_conversation_key(value))


def _end_of_record(text: str, start: int) -> int:
    """A broken line of JSON Lines ends with that line. After broken indented JSON, no further record can be found."""
    line = _WHOLE_LINE.match(text, start)
    try:
        # A failure counts the lines of all that the scanner was given, so a line is scanned by itself.
        return start + _SCANNER.raw_decode(line[0])[1] if line else _SCANNER.raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        return line.end() if line else len(text)


def _not_json(error: ValueError, filename: str, line: int) -> Problem:
    place = re.search(r"at line (\d+) column", str(error))
    cause = re.sub(r"at line \d+ column", "at character", str(error)).replace("EOF", "the text ends")
    return Problem(f"This is not valid JSON: {cause}.", filename, line + int(place[1]) - 1 if place else line)
