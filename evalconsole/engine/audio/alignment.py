"""What was said beside what was heard: the mishearings, and the word error rate."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate

from evalconsole.engine.audio.homophones import is_only_respelled
from evalconsole.engine.audio.words import Word, with_times_of, words_of


@dataclass(frozen=True)
class Mishearing:
    said: slice  # of the text; empty where words were added
    heard: slice  # empty where words were lost
    errors: int  # words replaced, lost or added


@lru_cache(maxsize=512)
def mishearings(said: str, heard: str) -> tuple[Mishearing, ...]:
    ours, theirs = words_of(said), words_of(with_times_of(said, heard))
    return tuple(
        Mishearing(_span(ours, first, last), _span(theirs, start, end), max(last - first, end - start))
        for first, last, start, end in _differences(_sounds(ours), _sounds(theirs))
    )


def noticeable(said: str, heard: str) -> list[Mishearing]:
    """Those that a person would notice. A text agent notices all of them."""
    found = mishearings(said, heard)
    return [one for one in found if not is_only_respelled(said[: one.said.start], said[one.said], heard[one.heard])]


def word_errors(said: str, heard: str) -> tuple[int, int]:
    """The errors, and the words that were said."""
    return sum(one.errors for one in mishearings(said, heard)), len(words_of(said))


def sounds_the_same(one: str, other: str) -> bool:
    return bool(words_of(one)) and not mishearings(one, other)


def is_heard_in(fragment: str, text: str) -> bool:
    """As whole words."""
    wanted, sounds = "".join(_sounds(words_of(fragment))), _sounds(words_of(text))
    edges, joined = {0, *accumulate(map(len, sounds))}, "".join(sounds)
    return bool(wanted) and any(joined.startswith(wanted, edge) and edge + len(wanted) in edges for edge in edges)


def respelled(said: list[str], heard: str) -> list[str]:
    """Each of the texts as it was heard, but in its own spelling and punctuation wherever it was heard right."""
    whole = "\0".join(text.replace("\0", " ") for text in said)
    for one in reversed(noticeable(whole, heard)):
        before, lost, after = whole[: one.said.start], whole[one.said], whole[one.said.stop :]
        words = heard[one.heard] if lost else f" {heard[one.heard]}" if before else f"{heard[one.heard]} "
        if not (words or after[:1].isalnum()):
            before = before.removesuffix(" ")
        whole = before + words + "\0" * lost.count("\0") + after
    return whole.split("\0")


def _sounds(words: list[Word]) -> list[str]:
    return [word.sound for word in words]


def _span(words: list[Word], first: int, last: int) -> slice:
    if first < last:
        return slice(words[first].start, words[last - 1].end)
    place = words[first - 1].end if first else 0
    return slice(place, place)


def _differences(said: list[str], heard: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Where words part cannot be heard, so “check-out” is “checkout”, and “A B 1 2” is “AB12”."""
    for kind, first, last, start, end in SequenceMatcher(None, said, heard, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        while same := _same_beginning(said[first:last], heard[start:end]):
            first, start = first + same[0], start + same[1]
        while same := _same_beginning(_backwards(said[first:last]), _backwards(heard[start:end])):
            last, end = last - same[0], end - same[1]
        if (first < last or start < end) and "".join(said) != "".join(heard):
            yield first, last, start, end


def _backwards(sounds: list[str]) -> list[str]:
    return [sound[::-1] for sound in reversed(sounds)]


def _same_beginning(said: list[str], heard: list[str]) -> tuple[int, int] | None:
    """The fewest words of each that run together to the same sound."""
    counts = {joined: count for count, joined in enumerate(accumulate(heard[:40]), start=1)}
    beginnings = enumerate(accumulate(said[:40]), start=1)
    return next(((count, counts[joined]) for count, joined in beginnings if joined in counts), None)
