"""Every check of a reply's text compares what a reader sees, through `as_read`."""

import unicodedata
from itertools import zip_longest

import regex

from evalconsole.engine.common.patterns import pattern_occurs
from evalconsole.engine.text.markup import normalised, visible

_MARKUP = regex.compile(r"[*_~`<>&\[\\#|]|^\s*(?:[-+=]|\d+[.)])", regex.MULTILINE)
_NEGATION = regex.compile(r"\(\?<?!")


def as_read(text: str, **options: bool) -> str:
    """On one line, without markup, invisible characters and typographic variants."""
    return normalised((visible(text, **options) if _MARKUP.search(text) else "") or text)


def reads_the_same(one: str, other: str) -> bool:
    return one.split() == other.split() or as_read(one) == as_read(other)


def contains(reply: str, part: str, *, any_case: bool = False, forbidden: bool = False) -> bool:
    """What is `forbidden` is also found where it is struck out, or stands only in the markup."""
    views = [as_read(reply)] + [as_read(reply, links=False, struck=forbidden)] * bool(_MARKUP.search(reply))
    views += [normalised(reply)] * forbidden
    # The letter keeps “> 100” or “- 5” from being read as a quotation or a list, unless the reply has it as one.
    wanted = {normalised(part), as_read(f"x {part}")[2:], as_read(part) if part.strip() in reply else ""} - {""}
    fold = str.casefold if any_case else str
    return any(fold(one) in fold(view) for one in wanted for view in views)


def matches(reply: str, pattern: str, forbidden: bool = False) -> bool:
    """A pattern may be written for the markup or for what is seen. What it rules out must be in neither."""
    views = [reply, visible(reply)] + [as_read(reply, links=False, struck=True)] * forbidden
    found = (pattern_occurs(pattern, view) for view in dict.fromkeys(views))
    return all(found) if _NEGATION.search(pattern) else any(found)


def hidden_difference(expected: str, actual: str, *, within: bool = False) -> str:
    """A sentence on how two texts differ that look alike, if they do. With `within`, `actual` may say more."""
    if not within and expected != actual and normalised(expected) == normalised(actual):
        return _first_difference(expected, actual)
    wanted, said = normalised(expected), normalised(actual)
    if within and wanted and wanted in said:
        return " It is there only with an invisible or look-alike character in it."
    # A letter of another script can have the shape of a Latin one.
    letters = "".join(f"(?:{regex.escape(one)}|{_other_script(one)})" for one in wanted[:200])
    alike = regex.finditer(letters if within else f"^{letters}$", said[:20_000]) if wanted else ()
    for found in alike:
        if 0 < sum(a != b for a, b in zip(wanted, found[0], strict=False)) <= len(found[0]) // 3:
            return _first_difference(wanted, found[0])
    differs_in_case = wanted.casefold() in said.casefold() if within else wanted.casefold() == said.casefold()
    return " Only upper and lower case differ." if wanted and differs_in_case else ""


def _other_script(character: str) -> str:
    if not character.isalpha():
        return "(?!)"
    if character.isascii():
        return r"[\p{Cyrillic}\p{Greek}]"
    return "[A-Za-z]" if regex.match(r"[\p{Cyrillic}\p{Greek}]", character) else "(?!)"


def _first_difference(expected: str, actual: str) -> str:
    wanted, got = next(pair for pair in zip_longest(expected, actual, fillvalue="") if pair[0] != pair[1])
    return f" They look alike, but where {_named(wanted)} is expected there is {_named(got)}."


def _named(character: str) -> str:
    return f"U+{ord(character):04X} ({unicodedata.name(character, 'control').lower()})" if character else "the end"
