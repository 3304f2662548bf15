"""A folder on disk as the ZIP that the readers take."""

import io
import os
import zipfile
from pathlib import Path, PurePosixPath

from evalconsole.formats.parsing.archive import Budget, is_litter
from evalconsole.formats.parsing.text import check_upload_size
from evalconsole.formats.problems import Problem, UnreadableError


def zip_folder(folder: Path) -> bytes:
    """Hidden files are left out, and so are links, which could lead out of the folder. Raises `UnreadableError`."""
    budget, file = Budget(folder.name), io.BytesIO()
    try:
        files = _files(folder, budget)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            for path in files:
                archive.write(path, os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace"))
    except OSError as error:
        raise UnreadableError(Problem(f"This cannot be read: {error.strerror}.", str(error.filename))) from error
    check_upload_size(data := file.getvalue(), folder.name)
    return data


def _files(folder: Path, budget: Budget) -> list[Path]:
    files, waiting = [], [folder]
    while waiting:
        for path in waiting.pop().iterdir():
            if path.is_symlink() or is_litter(PurePosixPath(path.name)):
                continue
            if path.is_dir():
                waiting.append(path)
            elif path.is_file():
                budget.spend(1, path.stat().st_size)
                files.append(path)
    return sorted(files)
