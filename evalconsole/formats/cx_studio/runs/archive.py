"""Runs with their results as a ZIP: a file for each run and each result."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.audio.wav import pcm_and_rate, wav_around
from evalconsole.engine.schema.reports.records import ResultRecord, RunRecord
from evalconsole.formats.cx_studio.runs.packed import PackedResults
from evalconsole.formats.cx_studio.runs.result import read_result, result_resource
from evalconsole.formats.cx_studio.runs.run import read_run, run_resource
from evalconsole.formats.parsing.archive import Member
from evalconsole.formats.parsing.archive_writer import write_archive
from evalconsole.formats.parsing.dumping import Syntax
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.problems import LimitError, Problem, UnreadableError
from evalconsole.formats.registry import writes

Runs = Iterable[tuple[RunRecord, Iterable[ResultRecord]]]

_OF_A_RESULT = {"executionState", "goldenResult", "scenarioResult", "execution_state"}
_OF_A_RUN = {"progress", "runCount", "evaluationRunSummaries", "evaluation_run_summaries"}
_RUN_OF_A_RESULT = re.compile(rb'evaluationRun"?: ?"(\d+)"')
_RECORDINGS = "recordings"
_BATCHES = ("evaluationRuns", "evaluationResults")


def write_runs(runs: Runs, file: BinaryIO, syntax: Syntax) -> list[str]:
    """Each result is written as it arrives, and not kept. Return a sentence if this is too large to import again."""
    with write_archive(file, "runs", syntax) as archive:
        for run, results in runs:
            name = archive.free_name("evaluationRuns", run.name)
            folder = f"evaluationRuns/{name}/results"
            case_types = set()
            for result in results:
                case_types.add(result.case.type)
                file_name = archive.free_name(folder, f"{result.case.name[:48]}-{result.repeat}")
                archive.add("evaluationResults", f"{folder}/{file_name}", result_resource(result, run.id))
                if result.recording:
                    archive.attach(f"{_RECORDINGS}/{result.conversation.recording_id}.wav", result.recording.wav)
            archive.add("evaluationRuns", f"evaluationRuns/{name}/{name}", run_resource(run, case_types))
    return archive.notes


def check_run_sizes(members: Iterable[Member], filename: str) -> None:
    """Counts results by how they name their run, which is far quicker than reading them. Raises `LimitError`."""
    counts = Counter[bytes]()
    for member in members:
        with suppress(UnreadableError):  # reported when it is read
            counts.update(_RUN_OF_A_RESULT.findall(member.content()))
    if max(counts.values(), default=0) > limits.RESULTS_PER_RUN:
        raise _too_many_results(filename)


def _too_many_results(filename: str) -> LimitError:
    return LimitError(Problem(f"A run has more than the limit of {limits.RESULTS_PER_RUN:,} results.", filename))


def is_run_or_result(value: Json) -> bool:
    return isinstance(value, dict) and not value.keys().isdisjoint(_OF_A_RUN | _OF_A_RESULT)


class FoundRuns:
    """The runs of one export. Files are told apart by content, so folders may have been renamed."""

    def __init__(self, filename: str) -> None:
        self._filename = filename
        self._runs: dict[str, RunRecord] = {}
        self._results: dict[str, PackedResults] = {}
        self._recordings: dict[str | None, Clip] = {}

    def add_recording(self, member: Member) -> bool:
        """Whether it is one. Only its samples are kept, so that nothing else is ever served as a recording."""
        if (member.path.parent.name, member.path.suffix) != (_RECORDINGS, ".wav"):
            return False
        try:
            self._recordings[member.path.stem] = Clip.of(wav_around(*pcm_and_rate(member.content())))
        except ValueError as error:
            message = f"This recording is not as it was exported: {error}. Export the run again, or remove the file."
            raise UnreadableError(Problem(message, member.place)) from None
        return True

    def add(self, root: Node) -> bool:
        """Whether the file holds any runs or results."""
        listed = [root] if is_run_or_result(root.value) else [each for key in _BATCHES for each in root[key].items()]
        nodes = [node for node in listed if is_run_or_result(node.value)]
        try:
            for node in nodes:
                self._add(node)
        except (LookupError, TypeError, AttributeError) as error:
            cause = f"the key {error} is missing" if isinstance(error, KeyError) else "a part has the wrong form"
            message = f"This file is not as it was exported: {cause}. Export the run again."
            raise UnreadableError(Problem(message, root.findings.document.file)) from error
        return bool(nodes)

    def _add(self, node: Node) -> None:
        resource, document = node.mapping(), node.findings.document
        if resource.keys().isdisjoint(_OF_A_RESULT):
            run = read_run(resource, document, node.path)
            if self._runs.setdefault(str(run.id), run) is not run:
                raise UnreadableError(document.problem(f"Run {run.id} is in the archive twice.", node["name"].path))
            return
        result = read_result(resource, document, node.path)
        (results := self._results.setdefault(str(resource["evaluationRun"]), PackedResults())).add(result)
        if len(results) > limits.RESULTS_PER_RUN:
            raise _too_many_results(self._filename)

    def whole(self) -> list[tuple[RunRecord, PackedResults]]:
        """Raises `UnreadableError`."""
        message = "The archive has results of run {}, but not the run's own file."
        if problems := [Problem(message.format(run), self._filename) for run in self._results if run not in self._runs]:
            raise UnreadableError(*problems)
        for results in self._results.values():
            results.recordings = self._recordings
        return [(run, self._results.get(name, PackedResults())) for name, run in self._runs.items()]


writes("runs", "json", "ZIP of JSON", suffix="zip")(lambda items, file: write_runs(items, file, "json"))
writes("runs", "yaml", "ZIP of YAML", suffix="zip")(lambda items, file: write_runs(items, file, "yaml"))
