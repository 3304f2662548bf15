"""A run's results on their way in. As objects they would take a hundred times the size of their archive."""

from bisect import insort
from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter

from evalconsole.engine.common.compression import compress, decompress
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.reports.records import ResultRecord


class PackedResults:
    """Held compressed, and unpacked one at a time in the order of their ids."""

    def __init__(self, results: Iterable[ResultRecord] = ()) -> None:
        self.recordings: Mapping[str | None, Clip] = {}  # by their ids, for results that came without
        self._packed: list[tuple[int, bytes]] = []
        for result in results:
            self.add(result)

    def add(self, result: ResultRecord) -> None:
        insort(self._packed, (result.id, compress(result.model_dump_json().encode())), key=itemgetter(0))

    def __len__(self) -> int:
        return len(self._packed)

    def __iter__(self) -> Iterator[ResultRecord]:
        for _, packed in self._packed:
            result = ResultRecord.model_validate_json(decompress(packed))
            result.recording = result.recording or self.recordings.get(result.conversation.recording_id)
            yield result
