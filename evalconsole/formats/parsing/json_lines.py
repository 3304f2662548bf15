"""JSON Lines to a document that is the list of its records."""

import re
from typing import NamedTuple

from evalconsole.engine.common.values import parse_json
from evalconsole.formats.parsing.documents import Document, load_document
from evalconsole.formats.problems import ProblemLog, UnreadableError

_SUFFIXES = (".jsonl", ".ndjson")
_OPENS_A_RECORD = re.compile(r"\s*+\{ *+\S")  # and does not spread it over lines
_TWO_RECORDS = re.compile(r"\s*+\{.*\},?[ \t]*+\n\s*+\{")


class JsonLines(NamedTuple):
    document: Document
    numbers: list[int]  # the line of each record


def json_lines(text: str, file: str) -> JsonLines | None:
    """`None` if the text is something else. Raises `UnreadableError` with every line that is not a JSON object."""
    if not (_TWO_RECORDS.match(text) or (file.lower().endswith(_SUFFIXES) and _OPENS_A_RECORD.match(text))):
        return None
    lines = [line.strip().lstrip("\ufeff").removesuffix(",") for line in text.split("\n")]
    numbers, report = [number for number, line in enumerate(lines, start=1) if line], ProblemLog(file)
    for number in numbers:
        try:
            if not isinstance(parse_json(lines[number - 1]), dict):
                report.error("Each line of JSON Lines must be an object, in { and }.", number)
        except ValueError as error:
            cause = str(error).replace("at line 1 column", "at character").replace("EOF", "the line ends")
            report.error(f"This line of JSON Lines is not valid: {cause}.", number)
    if report.errors:
        raise UnreadableError(*report.errors)
    listed = "\n".join(f"{line}," if line else "" for line in lines).rstrip().removesuffix(",")  # on the same lines
    return JsonLines(load_document(f"[{listed}]", file), numbers)
