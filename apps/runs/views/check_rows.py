"""A check as rows of a table: expected beside actual, differences marked."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.html import escape, format_html, format_html_join

from apps.core.templatetags.console import score
from apps.core.web.differences import marked_words
from apps.core.web.replies import SHORT, reply_html
from apps.runs.views.badges import OUTCOMES, Badge
from evalconsole.engine.checks.points import EXAMPLE, POINT
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show, type_name
from evalconsole.engine.schema.verdicts import Check, Comparison, Kind, Match, Outcome
from evalconsole.engine.text.rendering import Quote, quotes_of

DIALOGFLOW_SCALE = {0: 0, 1: 0, 2: 0.5, 3: 1, 4: 1}
HALLUCINATION_WORDS = {Outcome.FAIL: "Yes", Outcome.PASS: "No", Outcome.UNSCORED: "N/A"}
CALLS = {Kind.TOOL_CALL, Kind.UNEXPECTED_CALL}
REPLIES = {Kind.SEMANTIC_MATCH, Kind.MESSAGE}
ONLY_A_REASON = {Kind.TOOLS, Kind.HALLUCINATION, Kind.EXECUTION, Kind.NO_TOOL_CALLS, Kind.USER_GOAL, Kind.RULE}
USER_GOAL_WORDS = {1: "Satisfied", 0: "Not satisfied", -1: "No goal stated"}
ONE_LINE = 50  # characters of an argument

Sides = tuple[str, str]


@dataclass(frozen=True)
class CheckRow:
    check: Check
    scale: str
    siblings: list[Check]  # all the checks of its turn

    @property
    def look(self) -> Badge:
        return OUTCOMES[self.check.outcome]

    @property
    def score(self) -> str:
        check = self.check
        if check.kind is Kind.HALLUCINATION:
            return HALLUCINATION_WORDS.get(check.outcome, "")
        if check.kind is Kind.USER_GOAL:
            return "N/A" if check.score is None else USER_GOAL_WORDS[int(check.score)]
        if check.score is None or check.subject == EXAMPLE or check.kind in {Kind.EXPECTATION, Kind.JUDGED}:
            return ""
        if check.kind is not Kind.SEMANTIC_MATCH:
            shown, needed = score(check.score), score(check.threshold)
        elif self.scale == "dialogflow":
            return f"{DIALOGFLOW_SCALE[int(check.score)]} of 1"
        else:
            shown, needed = f"{check.score:g} of 4", score(check.threshold, 0)
        return f"{shown}, needs {needed}" if check.outcome is Outcome.FAIL and check.threshold is not None else shown

    @cached_property
    def sides(self) -> list[Sides]:
        check = self.check
        if check.kind in ONLY_A_REASON:
            return []
        if check.kind in CALLS:
            return _call(check)
        if check.kind in {Kind.EXPECTATION, Kind.JUDGED}:
            return [_expectation(check)]
        if check.comparisons:
            return [_comparison(row) for row in check.comparisons]
        if check.kind in REPLIES:
            return [self._replies()]
        if isinstance(check.expected, str) and isinstance(check.actual, str):
            expected, actual = marked_words(check.expected, check.actual)
            return [(_prose(expected), _prose(actual))]
        return [(_plain(check.expected), _plain(check.actual))]

    @property
    def explained(self) -> bool:
        """A plain pass whose two sides speak for themselves needs no sentence."""
        check = self.check
        plain = check.outcome is Outcome.PASS and check.kind is not Kind.EXPECTATION
        return not plain or bool(check.judge or check.note)

    def _replies(self) -> Sides:
        check = self.check
        expected, actual = check.expected, check.actual
        if check.subject == "equals" and expected != actual and isinstance(expected, str) and isinstance(actual, str):
            left, right = marked_words(expected, actual)  # an asterisk may be the very difference
            return _prose(left), _prose(right)
        if check.subject in {"contains", "pattern", "must not contain", "must not match", POINT}:
            return format_html("{} {}", _aside(check.subject), _plain(expected)), self._actual_reply()
        label = _aside("Example") if check.subject == EXAMPLE else ""
        return format_html("{}{}", label, _reply(expected, quotes_of([check], "expected"))), self._actual_reply()

    def _actual_reply(self) -> str:
        """With the claims of all the turn's checks. A long one is printed once, if possible beside the expected one."""
        reply = self.check.actual
        showing = [one for one in self.siblings if one.kind in REPLIES and one.actual == reply]
        showing = [one for one in showing if one.subject != "equals"]
        first = min(showing, key=lambda one: one.kind is not Kind.SEMANTIC_MATCH, default=self.check)
        if first is not self.check and self.check.subject != "equals" and len(str(reply)) > SHORT:
            return _aside("The reply below" if first.kind is Kind.SEMANTIC_MATCH else "The reply above")
        return _reply(reply, quotes_of(self.siblings, "actual"))


def _reply(text: Json, quotes: list[Quote]) -> str:
    return reply_html(text, quotes) if isinstance(text, str) and text else _plain(text)


def _expectation(check: Check) -> Sides:
    quoted_whole = isinstance(check.expected, str) and check.subject.endswith(f"“{check.expected}”")
    if quoted_whole or check.expected == {}:
        expected = _plain(check.subject)
    else:
        expected = format_html("<div>{}</div>{}", _aside(check.subject), _plain(check.expected))
    return expected, "" if check.actual in (None, {}) else _reply(check.actual, quotes_of([check], "actual"))


def _call(check: Check) -> list[Sides]:
    name = format_html('<strong class="mono">{}</strong>', check.subject)
    if check.expected is not None and check.actual is not None:
        return [(name, name), *map(_comparison, check.comparisons)]
    arguments = check.actual if check.expected is None else check.expected
    pairs = arguments.items() if isinstance(arguments, dict) else []
    lines = format_html_join(
        "", '<div class="mono as-typed">{}: {}</div>', ((key, _whole(value)) for key, value in pairs)
    )
    call = format_html("{}{}", name, lines)
    return [(_aside("No such call"), call) if check.expected is None else (call, _aside("Not called"))]


def _comparison(row: Comparison) -> Sides:
    def side(value: Json, mark: str, remark: str = "") -> str:
        shown = format_html("<{0}>{1}</{0}>", mark, _whole(value)) if differs else _whole(value)
        remark = remark or (type_name(value) if differs else "")
        style = "mono as-typed spread" if len(show(value)) > ONE_LINE else "mono"
        return format_html('<span class="{}">{}: {}</span> {}', style, row.path, shown, _aside(remark))

    differs = row.match in {Match.DIFFERENT, Match.MISSING}
    if row.match is Match.EXTRA:
        return "", side(row.actual, "ins", "extra")
    if row.match is Match.IGNORED:
        ignored = format_html('<span class="mono">{}</span> {}', row.path, _aside("ignored"))
        return ignored, "" if row.actual is None else side(row.actual, "ins")
    actual = _aside("Missing") if row.match is Match.MISSING else side(row.actual, "ins")
    return side(row.expected, "del", row.matcher or ""), actual


def _whole(value: Json) -> str:
    """A long list or object is spread over lines."""
    shown = show(value)
    return show(value, indent=2) if len(shown) > ONE_LINE else shown


def _plain(value: Json) -> str:
    if value is None or value == "":
        return _aside("Nothing")
    return _prose(escape(value if isinstance(value, str) else show(value)))


def _prose(html: str) -> str:
    return format_html('<span class="as-typed">{}</span>', html)


def _aside(text: str) -> str:
    return format_html('<span class="aside">{}</span>', text) if text else ""
