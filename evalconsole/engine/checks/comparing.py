"""Expected values beside actual ones: a call's arguments, or variables."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from evalconsole.engine.checks.context import decided, errored, together
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.faults import Fault, FaultError, Party
from evalconsole.engine.common.patterns import in_pattern_thread, pattern_occurs
from evalconsole.engine.common.values import equal
from evalconsole.engine.common.wording import typed
from evalconsole.engine.judges.base import Judge
from evalconsole.engine.schema.matchers import Matcher, as_text, parse_matcher
from evalconsole.engine.schema.verdicts import Check, Comparison, Match
from evalconsole.engine.text.matching import hidden_difference

_WRONG = {Match.DIFFERENT, Match.MISSING}
_MATCHER_NAMES = {"contains": "contains", "regexp": "pattern", "semantic": "semantic"}
_WANTED = {"contains": "a value containing ", "pattern": "a value matching ", "semantic": "the same meaning as "}
_MOST_MISMATCHES_NAMED = 3


@dataclass
class Compared:
    by_name: list[list[Comparison]]  # the rows of each expected top-level value
    extra: list[Comparison]
    faults: list[Fault] = field(default_factory=list)
    judge: str | None = None

    @property
    def rows(self) -> list[Comparison]:
        return [row for rows in (*self.by_name, self.extra) for row in rows]

    @property
    def score(self) -> float:
        """The share of expected values that match. One that could not be compared gets the benefit of the doubt."""
        scored = [rows for rows in self.by_name if any(row.match is not Match.IGNORED for row in rows)]
        return sum(not any(row.match in _WRONG for row in rows) for rows in scored) / len(scored) if scored else 1.0

    def settle(self, check: Check, threshold: float, all_match: str) -> Check:
        """Fails only where no comparison that is still open could have saved it."""
        check = check.model_copy(update={"comparisons": self.rows, "judge": self.judge})
        if self.faults and self.score >= threshold:
            return errored(check, self.faults[0])
        wrong = [f"{row.path}: {row.reason}" for row in self.rows if row.match in _WRONG]
        more = len(wrong) - _MOST_MISMATCHES_NAMED
        reason = " ".join(wrong[:_MOST_MISMATCHES_NAMED] + [f"And {more} more."] * (more > 0)) or all_match
        return decided(check.model_copy(update={"score": self.score}), self.score >= threshold, reason)


async def compare(
    expected: JsonObject, actual: JsonObject, judge: Judge, language: str = "", *, only: bool = False
) -> Compared:
    """With `only`, a value that is not expected is a mismatch, at any depth."""
    walked = [list(_member(name, value, actual, name)) for name, value in expected.items()]
    compared = Compared([[row for row, _ in rows] for rows in walked], list(_extra(expected, actual, "")))

    async def apply(row: Comparison, matcher: Matcher) -> None:
        try:
            await _apply(row, matcher, judge, language, compared)
        except FaultError as error:
            row.match, row.reason = Match.UNKNOWN, error.fault.message
            compared.faults.append(Fault(party=error.fault.party, message=f"{row.path}: {row.reason}"))

    await together(apply(row, matcher) for rows in walked for row, matcher in rows if matcher)
    if only:
        for row in compared.rows:
            if row.match is Match.EXTRA:
                row.match, row.reason = Match.DIFFERENT, f"got {typed(row.actual)}, and no other argument is allowed."
        compared.by_name += [[row] for row in compared.extra]
        compared.extra = []
    return compared


_Rows = Iterator[tuple[Comparison, Matcher | None]]  # a row, with the matcher that has yet to decide it


def _member(key: str, expected: Json, parent: JsonObject, path: str) -> _Rows:
    if key in parent:
        yield from _walk(expected, parent[key], path)
        return
    matcher = parse_matcher(expected)
    row = _row(expected, None, path)
    if row.match is not Match.IGNORED:
        row.match, row.reason = Match.MISSING, f"expected {_wanted(row)}, but it is missing."
    yield row, matcher if matcher and matcher.problem else None


def _walk(expected: Json, actual: Json, path: str) -> _Rows:
    matcher = parse_matcher(expected)
    if not matcher and isinstance(expected, dict) and isinstance(actual, dict) and (expected or actual):
        for key, value in expected.items():
            yield from _member(key, value, actual, f"{path}.{key}")
        yield from ((row, None) for row in _extra(expected, actual, f"{path}."))
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual) > 0:
        for index, (one, other) in enumerate(zip(expected, actual, strict=True)):
            yield from _walk(one, other, f"{path}[{index}]")
    else:
        row = _row(expected, actual, path)
        if matcher and matcher.type != "exact":
            yield row, None if matcher.type == "ignore" else matcher
        else:
            _decide(row, equal(row.expected, actual))
            yield row, None


def _row(expected: Json, actual: Json, path: str) -> Comparison:
    matcher = parse_matcher(expected)
    if matcher is None:
        return Comparison(path=path, match=Match.UNKNOWN, expected=expected, actual=actual)
    match = Match.IGNORED if matcher.type == "ignore" else Match.UNKNOWN
    return Comparison(
        path=path, match=match, expected=matcher.value, actual=actual, matcher=_MATCHER_NAMES.get(matcher.type)
    )


def _extra(expected: JsonObject, actual: JsonObject, prefix: str) -> Iterator[Comparison]:
    for key, value in actual.items():
        if key not in expected:
            yield Comparison(path=f"{prefix}{key}", match=Match.EXTRA, actual=value)


async def _apply(row: Comparison, matcher: Matcher, judge: Judge, language: str, compared: Compared) -> None:
    if problem := matcher.problem:
        raise FaultError(Party.TEST, f"{problem}.")
    wanted, got = as_text(row.expected), as_text(row.actual)
    if row.actual is None:
        _decide(row, same=False)
    elif matcher.type == "contains":
        _decide(row, wanted in got)
    elif matcher.type == "regexp":
        _decide(row, await in_pattern_thread(pattern_occurs, wanted, got))
    elif wanted.split() == got.split():
        _decide(row, same=True)
    else:
        compared.judge = judge.name
        ruling = await judge.same_value(wanted, got, name=row.path, language=language)
        _decide(row, ruling.met)
        row.reason = f"{row.reason} {ruling.reason}".strip()


def _decide(row: Comparison, same: bool) -> None:
    row.match = Match.SAME if same else Match.DIFFERENT
    row.reason = "" if same else f"expected {_wanted(row)}, got {typed(row.actual)}."
    if not same and isinstance(row.expected, str) and isinstance(row.actual, str) and row.matcher in {None, "contains"}:
        row.reason += hidden_difference(row.expected, row.actual, within=bool(row.matcher))


def _wanted(row: Comparison) -> str:
    return f"{_WANTED.get(row.matcher or '', '')}{typed(row.expected)}"
