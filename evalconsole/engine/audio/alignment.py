"""What was said beside what was heard: the mishearings, and the word error rate."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate

from evalconsole.engine.audio.words import Word, with_times_of, words_of

_HOMOPHONES = """
    ad/add aisle/isle allowed/aloud board/bored brake/break buy/by/bye cell/sell cent/sent/scent check/cheque
    coarse/course complimentary/complementary dew/do/due fair/fare flew/flu guessed/guest hear/here hi/high hole/whole
    hour/our in/inn knew/new knight/night knights/nights know/no loan/lone mail/male meat/meet passed/past
    peace/piece plain/plane principal/principle right/write road/rode role/roll root/route sail/sale sea/see
    sight/site some/sum suite/sweet suites/sweets their/there/theyre threw/through to/too waist/waste wait/weight
    waive/wave waived/waved way/weigh weak/week wear/where weather/whether which/witch whos/whose wood/would your/youre
"""
_SOUND_OF = {word: group for group in _HOMOPHONES.split() for word in group.split("/")}
_DATES = {*calendar.month_name, *calendar.day_name}  # capitalised, but facts
_CLOSE_ENOUGH = 0.6  # share of letters in common; “Reyes” and “Rays” have 0.67


def is_only_respelled(before: str, said: str, heard: str) -> bool:
    """`before` is the text that leads up to what was `said`."""
    ours, theirs = _words(said), _words(heard)
    if [_SOUND_OF.get(word, word) for word in ours] == [_SOUND_OF.get(word, word) for word in theirs]:
        return bool(ours) and ours != theirs  # with the same letters, it is a sign or a decimal point that differs
    is_close = SequenceMatcher(None, "".join(ours), "".join(theirs)).ratio() >= _CLOSE_ENOUGH
    return is_close and _is_name(before, said)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", re.sub("['’]", "", text.casefold()))


def _is_name(before: str, said: str) -> bool:
    is_within_sentence = bool(re.search(r"[\w,] $", before))
    words = re.findall(r"\w+", said)
    return is_within_sentence and all(word.isalpha() and word.istitle() and word not in _DATES for word in words)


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
