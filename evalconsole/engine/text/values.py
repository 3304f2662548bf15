"""Finds the numbers, amounts, times, dates and ids in a text, whichever way they are written."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cache, partial
from itertools import accumulate

import regex
from text_to_num import alpha2digit

from evalconsole.engine.text import dates
from evalconsole.engine.text.facts import Fact, Kind, number_key
from evalconsole.engine.text.locales import Locale
from evalconsole.engine.text.sentences import LETTER

BLANK = "¤"  # stands where a value was

_READ_IN_WORDS = {"de", "en", "es", "fr", "it", "nl", "pt"}  # the languages of text2num
_CURRENCIES = {
    "dollar": r"(?:US|C|A)?\$|usd|cad|aud|dollars?|bucks?",
    "euro": r"€|eur|euros?",
    "pound": r"£|gbp",
    "yen": r"¥|jpy|yen|cny|yuan",
    "rupee": r"₹|inr|rs\.?|rupees?",
    "franc": r"chf|francs?",
}
_CURRENCY = rf"(?:(?<![a-z])(?:{'|'.join(_CURRENCIES.values())})(?![a-z]))"
_SCALES = {"k": 3, "thousand": 3, "million": 6, "billion": 9}  # powers of ten
_DIGITS = (  # groups of three, with a fraction after the other sign; or digits with a fraction
    r"[1-9]\d{0,2}(?:\.\d{3})+(?!\d)(?:,\d+)?|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?!\d)(?:\.\d+)?"
    r"|[1-9]\d{0,2}(?:'\d{3})+(?!\d)(?:\.\d+)?|\d+,\d\d(?![\d,])|\d+(?:\.\d+)?"
)
_DECIMAL_COMMA = r"[1-9]\d{0,2}(?: \d{3})+(?!\d)(?:,\d+)?|\d+,\d+(?![.,]?\d)"
_ID = r"[\p{Latin}\d_]"
_CLOCK = regex.compile(r"([01]?\d|2[0-3])(?:\.([0-5]\d))?")
_UNITS = r"st|nd|rd|th|[kmgt]b|[kmc]?[gm]|lbs?|oz|ml|l|mi|ft|h|hrs?|mins?|s|x|k|[kmg]bps|usd|eur|gbp"


def currencies_in(text: str) -> set[str]:
    return {_currency(sign) for sign in regex.findall(_CURRENCY, text, regex.IGNORECASE)}


def _currency(sign: str) -> str:
    return next((name for name, forms in _CURRENCIES.items() if regex.fullmatch(forms, sign, regex.IGNORECASE)), "")


def _code(match: regex.Match[str]) -> Fact:
    text = match[0]
    bare = regex.sub(r"^https?://(www\.)?|^www\.|[\W_]", "", text.lower())
    needs = {number_key(Decimal(bare)) if bare.isdecimal() else f"code {bare}"}
    parts = {number_key(Decimal(digits)) for run in regex.findall(r"\d+", text) for digits in (run, run[-4:])}
    if bare.isdecimal():  # a phone number is the same with or without its country code
        needs.add(f"phone {bare[-9:]}")
    return Fact(Kind.CODE, text, frozenset(needs), frozenset(needs | parts))


def _decimal(digits: str, locale: Locale) -> str:
    """Only the likes of 1,500 and 1.500 depend on the locale."""
    *groups, last = regex.split(r"[.,' ]", digits)
    signs = regex.findall(r"\D", digits)
    if len(signs) == 1 and len(last) == 3 and len(groups[0]) <= 3 and int(groups[0]):
        has_fraction = signs == [locale.decimal]
    else:
        has_fraction = signs[-1:] in (["."], [","]) and signs.count(signs[-1]) == 1
    return f"{''.join(groups)}{'.' if has_fraction else ''}{last}"


def _number(match: regex.Match[str], locale: Locale) -> Fact:
    digits = _decimal(match["digits"], locale)
    number = Decimal(f"{digits}E{_SCALES.get((match['scale'] or '').lower(), 0)}")
    if match["cents"]:
        number += Decimal(match["cents"]) / 100
    needs = {number_key(-number if match["minus"] else number)}
    if match["ordinal"]:
        needs.add(f"day {digits}")
    offers = needs | (
        {f"phone {digits[-9:]}", number_key(int(digits[-4:]))} if regex.match(r"\d{7,}$", digits) else set()
    )
    currency = _currency(match["currency"] or "")
    if not locale.is_english and not currency and (clock := _CLOCK.fullmatch(match[0])):  # "17 Uhr", "jam 17.15"
        minutes = {(hour * 60 + int(clock[2] or 0)) % 1440 for hour in {int(clock[1]), int(clock[1]) % 12 + 12}}
        needs, offers = needs | {f"clock {one}" for one in minutes}, offers | {f"time {one}" for one in minutes}
    kind = Kind.AMOUNT if currency else Kind.NUMBER
    language = "" if locale.language in _READ_IN_WORDS else locale.language
    return Fact(kind, match[0], frozenset(needs), frozenset(offers), number, currency, language=language)


@cache
def _readers(locale: Locale) -> list[tuple[regex.Pattern[str], Callable[[regex.Match[str]], Fact | None]]]:
    digits = f"{_DECIMAL_COMMA}|{_DIGITS}" if locale.decimal == "," else _DIGITS
    readers: list[dates.Reader] = [
        (r"(?:https?://|www\.)[!#-;=?-~]*[a-z\d_/]", _code),
        (rf"(?<!{_ID}|[.+-])(?:{_ID}|[.+-])+@(?:{_ID}|-)+(?:\.(?:{_ID}|-)+)+", _code),
        *dates.readers(locale),
        (r"(?<![\w.,$-])(?:\+\d[\d ()-]{6,20}\d|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|\d{2,}(?:-\d{2,}){2,})(?!\w)", _code),
        (
            rf"(?<!{_ID}|-)(?!\d+(?:{_UNITS})(?!{LETTER}|\d)|(?:usd|eur|gbp|rp|rs)\d)(?:(?-i:[A-Z]+)-)*"
            rf"(?:(?<=(?-i:[A-Z])-)\d{_ID}*|(?={_ID}*\d)(?={_ID}*[a-z]){_ID}+)(?:-(?-i:[A-Z\d]+)(?!{_ID}))*",
            _code,
        ),
        (
            rf"(?P<minus>(?<=^|\D |\()-|\bminus )?(?:(?P<currency>{_CURRENCY}) ?)?(?P<digits>{digits})"
            rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?"
            rf"(?:(?P<ordinal>st|nd|rd|th)\b|%|(?: ?(?P<currency>{_CURRENCY})(?! ?\d+\b(?! cents)))?"
            r"(?: (?:and )?(?P<cents>\d\d?) cents\b)?)",
            partial(_number, locale=locale),
        ),
    ]
    return [(regex.compile(pattern, regex.IGNORECASE), read) for pattern, read in readers]


_KEPT_AS_WORDS = regex.compile(
    r"((?<=\d )(?:thousand|million|billion)\b|(?<!(?:ty|hundred|thousand|and|point)[ -])\b(?:one|first|second|third)\b"
    r"(?! (?:hundred|thousand|million|point|[ap]\.?m\b|o'clock)))",
    regex.IGNORECASE,
)


def _with_digits(text: str, locale: Locale) -> str:
    """Numbers in digits, except for words like "one" and "second", which are often no numbers."""
    text = regex.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text).replace("٫", ".").replace("٬", ",")
    if locale.is_english:
        parts = _KEPT_AS_WORDS.split(text)
        return "".join(part if index % 2 else alpha2digit(part, "en", 0) for index, part in enumerate(parts))
    if locale.language in _READ_IN_WORDS:
        return str(alpha2digit(text, locale.language, 2))  # in those, "one" is also the article
    return text


def split_values(text: str, locale: Locale) -> tuple[list[Fact], str]:
    """The values in a visible text, each as it is written there, and the text with `BLANK` over them."""
    rest = converted = _with_digits(text, locale)
    changes = _changes(converted, text)
    found: list[Fact] = []
    for pattern, read in _readers(locale):
        for match in pattern.finditer(rest):
            if fact := read(match):
                start, end = match.start(), match.start() + len(fact.text)
                rest = f"{rest[:start]}{BLANK * (end - start)}{rest[end:]}"
                start, end = _original(start, changes, is_end=False), _original(end, changes, is_end=True)
                found.append(replace(fact, text=text[start:end], span=(start, end)))
    blanked = list(text)
    for start, end in (fact.span for fact in found):
        blanked[start:end] = BLANK * (end - start)
    return sorted(found, key=lambda fact: fact.span), "".join(blanked)


def _changes(converted: str, text: str) -> list[tuple[int, int, int, int]]:
    """Where the two differ: the start and end in each."""
    if converted == text:
        return []
    pieces = [regex.findall(r"\w+|\W", one) for one in (converted, text)]
    ours, theirs = ([0, *accumulate(map(len, one))] for one in pieces)
    opcodes = SequenceMatcher(None, pieces[0], pieces[1]).get_opcodes()
    return [(ours[a], ours[b], theirs[c], theirs[d]) for tag, a, b, c, d in opcodes if tag != "equal"]


def _original(place: int, changes: list[tuple[int, int, int, int]], *, is_end: bool) -> int:
    for start, end, old_start, old_end in reversed(changes):
        if place >= end and (is_end or place > start):
            return old_end + place - end
        if place >= start + is_end:
            return old_end if is_end else old_start
    return place
