"""Several files as one reading, and the columns that were chosen for tables in no known layout."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence

from django.core.files.uploadedfile import UploadedFile

from apps.accounts.models import User
from apps.accounts.permitted.rules import Rank
from apps.agents.access.checking import agents_for
from apps.agents.models import Agent
from apps.core.database import writing
from apps.core.errors import RefusedError
from apps.exchange.models import Mappings, RememberedMapping
from evalconsole.engine.common import limits
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.cases import Case, JudgedExpectation
from evalconsole.formats.importing import read_cases
from evalconsole.formats.parsing.archive import size_limit
from evalconsole.formats.problems import Problem, Reading
from evalconsole.formats.tables.mapping import ColumnMapping

File = tuple[str, bytes]
Progress = Callable[[int, int], None]  # the work done, and all of it

MOST_PROBLEMS_LISTED = 100


class NotedMappings(Mapping[str, ColumnMapping]):
    """Notes which of them a reader has taken."""

    def __init__(self, mappings: Mappings) -> None:
        self._mappings = mappings
        self.used: Mappings = {}

    def __getitem__(self, fingerprint: str) -> ColumnMapping:
        return self.used.setdefault(fingerprint, self._mappings[fingerprint])

    def __iter__(self) -> Iterator[str]:
        return iter(self._mappings)

    def __len__(self) -> int:
        return len(self._mappings)


def remembered_mappings(agent: Agent, user: User) -> Mappings:
    """The agent's own, and for other headings the latest of any agent that `user` edits."""
    rows = RememberedMapping.objects.order_by("pk").values_list("fingerprint", "mapping")
    return dict(rows.filter(agent__in=agents_for(user, Rank.EDITOR))) | dict(rows.filter(agent=agent))


def mappings_remember(*, agent: Agent, mappings: Mappings) -> None:
    with writing(lock="mappings"):
        RememberedMapping.objects.filter(agent=agent, fingerprint__in=list(mappings)).delete()
        for fingerprint, mapping in mappings.items():
            RememberedMapping.objects.create(agent=agent, fingerprint=fingerprint, mapping=mapping.without_answers())


def size_problems(sizes: Sequence[tuple[str, int]], run_exports: Container[str] = ()) -> list[Problem]:
    """What can be said of files by their names and sizes alone, before any is read."""
    each = {name: limits.RUN_EXPORT_BYTES if name in run_exports else limits.UPLOAD_BYTES for name, _ in sizes}
    problems = [
        Problem(f"The file is larger than the limit of {each[name] // limits.MEGABYTE} MB.", name)
        for name, size in sizes
        if size > each[name]
    ]
    together = max([limits.ARCHIVE_UNPACKED_BYTES, *each.values()])
    if not problems and sum(size for _, size in sizes) > together:
        limit = together // limits.MEGABYTE
        return [Problem(f"Together the files are larger than the limit of {limit} MB. Import them in parts.")]
    return problems


def upload_problems(files: "Sequence[UploadedFile[bytes]]") -> list[Problem]:
    run_exports = {str(file.name) for file in files if size_limit(file) > limits.UPLOAD_BYTES}
    return size_problems([(str(file.name), file.size or 0) for file in files], run_exports)


def refusal(problems: Sequence[Problem], way_out: str = "") -> RefusedError:
    lines = [f"Nothing was imported: {counted(len(problems), 'problem')}."]
    lines += [f"  {problem}" for problem in problems[:MOST_PROBLEMS_LISTED]]
    return RefusedError("\n".join(filter(None, [*lines, way_out])))


def title_of(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if names[3:] else "")


def are_identical(one: Case, other: Case) -> bool:
    """Not by Python's ==, to which true is 1."""
    return one.model_dump_json(exclude={"triage"}) == other.model_dump_json(exclude={"triage"})


def read_files(
    files: Sequence[File],
    mappings: Mapping[str, ColumnMapping] = {},
    progress: Progress | None = None,
    expectations: Sequence[JudgedExpectation] = (),
) -> Reading:
    """Progress is in bytes."""
    together = Reading()
    first: dict[str, tuple[str, Case]] = {}
    before, size, total = 0, 0, sum(len(data) for _, data in files)

    def reach(done: int, of: int) -> None:
        if progress:
            progress(before + size * done // of, total)

    for filename, data in files:
        before, size = before + size, len(data)
        reading = read_cases(data, filename, mappings, reach, expectations=expectations)
        together.errors += reading.errors
        together.warnings += reading.warnings
        together.runs += reading.runs
        together.tables += reading.tables
        together.personas = list({one.name: one for one in (*reading.personas, *together.personas)}.values())
        _add_cases(together, reading.cases, filename, first)
        if len(together.cases) > limits.CASES_PER_IMPORT:
            message = f"One import takes {limits.CASES_PER_IMPORT:,} test cases at most. Import the files in parts."
            return Reading(errors=[Problem(message)])
    return together


def _add_cases(together: Reading, cases: Iterable[Case], filename: str, first: dict[str, tuple[str, Case]]) -> None:
    for case in cases:
        source, other = first.setdefault(case.name, (filename, case))
        also = f"The test case “{case.name}” is also in {source}"
        if other is case:
            together.cases.append(case)
        elif are_identical(other, case):
            together.warnings.append(Problem(f"{also}, and is imported once.", filename))
        else:
            together.errors.append(Problem(f"{also}, with other content. Rename one of them.", filename))
