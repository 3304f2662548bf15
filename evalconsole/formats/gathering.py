"""Collects what the files of one upload hold, and settles what they say about one another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Protocol, TypeVar

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import Case, JudgedExpectation
from evalconsole.formats.golden_rules import TOO_MANY_CASES
from evalconsole.formats.problems import MAX_ERRORS, LimitError, Problem, Reading, Unit, too_many_errors
from evalconsole.formats.prompts import expectation_for
from evalconsole.formats.tables.mapping import ColumnMapping, TableSample

Progress = Callable[[int, int], None]
T = TypeVar("T")
P = TypeVar("P", bound="Project")

_REPORTS = 200  # of progress, at most


@dataclass(slots=True)
class Found:
    case: Case
    file: str
    references: Sequence[str] = ()  # to shared expectations, by name or id
    line: int | None = None
    unit: Unit = "line"


@dataclass
class Dataset:
    name: str
    members: set[str]  # names and ids of test cases


class Project(Protocol):
    """What a format collects whose files refer to one another."""

    def resolve(self, gathering: "Gathering") -> None: ...


class Meter:
    """Progress through an upload, in the bytes of its files."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self.total = 1
        self._before = self._size = self._reported = 0

    def start(self, size: int) -> None:
        self._before, self._size = self._before + self._size, size
        self.reach(0)

    def reach(self, share_of_file: float) -> None:
        done = self._before + int(self._size * min(share_of_file, 1))
        if self._progress and self._reported + self.total // _REPORTS < done < self.total:
            self._reported = done
            self._progress(done, self.total)

    def finish(self) -> None:
        if self._progress:
            self._progress(self.total, self.total)


@dataclass
class Gathering:
    filename: str
    meter: Meter = field(default_factory=lambda: Meter(None))
    mappings: Mapping[str, ColumnMapping] = field(default_factory=dict)
    existing: Sequence[JudgedExpectation] = ()  # the receiving agent's
    reading: Reading = field(default_factory=Reading)
    found: list[Found] = field(default_factory=list)
    shared: dict[str, list[tuple[str, JudgedExpectation]]] = field(default_factory=dict)  # by name and id, with file
    datasets: dict[str, list[tuple[str, Dataset]]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # of tools and agents, by id
    unmapped: list[TableSample] = field(default_factory=list)
    has_known_format: bool = False
    not_imported: list[Problem] = field(default_factory=list)  # why; errors, if nothing else is imported either

    def __post_init__(self) -> None:
        self._by_prompt = {each.prompt.strip().casefold(): each for each in reversed(self.existing)}
        self._by_name = {each.name: each for each in self.existing}
        self._projects: dict[type, Any] = {}

    def project(self, kind: type[P]) -> P:
        """The upload's only one of that kind."""
        if kind not in self._projects:
            self._projects[kind] = kind()
        project: P = self._projects[kind]
        return project

    def resolve_projects(self) -> None:
        """Once every file has been read. Raises `LimitError`."""
        for project in self._projects.values():
            project.resolve(self)

    def add(self, found: Found) -> None:
        self.make_room(1)
        self.found.append(found)

    def make_room(self, cases: int) -> None:
        if len(self.found) + cases > limits.CASES_PER_IMPORT:
            raise LimitError(Problem(TOO_MANY_CASES, self.filename))

    def note(self, errors: Sequence[Problem] = (), warnings: Sequence[Problem] = ()) -> None:
        self.reading.errors += errors
        self.reading.warnings += warnings
        if len(self.reading.errors) >= MAX_ERRORS:
            raise too_many_errors(self.reading.errors, self.filename)

    def warn(self, message: str, file: str, line: int | None = None, unit: Unit = "line") -> None:
        self.reading.warnings.append(Problem(message, file, line, unit=unit))

    def expectation(self, prompt: str, name: str = "") -> JudgedExpectation:
        """Found by its prompt, or created."""
        key = prompt.strip().casefold()
        if key not in self._by_prompt:
            created = expectation_for(prompt, "" if name in self._by_name else name)
            self._by_prompt[key] = self._by_name[created.name] = created
        return self._by_prompt[key]

    def finish(self) -> Reading:
        self._tag_datasets()
        for found in self.found:
            self._resolve_expectations(found)
        self._keep_apart()
        self._settle_tables()
        (self.reading.warnings if self.found else self.reading.errors).extend(self.not_imported)
        self.reading.errors = list(dict.fromkeys(self.reading.errors))
        self.reading.warnings = list(dict.fromkeys(self.reading.warnings))
        return self.reading

    def _tag_datasets(self) -> None:
        """Membership can be stated on either side."""
        tags: dict[str, list[str]] = {}
        for _, dataset in (each for same_name in self.datasets.values() for each in same_name):
            for member in dataset.members:
                tags.setdefault(member, []).append(dataset.name)
        for found in self.found if self.datasets else ():
            case = found.case
            own = [_nearest(self.datasets[tag], found.file).name if tag in self.datasets else tag for tag in case.tags]
            case.tags = list(dict.fromkeys([*own, *tags.get(case.name, []), *tags.get(case.external_id, [])]))

    def _resolve_expectations(self, found: Found) -> None:
        for name in dict.fromkeys(found.references):
            known = _nearest(self.shared[name], found.file) if name in self.shared else self._by_name.get(name)
            if known:
                found.case.judged_expectations.append(known)
            else:
                way_out = "Upload a ZIP that holds the evaluationExpectations folder too, or add it afterwards."
                message = f"The expectation {quoted(name)} is named but its prompt is not given, so it is left out."
                self.warn(f"{message} {way_out}", found.file, found.line, found.unit)

    def _keep_apart(self) -> None:
        """Names and ids must be unique in an import, though not every format says so."""
        first: dict[str, Found] = {}
        taken = {found.case.name for found in self.found}
        numbers: dict[str, int] = {}
        ids: set[str] = set()
        for found in self.found:
            case, name = found.case, found.case.name
            if (other := first.setdefault(name, found)) is not found:
                if other.case == case:
                    message = f"The test case {quoted(name)} is here twice, and is imported once."
                    self.warn(message, found.file, found.line, found.unit)
                    continue
                while case.name in taken:
                    numbers[name] = numbers.get(name, 1) + 1
                    case.name = f"{name[: MAX_NAME_LENGTH - 10]} ({numbers[name]})"
                taken.add(case.name)
                message = f"Another test case has the name {quoted(name)}, so this one becomes {quoted(case.name)}."
                self.warn(message, found.file, found.line, found.unit)
            if case.external_id and case.external_id in ids:
                message = f"Another test case has the id {quoted(case.external_id)}, so this one is imported without."
                self.warn(message, found.file, found.line, found.unit)
                case.external_id = ""
            ids.add(case.external_id)
            self.reading.cases.append(case)

    def _settle_tables(self) -> None:
        has_other_tables = bool(self.found) or any(len(table.headings) > 1 for table in self.unmapped)
        for table in self.unmapped:
            place = table_place(table.file, table.sheet)
            headings = ", ".join(map(quoted, table.headings[:6]))
            is_notes = has_other_tables and len(table.headings) == 1
            if (self.has_known_format or is_notes) and not table.guess.has_input:
                self.warn(f"This table ({headings}) does not look like test cases, so it is left out.", place)
                continue
            message = (
                f"This is a table with other columns ({headings}) than those of a golden CSV. "
                "Say which column holds what."
            )
            self.reading.errors.append(Problem(message, place))
            self.reading.tables.append(table)


def table_place(file: str, sheet: str) -> str:
    return f"{file}, sheet {sheet}" if sheet else file


def _nearest(candidates: list[tuple[str, T]], file: str) -> T:
    """One app can sit inside another's folder, and use the same names."""

    def closeness(candidate: tuple[str, T]) -> tuple[int, int]:
        pairs = zip(folders := candidate[0].split("/"), file.split("/"), strict=False)
        return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs))), -len(folders)

    return max(candidates, key=closeness)[1]
