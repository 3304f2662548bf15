"""Free-text arguments, and read-only calls that come and go."""

import re
from collections.abc import Iterator
from itertools import combinations
from statistics import fmean

from evalconsole.engine.checks.comparing import compare
from evalconsole.engine.checks.points import lacking, values_in
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.judges.base import Judge
from evalconsole.engine.schema.agents import AgentSpec, HttpAction, Tool
from evalconsole.engine.schema.cases import ExpectedMessage, ExpectedToolCall, GoldenTurn
from evalconsole.engine.schema.matchers import Matcher, build_matcher, literal, parse_matcher
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome
from evalconsole.engine.text.facts import Kind as ValueKind
from evalconsole.engine.text.sentences import spaced, words

_PHRASE, _PROSE = 2, 8  # words; anything shorter than prose may be a name or an address, and is never ignored
NEVER_LOOSENED = {ValueKind.CODE, ValueKind.AMOUNT, ValueKind.NUMBER}
_READS = re.compile(
    r"(get|list|find|search|look ?up|read|fetch|query|retrieve|show|view|describe|calculate|think"
    r"|check(?! (in|out)\b))\b(?!.*\b(and|or|then)\b)"
)


def only_reads(tool: Tool) -> bool:
    """As stated; else as its action or the verb in its name says."""
    if tool.read_only is not None:
        return tool.read_only
    if isinstance(tool.action, HttpAction):
        return tool.action.method == "GET"
    return bool(_READS.match(spaced(tool.name).lower()))


class CallLoosener:
    def __init__(self, agent: AgentSpec, judge: Judge, language: str) -> None:
        self._tools, self._judge, self._language = {tool.name: tool for tool in agent.tools}, judge, language

    async def loosen(self, turn: GoldenTurn, trials: list[list[Check]]) -> list[str]:
        """Changes the turn, given its checks in each trial, and says how."""
        changes = []
        stated = [one for one in turn.expectations if isinstance(one, ExpectedToolCall) and not one.context_only]
        by_call = zip(*([one for one in checks if one.kind is Kind.TOOL_CALL] for checks in trials), strict=True)
        for expected, checks in zip(stated, by_call, strict=False):
            made = [check.actual for check in checks if isinstance(check.actual, dict)]
            if any(check.outcome is Outcome.FAIL for check in checks):
                changes += await self._arguments(expected, made)
            skipped = any(check.actual is None and check.outcome is Outcome.FAIL for check in checks)
            if skipped and only_reads(self._tool(expected.name)):
                expected.optional = True
                changes.append(f"The read-only call of {quoted(expected.name)} becomes optional.")
        extra = list(self._extra_calls(trials))
        replies = (at for at, one in enumerate(turn.expectations) if isinstance(one, ExpectedMessage))
        place = next(replies, len(turn.expectations))
        turn.expectations[place:place] = extra
        names = dict.fromkeys(call.name for call in extra)
        return changes + [f"The read-only {listed(names)} may be called too."] * bool(extra)

    def _tool(self, name: str) -> Tool:
        return self._tools.get(name) or Tool(name=name)

    async def _arguments(self, expected: ExpectedToolCall, made: list[JsonObject]) -> list[str]:
        changes = []
        for name, value in expected.args.items():
            given = [args.get(name) for args in made]
            match parse_matcher(value) or value:
                case str(text) | Matcher("semantic", str(text)) if self._is_free_text(expected.name, name, text, given):
                    if not await self._fits(name, value, given) and (looser := await self._looser(name, text, given)):
                        expected.args[name], how = looser
                        changes.append(f"The free text {quoted(name)} of {quoted(expected.name)} {how}.")
        return changes

    def _is_free_text(self, tool: str, name: str, text: str, given: list[Json]) -> bool:
        if self._tool(tool).arguments.get(name, {}).keys() & {"enum", "const", "format", "pattern"}:
            return False
        return all(isinstance(one, str) and _length(one) >= _PHRASE for one in (text, *filter(None, given)))

    async def _fits(self, name: str, value: Json, given: list[Json]) -> bool:
        for one in given:
            compared = await compare({name: value}, {name: one}, self._judge, self._language)
            if compared.faults or compared.score < 1:
                return False
        return True

    async def _looser(self, name: str, text: str, given: list[Json]) -> tuple[JsonObject, str] | None:
        texts = [text, *(one for one in given if isinstance(one, str) and one)]
        values = [values_in(one, self._language)[0] for one in texts]
        for left, right in combinations(values, 2):
            if {value.kind for value in lacking(left, right)} & {value.kind for value in lacking(right, left)}:
                return None  # an id or an amount varies within it
        if await self._fits(name, by_meaning := build_matcher("semantic", text), given):
            return by_meaning, "is compared by meaning"
        if fmean(map(_length, texts)) < _PROSE:
            return None
        for other in texts[1:]:
            if not (await self._judge.semantic_match(text, other, language=self._language)).score:
                return None
        named = (value.text for value in values[0] if value.kind in NEVER_LOOSENED)
        if kept := [one for one in dict.fromkeys(named) if all(one in str(other) for other in given)]:
            pattern = "(?s)^" + "".join(rf"(?=.*(?<!\w){re.escape(one)}(?![.,]?\w))" for one in kept)
            return build_matcher("regexp", pattern, text), f"only has to name {listed(kept)}"
        return build_matcher("ignore", "", text), "is ignored"

    def _extra_calls(self, trials: list[list[Check]]) -> Iterator[ExpectedToolCall]:
        """Each as often as any one trial made it."""
        most: dict[str, list[ExpectedToolCall]] = {}
        for checks in trials:
            made: dict[str, list[ExpectedToolCall]] = {}
            for check in checks:
                is_extra = check.kind is Kind.UNEXPECTED_CALL and check.outcome is Outcome.FAIL
                if is_extra and isinstance(check.actual, dict) and only_reads(self._tool(check.subject)):
                    args = {name: one for name, one in check.actual.items() if not _is_prose(one)}
                    call = ExpectedToolCall(name=check.subject, args=literal(args), optional=True)
                    made.setdefault(show([call.name, dict(sorted(args.items()))]), []).append(call)
            most |= {key: calls for key, calls in made.items() if len(calls) > len(most.get(key, []))}
        return (call for calls in most.values() for call in calls)


def _length(text: str) -> int:
    """In words. An id such as `gift_card_25` is one, and in a script without spaces each character is."""
    return len(text.split()) if text.isascii() else len(words(text))


def _is_prose(value: Json) -> bool:
    return isinstance(value, str) and len([word for word in words(value) if word.isalpha()]) >= _PROSE
