"""Mishearings that a listener would not have noticed: recognition has only guessed at another spelling."""

import calendar
import re
from difflib import SequenceMatcher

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
