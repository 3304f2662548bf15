"""Where a model's files come from: the operator's folder, or Hugging Face by way of its cache."""

import io
import logging
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.llm.local import TOKENIZER

if TYPE_CHECKING:
    from evalconsole.engine.llm.local.graph import Graph

OnDownload = Callable[[int, int], None]  # bytes done, and in all; they are equal only when the models are ready

_CONVERSION = 2  # rises when converted files have to be made again
_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass(frozen=True, eq=False)
class Source:
    repository: str
    revision: str  # pinned, so that verdicts do not change under a team's feet
    sizes: dict[str, int]  # of each file, in bytes
    write_graph: Callable[["Graph"], None]

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    @property
    def version(self) -> str:
        return f"{self.revision[:12]}-{_CONVERSION}"

    @property
    def converted(self) -> Path:
        from huggingface_hub.constants import HF_ASSETS_CACHE

        return Path(HF_ASSETS_CACHE) / "evalconsole" / self.name / self.version


def prepare(sources: Sequence[Source], folder: Path | None, on_download: OnDownload) -> None:
    """Fetches and converts what has not been yet. Afterwards each source's `converted` folder holds all it needs."""
    if not (sources := [source for source in sources if not source.converted.is_dir()]):
        return
    total = sum(size for source in sources for size in source.sizes.values())
    progress = _Progress(total, on_download)
    try:
        paths = {source: {name: _path(source, name, folder, progress) for name in source.sizes} for source in sources}
        on_download(total - 1, total)
        for source in sources:
            _convert(source, paths[source])
    finally:
        on_download(total, total)


def _path(source: Source, name: str, folder: Path | None, progress: "_Progress") -> Path:
    path = folder / source.name / name if folder else _download(source, name, progress)
    if not path.is_file() or path.stat().st_size != source.sizes[name]:
        cause = "is damaged, or of another revision" if path.is_file() else "is missing"
        way_out = f"Copy it from huggingface.co/{source.repository}, revision {source.revision}"
        raise FaultError(
            Party.JUDGE, f"The model file {path} {cause}. {way_out if folder else 'Delete it to download it again'}."
        )
    return path


def _download(source: Source, name: str, progress: "_Progress") -> Path:
    from huggingface_hub import hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it prints every retry and advice about tokens
    try:
        bar = progress.bar(source.sizes[name])
        return Path(hf_hub_download(source.repository, name, revision=source.revision, tqdm_class=bar))
    except Exception as error:
        raise FaultError(
            Party.JUDGE,
            f"The built-in judge could not download {source.name} ({sum(source.sizes.values()) / 1e9:.1f} GB) from "
            f"huggingface.co: {first_line(error)}. Check the connection and the free disk space, then retry. Without "
            "internet access, give it a folder that holds the models, or connect a language model.",
        ) from error


def _convert(source: Source, paths: dict[str, Path]) -> None:
    from filelock import FileLock

    from evalconsole.engine.llm.local.graph import Graph

    unfinished = source.converted.with_suffix(".part")
    try:
        unfinished.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(source.converted.with_suffix(".lock")):  # workers share the cache
            if source.converted.is_dir():
                return
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            shutil.copyfile(paths[TOKENIZER], unfinished / TOKENIZER)
            source.write_graph(Graph([path for name, path in paths.items() if name != TOKENIZER], unfinished))
            unfinished.rename(source.converted)
    except Exception as error:
        raise FaultError(
            Party.JUDGE,
            f"The built-in judge could not prepare {source.name} in {unfinished.parent}: {first_line(error)}. "
            "Check the free disk space and that the folder may be written to, then retry.",
        ) from error


def first_line(error: BaseException) -> str:
    """The first line of the innermost cause, which libraries wrap in advice for programmers."""
    while error.__cause__:
        error = error.__cause__
    return str(error).strip().partition("\n")[0].rstrip(".")[:300] or type(error).__name__


class _Progress:
    """Adds the library's progress bars up to one figure."""

    def __init__(self, total: int, on_download: OnDownload) -> None:
        self._total = total
        self._on_download = on_download
        self._started = 0  # the size of the files begun so far
        self._done = 0
        self._reported_at = 0.0

    def bar(self, size: int) -> Any:
        from tqdm import tqdm

        before, report = self._started, self._report
        self._started += size

        class Bar(tqdm):  # type: ignore[type-arg]
            def __init__(self, *_: Any, **options: Any) -> None:
                super().__init__(total=options.get("total"), initial=options.get("initial", 0), file=io.StringIO())

            def update(self, n: float | None = 1) -> None:
                self.n += n or 0
                report(before + min(int(self.n), size))

        return Bar

    def _report(self, done: int) -> None:
        self._done = max(self._done, done)
        if self._done < self._total and time.monotonic() - self._reported_at >= _SECONDS_BETWEEN_REPORTS:
            self._reported_at = time.monotonic()
            self._on_download(self._done, self._total)
