"""Two states of a test case side by side: the parts that differ, line by line."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from apps.core.web.differences import marked_words
from evalconsole.engine.schema.cases import Case, Golden
from evalconsole.formats.editor_yaml.golden import shorten
from evalconsole.formats.parsing.dumping import dump_yaml

CONTEXT = 4  # unchanged lines shown around a change
_FILE_DATA = re.compile(r"(?<=data: )[A-Za-z0-9+/=]{200,}")


@dataclass(frozen=True)
class Line:
    before: str | None = None  # `None`: that side has no such line
    after: str | None = None
    changed: bool = False
    folded: int = 0  # it stands for this many unchanged lines


@dataclass(frozen=True)
class Section:
    title: str
    lines: list[Line]


def differences(before: Case, after: Case) -> list[Section]:
    (old_rest, old_turns), (new_rest, new_turns) = _texts(before), _texts(after)
    parts = [Section("The whole test case", list(_lines(old_rest, new_rest)))] if old_rest != new_rest else []
    for change, old, new in _aligned(old_turns, new_turns):
        for one, other in zip_longest(old, new) if change else ():
            if one is None or other is None:
                title = f"Turn {other + 1}, added" if one is None else f"Turn {one + 1}, removed"
            else:
                title = f"Turn {other + 1}"
            lines = _lines("" if one is None else old_turns[one], "" if other is None else new_turns[other])
            parts.append(Section(title, list(lines)))
    return parts


def _texts(case: Case) -> tuple[str, list[str]]:
    fields = shorten(case) if isinstance(case, Golden) else case.model_dump(mode="json", exclude_defaults=True)
    turns = fields.pop("turns", [])
    texts = [dump_yaml(turn) for turn in turns] if isinstance(turns, list) else []
    return dump_yaml(fields), [_FILE_DATA.sub(_named_by_checksum, text) for text in texts]


def _named_by_checksum(data: re.Match[str]) -> str:
    is_wav = data[0].startswith("UklGR") and data[0][11:16] == "XQVZF"  # “RIFF” and “WAVE” in base64
    return f"({'recording' if is_wav else 'image'} {zlib.crc32(data[0].encode()):08x})"


def _aligned(old: list[str], new: list[str]) -> Iterator[tuple[bool, range, range]]:
    for change, old_start, old_end, new_start, new_end in SequenceMatcher(a=old, b=new).get_opcodes():
        yield change != "equal", range(old_start, old_end), range(new_start, new_end)


def _lines(before: str, after: str) -> Iterator[Line]:
    old, new = before.splitlines(), after.splitlines()
    for change, ones, others in _aligned(old, new):
        if not change:
            same = [Line(old[index], old[index]) for index in ones]
            hidden = len(same) - 2 * CONTEXT
            yield from [*same[:CONTEXT], Line(folded=hidden), *same[-CONTEXT:]] if hidden > 1 else same
            continue
        for one, other in zip_longest((old[index] for index in ones), (new[index] for index in others)):
            yield Line(*(marked_words(one, other) if one and other else (one, other)), changed=True)
