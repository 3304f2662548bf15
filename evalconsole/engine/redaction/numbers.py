"""Tells phone numbers from all the other numbers in a text."""

from collections.abc import Callable, Iterator
from functools import partial

import phonenumbers
import regex

FEWEST_DIGITS, MOST_DIGITS = 7, 19

Span = tuple[int, int, str]  # start, end and kind

_RUN = regex.compile(r"\+?\(?\d+(?:(?:\)?[\p{Zs}\p{Pd}./]\(?|[()]|\p{Zs}[\p{Pd}/]\p{Zs})\d+)*")
_GROUP = regex.compile(r"\+?\(?(\d+)")
_ORDINARY = regex.compile(
    r"""(?<![\d+]|\d[-/.])(?:
        \d{4}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}  # dates
        | \d{1,9}\.\d+ | \d{1,3}(?:\.\d{3})+ | \d{1,3}(?:\.\d{1,3}){3}  # amounts and IP addresses
    )(?![-/.]?\d)
    | (?<!\d)\d\d?:\d\d(?!\d)
    | (?<![\d+])\d{1,3}(?:[\p{Zs}.]\d{1,3}(?!\d|-)){30,}  # a long series of small numbers
    | \p{Sc}\ ?\d+(?:\p{Zs}\d{3}(?!\d|-))*
    | (?<![\d+])\d{1,12}(?:\p{Zs}\d{3}){0,4}\ ?(?:\p{Sc}|USD|EUR|GBP)(?!\ ?\d)""",
    regex.VERBOSE,
)
_PHONE_CUE = regex.compile(
    r"(?:phone\w*|\b(?:tel|telefon\w*|mobile|cell|fax|whatsapp|msisdn|caller|(?:call|text|reach|ring) (?:me|us)))"
    r"(?:\W+(?:number|no|nr|id|is|it's|back|at|on))*\W*$",
    regex.IGNORECASE,
)
_PHONE_NEARBY = regex.compile(r"(?:phone|mobile|contact|callback) numbers?\b[^\d.?!,;]*$", regex.IGNORECASE)
_EXTENSION = regex.compile(r"(?:x|ext\.?)\d{1,5}\b", regex.IGNORECASE)
_REFERENCE_CUE = regex.compile(
    r"(?:\b(?:booking|reservation|order|invoice|ticket|confirmation|tracking|account|ref|reference|id|code|sku"
    r"|amount|price|total|timestamp)(?:\W+(?:number|no\.?|nr\.?|is))*[ :=\"'*]*|#|[a-z\d]-)$",
    regex.IGNORECASE,
)
_PHONE_SHAPE = regex.compile(r"(?:1\D)?\(?\d{3}\D{1,2}\d{3}\D\d{4}|\(?0[1-9]\d{0,3}(?:\D{1,3}\d{2,8}){1,4}")


def digits_of(text: str) -> str:
    return "".join(str(int(character)) for character in text if character.isdecimal())


def phone_numbers(text: str, label: str, region: str, taken: list[Span]) -> Iterator[Span]:
    """`label` is the key that holds the text, in words. `region` is where numbers without a country code are from."""
    runs = _runs(text)
    ordinary = {place for match in _ORDINARY.finditer(text) for place in range(*match.span())} if runs else set()
    ordinary.update(place for start, end, _ in taken for place in range(start, end))

    def phone(start: int, end: int, lenient: bool) -> str | None:
        if not ordinary.isdisjoint(range(start, end)):
            return None
        after = "" if _EXTENSION.match(text, end) else text[end : end + 1]
        if text[start] != "+" and regex.search("[A-Za-z]", text[start - 1 : start] + after):
            return None  # part of a code
        before = text[max(start - 50, 0) : start] or label
        return "PHONE" if _is_phone(text[start:end], before, region, lenient) else None

    # The surest kinds go first, so that a neighbouring number is not swallowed with them.
    for lenient in (False, True):
        for start, end, kind in _windows(text, runs, partial(phone, lenient=lenient)):
            ordinary.update(range(start, end))
            yield start, end, kind


def known_numbers(text: str, kind_of: Callable[[str], str | None]) -> Iterator[Span]:
    """Numbers that were found elsewhere, however they are grouped here."""
    return _windows(text, _runs(text), lambda start, end: kind_of(digits_of(text[start:end]).lstrip("0")))


def phone_forms(written: str, region: str) -> list[str]:
    """Its digits as written, and with and without the country code."""
    forms = [digits_of(written)]
    number = _parsed(written, region)
    if number and phonenumbers.is_possible_number(number):
        national = phonenumbers.national_significant_number(number)
        forms += [national, f"{number.country_code}{national}"]
    return [form.lstrip("0") for form in forms]


def _runs(text: str) -> list[regex.Match[str]]:
    return [run for run in _RUN.finditer(text) if len(run[0]) >= FEWEST_DIGITS]


def _windows(text: str, runs: list[regex.Match[str]], kind_of: Callable[[int, int], str | None]) -> Iterator[Span]:
    """In each run of digit groups, from the left, the longest stretches that are of some kind."""
    for run in runs:
        groups = list(_GROUP.finditer(text, *run.span()))
        reached = 0
        for index, first in enumerate(groups):
            if first.start() < reached:
                continue
            ends, digits = [], 0
            for group in groups[index : index + 7]:
                digits += len(group[1])
                if FEWEST_DIGITS <= digits <= MOST_DIGITS:
                    ends.append(group.end())
            for end in reversed(ends):
                start = first.start() + (text[first.start()] == "(" and ")" not in text[first.start() : end])
                if kind := kind_of(start, end):
                    reached = end
                    yield start, end, kind
                    break


def _is_phone(written: str, before: str, region: str, lenient: bool) -> bool:
    """`lenient` also takes numbers that no country has given out, where their look or their label gives them away."""
    digits = len(digits_of(written))
    if written.startswith(("+", "00")) and (number := _parsed(written, region)):
        if phonenumbers.is_valid_number(number) and (written[0] == "+" or not _REFERENCE_CUE.search(before)):
            return True
        if written[0] == "+":
            return lenient and phonenumbers.is_possible_number(number)
    announced = bool(_PHONE_CUE.search(before) or (digits > 9 and _PHONE_NEARBY.search(before)))
    if digits > 15 or (not announced and (digits < 8 or _REFERENCE_CUE.search(before))):
        return False
    if lenient:
        return announced or (10 <= digits <= 12 and _PHONE_SHAPE.fullmatch(written) is not None)
    if not announced and digits < 10 and written.isdecimal():
        return False
    matches = phonenumbers.PhoneNumberMatcher(written, region, phonenumbers.Leniency.STRICT_GROUPING, max_tries=1)
    return any(match.raw_string == written for match in matches)


def _parsed(written: str, region: str) -> phonenumbers.PhoneNumber | None:
    try:
        return phonenumbers.parse(regex.sub("^00", "+", written), region)
    except phonenumbers.NumberParseException:
        return None
