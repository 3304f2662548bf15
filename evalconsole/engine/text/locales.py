"""Which language a text is in, and how that language writes numbers and dates (Unicode's CLDR, by way of Babel)."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import babel
import regex

from evalconsole.engine.text.markup import normalised
from evalconsole.engine.text.sentences import words

_CLEARLY = 30  # times as likely as English; a few words can look like any language
_SURE, _ENOUGH_WORDS = 0.95, 6
_SAMPLE = 2000  # characters

_loading = threading.Lock()


@dataclass(frozen=True, eq=False)
class Locale:
    language: str
    decimal: str
    date_order: str | None  # "dm" or "md"; `None` where both are usual
    months: dict[str, int]  # these three are keyed by lower-case names
    weekdays: dict[str, int]
    day_periods: dict[str, str]  # to "am", "pm", "midday" or "night"

    @property
    def is_english(self) -> bool:
        return self.language == "en"


def locale_of(text: str, stated: str = "") -> Locale:
    """`stated` is a code such as `de` or `pt-BR`. With none, or an unknown one, the text decides."""
    if locale := _locale(stated.strip().replace("-", "_")):
        return locale
    best, odds = _guess(text[:_SAMPLE])
    return (_locale(best) if odds[best] > _CLEARLY * odds["en"] else None) or english()


def english() -> Locale:
    locale = _locale("en")
    assert locale
    return locale


def language_of(text: str) -> str | None:
    """The code of the text's language, if there is enough of it to be sure."""
    best, odds = _guess(text[:_SAMPLE])
    return best if len(words(text)) >= _ENOUGH_WORDS and odds[best] > _SURE and _locale(best) else None


def language_name(code: str) -> str:
    return str(babel.Locale("en").languages.get(code, code))


@lru_cache(maxsize=256)
def _guess(text: str) -> tuple[str, dict[str, float]]:
    # Ids say nothing about the language around them, and names little.
    text = " ".join(word for word in text.split() if not (word.isascii() and regex.search(r"[@_/\d]", word)))
    with _loading:  # or every thread that came early would unpack a copy
        identifier = _identifier()
    odds = dict(identifier.rank(regex.sub(r"(?<=[\p{L},] )(?:(?=\p{Latin})\p{Lu}\p{Ll}+ ){2,}", "", text)))
    return max(odds, key=odds.__getitem__), odds


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


_PERIODS = {"am": "am", "morning": "am", "pm": "pm", "afternoon": "midday", "evening": "pm", "night": "night"}


@lru_cache(maxsize=256)
def _locale(code: str) -> Locale | None:
    try:
        data = babel.Locale.parse(code)
    except (ValueError, babel.UnknownLocaleError):
        return None
    order = regex.sub(r"[^dM]|(.)\1", r"\1", data.date_formats["short"].pattern).lower()
    periods = [item for size in ("abbreviated", "wide") for item in data.day_periods["format"][size].items()]
    return Locale(
        data.language,
        data.number_symbols["latn"]["decimal"],
        None if code.lower() == "en" else order,
        _names(
            item for forms in data.months.values() for size in ("wide", "abbreviated") for item in forms[size].items()
        ),
        _names(item for forms in data.days.values() for item in forms["wide"].items()),
        _names((_PERIODS[key.rstrip("12")], name) for key, name in periods if key.rstrip("12") in _PERIODS),
    )


def _names(pairs: Iterable[tuple[Any, str]]) -> dict[str, Any]:
    return {normalised(name).lower().rstrip("."): meaning for meaning, name in pairs}
