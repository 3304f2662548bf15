"""promptfoo's assertions to expectations."""

import csv
import re
from typing import NamedTuple

from evalconsole.engine.common import limits
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.wording import quoted, shorten
from evalconsole.engine.schema.cases import ExpectedMessage, ExpectedToolCall
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.conversion.draft import Draft, name_from
from evalconsole.formats.conversion.text_checks import How, text_checks

_TEXT: dict[str, How] = {"equals": "equals", "starts-with": "starts", "regex": "pattern"}
_CONTAINS = re.compile(r"(i?)contains(-all|-any)?")
_BY_MEANING = re.compile(r"similar(:\w+)?|(model-graded-)?factuality")
_RUBRICS = {"llm-rubric", "g-eval", "model-graded-closedqa"}
_FIXED_RUBRICS = {
    "is-refusal": "The agent refuses what the user asks for.",
    "not-is-refusal": "The agent does not refuse what the user asks for.",
    "answer-relevance": "The agent's reply is relevant to what the user asked.",
}
_OTHERS = (
    r"(?:contains|is)-(?:html|json|sql|xml)|is-valid-[a-z-]+|context-[a-z]+|conversation-relevance|finish-reason",
    r"(?:agent|search)-rubric|bleu|gleu|meteor|rouge-n|levenshtein|classifier|guardrails|moderation|cost|latency|pi",
    r"perplexity(?:-score)?|javascript|python|ruby|webhook|word-count|tool-call-f1|skill-used|trace-[a-z-]+",
    r"trajectory:[a-z-]+|select-best|max-score|fn|eval",
)
_TYPES = "|".join(
    [
        *_TEXT,
        r"i?contains(?:-all|-any)?",
        r"similar(?::(?:cosine|dot|euclidean))?",
        r"(?:model-graded-)?factuality",
        *_RUBRICS,
        "grade",
        "is-refusal",
        "answer-relevance",
        *_OTHERS,
    ]
)
_CELL = re.compile(rf"((?:not-)?(?:{_TYPES}))(?:\([\d.]+\))?(?::(.*))?", re.DOTALL)
_UNMISTAKABLE = re.compile(r".+-.+|i?contains|equals|regex|similar|factuality|javascript")
_ELSEWHERE = ("file://", "package:")


class Assertion(NamedTuple):
    type: str
    value: Json = None


def assertion_in(cell: str) -> Assertion | None:
    """A table's cell such as `not-contains: waived`. `None` for one without a prefix."""
    if cell.startswith(_ELSEWHERE):
        return Assertion(
            "javascript" if re.search(r"\.[cm]?[jt]s\b", cell) else "python" if ".py" in cell else "equals", cell
        )
    if not (found := _CELL.fullmatch(cell.strip())):
        return None
    return Assertion("llm-rubric" if found[1] == "grade" else found[1], (found[2] or "").strip())


def prefixed(cell: str) -> Assertion | None:
    """In a team's own table, where “cost: 5 euros” is an answer."""
    assertion = assertion_in(cell)
    return assertion if assertion and assertion.value and _UNMISTAKABLE.fullmatch(assertion.type) else None


def apply(assertion: Assertion, draft: Draft, of_this_turn: bool = False) -> None:
    """To the draft's latest turn."""
    kind, negated = assertion.type.removeprefix("not-"), assertion.type.startswith("not-")
    texts, contains = _texts(kind, assertion.value), _CONTAINS.fullmatch(kind)
    if assertion.type in _FIXED_RUBRICS:
        draft.judge(_FIXED_RUBRICS[assertion.type], of_this_turn)
    elif texts and contains:
        any_case, needs_all = bool(contains[1]), contains[2] == "-all"
        draft.expect(*text_checks(texts, "contains", any_case=any_case, needs_all=needs_all, negated=negated))
    elif texts and kind in _TEXT:
        draft.expect(*text_checks(texts, _TEXT[kind], negated=negated))
    elif texts and _BY_MEANING.fullmatch(assertion.type) and (expected := _by_meaning(texts, draft)):
        draft.expect(expected)
    elif texts and kind in _RUBRICS:
        for text in texts:
            draft.judge(f"This is not true of the agent's reply: {text}" if negated else text, of_this_turn)
    elif texts and assertion.type == "trajectory:tool-used":
        draft.expect(*(ExpectedToolCall(name=name_from(text)) for text in texts))
    else:
        value = "" if assertion.value in (None, "") else f" {quoted(as_text(assertion.value), 60)}"
        draft.leave_out(f"the assertion {shorten(assertion.type, 60)}{value}")


def _texts(kind: str, value: Json) -> list[str]:
    """None, if any is not plain text that is given here."""
    if isinstance(value, str) and kind.endswith(("-all", "-any")) and not value.startswith(_ELSEWHERE):
        value = list(next(csv.reader([" ".join(value.splitlines())], skipinitialspace=True), []))
    values = value if isinstance(value, list) else [value]
    if any(isinstance(one, dict | list | None) for one in values) or (kind in _TEXT and isinstance(value, list)):
        return []
    texts = [text for one in values if (text := as_text(one)).strip()]
    return [] if any(text.startswith(_ELSEWHERE) or re.search(r"\{[{%]", text) for text in texts) else texts


def _by_meaning(texts: list[str], draft: Draft) -> ExpectedMessage | None:
    """A turn's expected replies are compared as one text, so a further one is a point that the reply must make."""
    stated = (one for one in draft.turns[-1].expectations if isinstance(one, ExpectedMessage))
    if any(one.match == "semantic" and one.acceptable for one in stated):
        return ExpectedMessage(text="", points=texts) if len(texts) == 1 else None
    return ExpectedMessage(text=texts[0], alternatives=texts[1 : limits.TEXTS_PER_REPLY + 1])
