"""Argument matchers, in CX Agent Studio's spelling: `{"$matchType": "contains", "$matchValue": "Oslo"}`."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, get_args

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.patterns import pattern_occurs, pattern_problem
from evalconsole.engine.common.values import equal, show

MatchType = Literal["ignore", "contains", "regexp", "semantic", "exact"]
MATCH_TYPES: tuple[str, ...] = get_args(MatchType)

_TYPE, _VALUE, _ORIGINAL = "$matchType", "$matchValue", "$originalValue"
_SYNONYMS = {"fuzzy": "semantic", "pattern": "regexp", "equals": "exact", "any": "ignore"}


@dataclass(frozen=True)
class Matcher:
    type: str  # one of `MATCH_TYPES`, unless `problem` says otherwise
    value: Json = None
    original: Json = None  # the value in the conversation that the golden was made from

    @property
    def problem(self) -> str | None:
        if self.type not in MATCH_TYPES:
            spelled = self.type.lower()
            nearest = _SYNONYMS.get(spelled) or get_close_matches(spelled, MATCH_TYPES, n=1, cutoff=0)[0]
            return f"“{self.type}” is not a match type; the nearest is “{nearest}” (known: {', '.join(MATCH_TYPES)})"
        if self.type not in {"ignore", "exact"} and _is_empty(self.value):
            return f"the “{self.type}” matcher has no value; give one in {_VALUE}"
        return pattern_problem(as_text(self.value)) if self.type == "regexp" else None


def parse_matcher(value: Json) -> Matcher | None:
    """`None` for a plain value."""
    if not isinstance(value, dict) or _TYPE not in value:
        return None
    given = [value[key] for key in (_VALUE, _ORIGINAL, "value") if key in value]
    chosen = next((one for one in given if not _is_empty(one)), given[-1] if given else None)
    return Matcher(as_text(value[_TYPE]), chosen, value.get(_ORIGINAL))


def build_matcher(match_type: MatchType, value: Json = "", original: Json = None) -> JsonObject:
    return {_TYPE: match_type, _VALUE: value, _ORIGINAL: value if original is None else original}


def matcher_problems(args: JsonObject) -> list[str]:
    if whole := parse_matcher(args):
        if whole.type == "exact" and isinstance(whole.value, dict):
            return matcher_problems(whole.value)
        return [] if whole.type == "ignore" else [f"{_TYPE}: only “exact” and “ignore” can stand around all arguments"]
    found = (pair for name, value in args.items() for pair in _matchers_in(value, name))
    return [f"{path}: {problem}" for path, matcher in found if (problem := matcher.problem)]


def arguments_match(expected: JsonObject, actual: JsonObject) -> bool:
    """Without a judge, so `semantic` takes any value. Extra arguments never matter. A bad matcher is a fault."""
    if problems := matcher_problems(expected):
        raise FaultError(Party.TEST, f"Correct the argument {problems[0]}.")
    return _matches(expected, actual)


def _members_match(expected: JsonObject, actual: JsonObject) -> bool:
    def may_be_missing(value: Json) -> bool:
        return (matcher := parse_matcher(value)) is not None and matcher.type == "ignore"

    return all(_matches(one, actual[key]) if key in actual else may_be_missing(one) for key, one in expected.items())


def _matches(expected: Json, actual: Json) -> bool:
    match parse_matcher(expected):
        case Matcher("exact", value):
            return equal(value, actual)
        case Matcher("contains", value):
            return actual is not None and as_text(value) in as_text(actual)
        case Matcher("regexp", value):
            return actual is not None and pattern_occurs(as_text(value), as_text(actual))
        case Matcher():
            return True
    if isinstance(expected, dict) and isinstance(actual, dict):
        return _members_match(expected, actual)
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(map(_matches, expected, actual))
    return equal(expected, actual)


def concrete(args: JsonObject) -> JsonObject:
    """Arguments as an agent might have sent them. A matcher that holds no example is left out."""
    return {name: example for name, value in args.items() for example in _resolve(value)}


def without_matchers(args: JsonObject) -> JsonObject:
    """Only the arguments that are compared by value throughout."""
    return concrete(
        {
            name: value
            for name, value in args.items()
            if all(matcher.type == "exact" for _, matcher in _matchers_in(value, name))
        }
    )


def literal(args: JsonObject) -> JsonObject:
    """Expect exactly these values, even one that happens to be spelled like a matcher."""
    return {
        name: build_matcher("exact", value) if any(_matchers_in(value, name)) else value for name, value in args.items()
    }


def as_text(value: Json) -> str:
    return value if isinstance(value, str) else show(value)


def _is_empty(value: Json) -> bool:
    return value is None or value == ""


def _matchers_in(value: Json, path: str) -> Iterator[tuple[str, Matcher]]:
    if matcher := parse_matcher(value):
        yield path, matcher
    elif isinstance(value, dict):
        for key, child in value.items():
            yield from _matchers_in(child, f"{path}.{key}")
    elif isinstance(value, list):
        for index, child in enumerate(value):
            yield from _matchers_in(child, f"{path}[{index}]")


def _example(matcher: Matcher) -> list[Json]:
    """One value, or none."""
    if matcher.type == "exact":
        return [matcher.value]
    example = matcher.value if _is_empty(matcher.original) else matcher.original
    is_a_pattern = matcher.type == "regexp" and example == matcher.value and set(as_text(example)) & set("\\^$*+?[({|")
    return [] if _is_empty(example) or is_a_pattern else [example]


def _resolve(value: Json) -> list[Json]:
    if matcher := parse_matcher(value):
        return _example(matcher)
    if isinstance(value, dict):
        return [concrete(value)]
    if isinstance(value, list):
        return [[example for child in value for example in _resolve(child)]]
    return [value]
