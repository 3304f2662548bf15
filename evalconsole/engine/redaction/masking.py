"""Placeholders: handing them out, finding them, and filling them in."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import regex

from evalconsole.engine.common.base import Model
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.patterns import TIME_LIMIT, pattern_problem
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.redaction.identifiers import identifiers
from evalconsole.engine.redaction.numbers import Span, digits_of, known_numbers, phone_forms, phone_numbers
from evalconsole.engine.redaction.places import M, Place, Value, rewritten

PLACEHOLDER = regex.compile(r"\[(EMAIL|PHONE|CARD|IBAN|ID|SECRET|PRIVATE)_([0-9]{1,9})\]")

_WAS_A_NUMBER = " (number)"  # follows the placeholder, which JSON can only hold as text
_LETTER = r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"  # those scripts put no space around an address
_EMAIL = regex.compile(
    rf"{_LETTER}[{_LETTER}.%+'\-]{{0,63}}(?:@|%40)(?:[{_LETTER}\-]{{1,63}}\.){{1,8}}[{_LETTER}&&\p{{L}}]{{2,24}}",
    regex.V1,
)


class Rules(Model):
    """What is masked, beyond what always is."""

    region: str = "US"  # of phone numbers that have no country code
    patterns: list[str] = []


class Masks(Model):
    """What placeholders stand for. It undoes the redaction, so it must never be stored."""

    values: dict[str, str] = {}  # as first written
    spellings: dict[str, Value] = {}  # whole texts in which a value was written otherwise, by their place


@dataclass
class Mention:
    """Where one placeholder stands."""

    kind: str
    places: list[tuple[Place, str]] = field(default_factory=list)  # each with the whole text there
    is_number: bool = False  # in at least one of them


def redact(document: M, rules: Rules, masks: Masks | None = None) -> tuple[M, Masks]:
    """Also empties images. Values in `masks` keep their placeholders. Raises `FaultError` if a pattern fails."""
    masker = _Masker(rules, masks or Masks(), taken=list(mentions(document)))
    # A value that is recognisable in one place is masked in all, earlier ones too, so look before masking.
    rewritten(document, masker.learn)
    return rewritten(document, masker.mask, keep_images=False), masker.masks


def restore(document: M, masks: Masks) -> M:
    """Placeholders that `masks` lacks stay as they are."""
    return rewritten(
        document, lambda value, place: masks.spellings.get(_key(place, value), _filled(value, masks.values))
    )


def mentions(document: Model) -> dict[str, Mention]:
    """By placeholder, in the order of the conversation."""
    found: dict[str, Mention] = {}

    def note(value: Value, place: Place) -> Value:
        if isinstance(value, str):
            for placeholder, kind in {match[0]: match[1] for match in PLACEHOLDER.finditer(value)}.items():
                mention = found.setdefault(placeholder, Mention(kind))
                mention.places.append((place, value))
                mention.is_number |= value.endswith(_WAS_A_NUMBER)
        return value

    rewritten(document, note)
    return found


def as_number(text: str) -> int | float | None:
    """Also one that is grouped like a phone or card number."""
    if regex.fullmatch(r"-?[0-9]{1,300}\.[0-9]+", text) and math.isfinite(float(text)):
        return float(text)
    if regex.fullmatch(r"[-+(]?[0-9][0-9 ().\-]{0,300}", text):
        return int(digits_of(text)) * (-1 if text[0] == "-" else 1)
    return None


def _key(place: Place, masked: Value) -> str:
    return f"{'/'.join(map(str, place.path))} {masked}"


def _filled(value: Value, values: dict[str, str]) -> Value:
    if not isinstance(value, str) or not PLACEHOLDER.search(value):
        return value
    text = PLACEHOLDER.sub(lambda match: values.get(match[0], match[0]), value)
    number = as_number(text.removesuffix(_WAS_A_NUMBER)) if value.endswith(_WAS_A_NUMBER) else None
    return text if number is None else number


class _Masker:
    def __init__(self, rules: Rules, earlier: Masks, taken: list[str]) -> None:
        if problem := next(filter(None, map(pattern_problem, rules.patterns)), None):
            raise FaultError(Party.CONSOLE, f"Correct the redaction setting: {problem}.")
        self.masks = Masks()
        self._rules = rules
        self._placeholders: dict[tuple[str, str], str] = {}  # by kind and plain form
        self._own_values: dict[str, str] = {}  # with their kinds
        self._found: dict[tuple[str, str], list[Span]] = {}
        self._answers: dict[Place, list[Span]] = {}  # what is secret only as the answer to the agent's question
        self._question = ""
        self._last_number = Counter[str]()
        for match in PLACEHOLDER.finditer("".join([*taken, *earlier.values])):
            self._last_number[match[1]] = max(self._last_number[match[1]], int(match[2]))
            if match[0] in earlier.values:
                self._placeholder(match[1], earlier.values[match[0]], match[0])

    def learn(self, value: Value, place: Place) -> Value:
        text = _searchable(value)
        if (text, place.label) not in self._found:
            spans = self._found[text, place.label] = _merged(list(self._new(text, place.label)))
            for start, end, kind in spans:
                self._placeholder(kind, text[start:end])
        if place.label == "text" and "inputs" in place.path and self._question:
            self._answers[place] = list(identifiers(text, "", self._question))
            for start, end, kind in _merged(self._answers[place]):
                self._placeholder(kind, text[start:end])
        if place.label == "text":
            self._question = text[-200:] if "steps" in place.path else ""
        return value

    def mask(self, value: Value, place: Place) -> Value:
        text = _searchable(value)
        spans = _merged([*self._found[text, place.label], *self._answers.get(place, []), *self._known(text)])
        masked = value
        if spans:
            written, parts, reached = str(value), [], 0
            for start, end, kind in spans:
                parts += [written[reached:start], self._placeholder(kind, written[start:end])]
                reached = end
            masked = "".join(parts) + written[reached:] + ("" if isinstance(value, str) else _WAS_A_NUMBER)
        if _filled(masked, self.masks.values) != value:
            self.masks.spellings[_key(place, masked)] = value
        return masked

    def _new(self, text: str, label: str) -> Iterator[Span]:
        if "@" in text or "%40" in text:
            yield from ((*match.span(), "EMAIL") for match in _EMAIL.finditer(text))
        label = regex.sub(r"[_-]|(?<=\p{Ll})(?=\p{Lu})", " ", label)
        yield from (found := list(identifiers(text, label, "")))
        yield from phone_numbers(text, label, self._rules.region, found)
        for pattern in self._rules.patterns:
            try:
                matches = list(regex.finditer(pattern, text, timeout=TIME_LIMIT, concurrent=True))
            except (TimeoutError, MemoryError):
                message = f"The redaction pattern {quoted(pattern)} took more than {TIME_LIMIT:g} s. Simplify it."
                raise FaultError(Party.CONSOLE, message) from None
            for match in matches:
                parts = regex.finditer(r"[^\0\s](?:[^\0]*[^\0\s])?", text, pos=match.start(), endpos=match.end())
                yield from ((*part.span(), "PRIVATE") for part in parts)

    def _known(self, text: str) -> Iterator[Span]:
        def kind_of(digits: str) -> str | None:
            return next((kind for kind in ("CARD", "PHONE") if (kind, digits) in self._placeholders), None)

        yield from known_numbers(text, kind_of)
        folded = text.casefold()
        for value, kind in self._own_values.items():
            if value.casefold() in folded:
                matches = regex.finditer(rf"(?<![^\W_]){regex.escape(value)}(?![^\W_])", text, regex.IGNORECASE)
                yield from ((*match.span(), kind) for match in matches)

    def _placeholder(self, kind: str, written: str, given: str | None = None) -> str:
        if kind == "PHONE":
            forms = phone_forms(written, self._rules.region)
        elif kind in {"IBAN", "ID"}:
            forms = [regex.sub(r"\W", "", written).casefold()]
        else:
            forms = [digits_of(written) if kind == "CARD" else written.casefold().replace("%40", "@")]
        placeholder = given or next(filter(None, (self._placeholders.get((kind, form)) for form in forms)), None)
        if placeholder is None:
            self._last_number[kind] += 1
            placeholder = f"[{kind}_{self._last_number[kind]}]"
        for form in forms:
            self._placeholders.setdefault((kind, form), placeholder)
        self.masks.values.setdefault(placeholder, written)
        if kind == "PRIVATE" or (kind in {"IBAN", "ID", "SECRET"} and len(written) > 4):  # “123” may be anything
            self._own_values[written] = kind
        return placeholder


def _searchable(value: Value) -> str:
    """With placeholders blanked out, so that no pattern masks them again."""
    text = str(value)
    if not PLACEHOLDER.search(text):
        return text
    return PLACEHOLDER.sub(lambda match: "\0" * len(match[0]), text.removesuffix(_WAS_A_NUMBER))


def _merged(spans: list[Span]) -> list[Span]:
    """Overlapping finds become one, so that no part of either is left showing."""
    merged: list[Span] = []
    for start, end, kind in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not merged or start >= merged[-1][1]:
            merged.append((start, end, kind))
        elif end > merged[-1][1]:
            merged[-1] = (merged[-1][0], end, "PRIVATE")
    return merged
