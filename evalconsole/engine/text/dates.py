"""Reads dates and times of day.

Date libraries fill in what a text leaves open, such as the year or the half of the day. Here it has to stay open.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import partial

import regex

from evalconsole.engine.text.facts import Fact, Kind
from evalconsole.engine.text.locales import Locale
from evalconsole.engine.text.sentences import LETTER

Reader = tuple[str, Callable[[regex.Match[str]], Fact | None]]

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
RELATIVE_DAYS = {"day after tomorrow": 2, "tomorrow": 1, "today": 0, "tonight": 0, "yesterday": -1}

_MONTH = rf"(?P<month>{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in MONTHS)}|sept)\b\.?"
_DAY = r"(?P<day>[0-3]?\d(?:st|nd|rd|th)?|first|second|third)\b(?![:.]\d| ?[ap]\.?m\b)"
_YEAR = r"(?:,? (?P<year>(?:19|20)\d\d)\b)?"
_HALF = r"(?: ?(?P<half>[ap])\.? ?m\b|(?: o[' \"]?clock)? (?:in the|at|this) (?P<half>morning|afternoon|evening|night))"
_HOUR = r"(?<![\d:.$])(?P<hour>[01]?\d|2[0-4]|one)"
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_SMALL_WORDS = {"one": 1, "first": 1, "second": 2, "third": 3, "half": 30, "quarter": 15}


def date_keys(year: int | None, month: int, day: int) -> tuple[frozenset[str], frozenset[str]]:
    """What a date needs and what it offers."""
    whole = date(2000 if year is None else year, month, day)  # raises `ValueError` if there is no such day
    in_any_year, year_unsaid = f"date {month}-{day}", f"date {month}-{day} of no year"
    offers = {in_any_year, f"day {day}"}
    if year is None:
        return frozenset({in_any_year}), frozenset(offers | {year_unsaid})
    offers |= {f"on {whole}", f"number {year}", WEEKDAYS[whole.weekday()]}
    return frozenset({f"on {whole}", year_unsaid}), frozenset(offers)


def days_in(facts: Iterable[Fact]) -> Iterator[date]:
    """The dates that are given with their year."""
    return (date.fromisoformat(key[3:]) for fact in facts for key in sorted(fact.offers) if key.startswith("on "))


def _integer(text: str) -> int:
    return _SMALL_WORDS.get(text.lower()) or int(regex.sub(r"\D", "", text))


def _date(match: regex.Match[str], months: dict[str, int] | None = None) -> Fact | None:
    year, month = int(match["year"]) if match["year"] else None, match["month"].lower()
    if match["month"] == "may" and not months and not regex.search(r"\d(?:st|nd|rd|th)", match[0]):
        return None
    try:
        number = int(month) if month.isdecimal() else months[month] if months else _MONTH_NUMBERS[month[:3]]
        return Fact(Kind.DATE, match[0].rstrip("."), *date_keys(year, number, _integer(match["day"])))
    except (KeyError, ValueError):
        return None


def _numeric_date(match: regex.Match[str], order: str | None) -> Fact | None:
    """Where the order is unknown, 03/04/2030 matches both 3 April and 4 March, but not 04/03/2030."""
    one, other = int(match[1]), int(match[2])
    year = int(match[3]) + (2000 if len(match[3]) == 2 else 0) if match[3] else None
    readings = {}
    for name, month, day in (("md", one, other), ("dm", other, one)):
        with suppress(ValueError):
            readings[name] = date_keys(year, month, day)
    if len(set(readings.values())) < 2 or order in readings:
        keys = readings.get(order or "") or next(iter(readings.values()), None)
        return Fact(Kind.DATE, match[0], *keys) if keys else None
    (needs, offers), (other_needs, other_offers) = readings.values()
    return Fact(Kind.DATE, match[0], needs | other_needs, offers | other_offers, either_way=f"{one}/{other}")


def _weekday(match: regex.Match[str], weekdays: dict[str, int]) -> Fact | None:
    keys = frozenset(WEEKDAYS[day] for name, day in weekdays.items() if name == match[0].lower())
    return Fact(Kind.DATE, match[0], keys, keys) if keys else None


def _named_day(match: regex.Match[str]) -> Fact:
    name = match["name"].lower()
    keys = frozenset({"today" if name == "tonight" else name})
    return Fact(Kind.DATE, match[0], keys, keys)


def _time(match: regex.Match[str], periods: dict[str, str] | None = None) -> Fact:
    parts = {name: text.lower() for name, text in match.groupdict().items() if text}
    hour, half = _integer(parts.get("hour", "12")), parts.get("half")
    minutes = _integer(parts.get("minute", "0")) * (-1 if "before" in parts else 1)
    if half and hour <= 12:
        half = (periods or {}).get(half, half)
        early = half in ("a", "am", "morning", "midnight") or (half == "night" and hour % 12 < 5)
        early = early or (half == "midday" and periods is not None and hour in (10, 11))
        hours = [hour % 12 + (0 if early else 12)]
    else:
        is_24_hour_clock = hour > 12 or parts["hour"].startswith("0") or "second" in parts
        hours = [hour] if is_24_hour_clock else [hour % 12, hour % 12 + 12]
    keys = frozenset(f"time {(hour * 60 + minutes) % 1440}" for hour in hours)
    return Fact(Kind.TIME, match[0], keys, keys | {key.replace("time", "clock") for key in keys})  # for a bare number


def readers(locale: Locale) -> list[Reader]:
    """Earlier patterns take their text first. English is always read, since tools and instructions are often in it."""
    numeric = partial(_numeric_date, order=locale.date_order)
    return [
        (r"(?<![\d-])(?P<year>\d{4})[-/年년] ?(?P<month>\d\d?)[-/月월] ?(?P<day>\d\d?)(?:T(?=\d)|(?!\d))", _date),
        (r"(?<=\b(?:on|by|from|to|until|due) )(\d\d?)/(\d\d?)()(?![\w/])", numeric),
        (r"(?<![\w./-])(\d\d?)[/.-](\d\d?)[/.-](\d{4}|(?<=/)\d\d)\b", numeric),
        *([] if locale.is_english else _local_readers(locale)),
        *_ENGLISH,
    ]


def _local_readers(locale: Locale) -> list[Reader]:
    def any_of(names: Iterable[str]) -> str:
        return "|".join(map(regex.escape, sorted(names, key=len, reverse=True)))

    start, end = rf"(?<!{LETTER}|[\d:.,])", rf"(?!{LETTER}|\d)"
    month, day = rf"(?P<month>{any_of(locale.months)})", r"(?P<day>[0-3]?\d)"
    year = r"(?:\.?,? (?:de )?(?P<year>(?:19|20)\d\d)\b)?"
    hour, period = r"(?P<hour>[01]?\d|2[0-4])", rf"(?P<half>{any_of(locale.day_periods)})"
    minute = r"(?:[:.](?P<minute>[0-5]\d))?"
    read_date, read_time = partial(_date, months=locale.months), partial(_time, periods=locale.day_periods)
    return [
        (rf"{start}{day}(?:\.|º|er|-\p{{L}}\p{{L}}?)? (?:de )?{month}{end}{year}", read_date),
        (rf"{start}{month} ?{day}(?![\d:]|[.,]\d){year}", read_date),
        (rf"{start}(?:{any_of(locale.weekdays)}){end}", partial(_weekday, weekdays=locale.weekdays)),
        (rf"{start}{hour}{minute} ?{period}{end}", read_time),
        (rf"{period}{hour}(?:[:点時](?P<minute>[0-5]\d)?)", read_time),
        (rf"{start}{hour}(?:h|点|時)(?P<minute>[0-5]\d)(?!\d)", read_time),
    ]


_ENGLISH: list[Reader] = [
    (rf"(?<![\w:.$]){_DAY}(?=(?: ?- ?| to | and )\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}{_YEAR})", _date),
    (rf"(?<={_MONTH} \d\d?(?:st|nd|rd|th)?(?: ?- ?| to )){_DAY}{_YEAR}", _date),
    (rf"(?<![\w:.$]){_DAY} (?:of )?{_MONTH}(?! \d\d?(?:st|nd|rd|th)?\b(?!:| ?[ap]m)){_YEAR}", _date),
    (rf"\b{_MONTH} (?:the )?{_DAY}{_YEAR}", _date),
    (rf"\b(?P<name>{'|'.join([*RELATIVE_DAYS, *WEEKDAYS])})s?\b", _named_day),
    (rf"\b(?P<minute>half|quarter) (?:past|after|(?P<before>to)) {_HOUR}\b{_HALF}?", _time),
    (rf"\b(?P<half>morning|afternoon|evening|night) {_HOUR}(?::(?P<minute>[0-5]\d)|(?=[.,?!]?$|[.,?!] ))", _time),
    (rf"{_HOUR}(?= ?(?:-|to|and) ?\d\d?(?::\d\d)? ?[ap]\.?m\b)", _time),
    (rf"\b{_HOUR}(?:[:. ](?P<minute>[0-5]\d)(?::00)?)?{_HALF}", _time),
    (rf"{_HOUR}:(?P<minute>[0-5]\d)(?P<second>:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?)?(?!\d)", _time),
    (rf"\b{_HOUR} o[' \"]?clock", _time),
    (r"\b(?:12 )?(?P<half>noon|midday|midnight)\b", _time),
]
