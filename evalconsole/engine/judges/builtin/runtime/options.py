"""What an operator decides about the built-in judge."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    folder: Path | None = None  # holds the models' files, which are then not downloaded
    cache: Path | None = None  # the file that keeps the models' answers
    local_model: bool = True
