"""Check that a folder of real files imports with the counts that its SOURCES.tsv gives.

Usage: python benchmarks/samples.py FOLDER

SOURCES.tsv has the columns file, test_cases, turns and tool_call_expectations. A simulation's steps count as turns,
and a hand-off in cxas-scrapi YAML as a tool call. Files under not-ours/ must be refused. Each folder under app-export/
is also read whole, as test cases and as an agent.
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

from evalconsole.engine.schema.cases import Case, Golden, Scenario
from evalconsole.formats.cx_studio.app.export import read_app
from evalconsole.formats.importing import read_cases
from evalconsole.formats.parsing.folders import zip_folder
from evalconsole.formats.problems import Reading

Counts = tuple[int, ...]
COLUMNS = ("test_cases", "turns", "tool_call_expectations")


def counts_of(cases: list[Case], call_types: set[str]) -> Counts:
    turns = calls = 0
    for case in cases:
        if isinstance(case, Golden):
            turns += len(case.turns)
            calls += sum(each.type in call_types for turn in case.turns for each in turn.expectations)
        elif isinstance(case, Scenario):
            calls += sum(each.type in call_types for each in case.expectations)
        else:
            turns += len(case.steps)
    return len(cases), turns, calls


def stated(rows: list[dict[str, str]]) -> Counts:
    return tuple(sum(int(row[column] or 0) for row in rows) for column in COLUMNS)


def compare(reading: Reading, expected: Counts, call_types: set[str]) -> tuple[bool, str]:
    found = counts_of(reading.cases, call_types)
    detail = f"{found}, {len(reading.warnings)} warnings" + (f"; expected {expected}" if found != expected else "")
    return found == expected and not reading.errors, "; ".join([detail, *map(str, reading.errors)])


def checks(folder: Path) -> Iterator[tuple[str, bool, str]]:
    with (folder / "SOURCES.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        path = folder / row["file"]
        if row["file"].startswith("not-ours/"):
            reading = read_cases(path.read_bytes(), path.name)
            yield row["file"], bool(reading.errors) and not reading.cases, "; ".join(map(str, reading.errors))
        elif row["test_cases"]:
            call_types = {"tool_call", "handoff"} if "scrapi golden" in row["format"] else {"tool_call"}
            yield row["file"], *compare(read_cases(path.read_bytes(), path.name), stated([row]), call_types)
    for app in sorted((folder / "app-export").glob("*/")):
        name, data = app.relative_to(folder).as_posix(), zip_folder(app)
        expected = stated([row for row in rows if row["file"].startswith(f"{name}/")])
        yield f"{name} as test cases", *compare(read_cases(data, app.name), expected, {"tool_call"})
        imported = read_app(data, app.name)
        reading = Reading(imported.cases, imported.errors, imported.warnings)
        yield f"{name} as an agent", *compare(reading, expected, {"tool_call"})


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__)
        return 2
    results = list(checks(Path(sys.argv[1])))
    for name, is_right, detail in results:
        print("ok   " if is_right else "WRONG", name, detail)
    right = sum(is_right for _, is_right, _ in results)
    print(f"{right} of {len(results)} as stated")
    return 0 if results and right == len(results) else 1


if __name__ == "__main__":
    sys.exit(main())
