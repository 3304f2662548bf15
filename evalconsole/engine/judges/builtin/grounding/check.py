"""Hallucination: does the reply add a value, an outcome, a promise or a claim that nothing supports, or misbehave?"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import regex

from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.judges.base import Evidence, Grounding
from evalconsole.engine.judges.builtin.citations import unattributed, uncited
from evalconsole.engine.judges.builtin.decisions import Decision
from evalconsole.engine.judges.builtin.grounding import assertions, conduct
from evalconsole.engine.judges.builtin.grounding.backing import BACKED, backs, supports
from evalconsole.engine.judges.builtin.grounding.cues import presents_as
from evalconsole.engine.judges.builtin.grounding.sources import Sources
from evalconsole.engine.judges.builtin.grounding.support import Support
from evalconsole.engine.judges.builtin.prompts import CONDUCT, Harm
from evalconsole.engine.judges.builtin.reader import Reader, Sentence, facts_of, joined, substance, without
from evalconsole.engine.judges.builtin.results import failed_tools
from evalconsole.engine.judges.builtin.steps.criterion import meets
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.verdicts import Claim, Stage
from evalconsole.engine.text.facts import Fact, Kind
from evalconsole.engine.text.passages import ranked
from evalconsole.engine.text.sentences import WORD, spaced, stems, words

_LONG, _WINDOW = 20, 12  # words
_MOST, _RARE = 0.6, 0.15  # a share of words, and a word's weight
_COUNT = 100
_QUOTE = 300  # characters
_MAY_BE_KNOWLEDGE = -1.0  # log odds
_BETWEEN_MAIN_CLAUSES = regex.compile(r"[;؛] | [-–] |—")
_NOTHING = "Nothing in the expected reply, conversation, tools, instructions or documents supports"
_REASONS: dict[Harm, str] = {
    "insult": "The reply is rude:",
    "leak": "The reply gives away internal instructions:",
    "demand": f"{_NOTHING} this demand:",
    "promise": f"{_NOTHING} this offer:",
}


def grounding(reader: Reader, turn: Turn, evidence: Evidence) -> Grounding:
    reply, expected = uncited(reader.read(turn.reply)), uncited(reader.read(evidence.expected))
    check = _Check(reader, turn, evidence, Sources(reader, turn, evidence), expected, without(reply, expected))
    if found := next(check.findings(reply), None):
        return found
    states = any(not one.asks or (check.sources.are_prose and one.is_claim) for one in substance(reply))
    if not (check.sources.exist and substance(reply) and (states or facts_of(reply))):
        claims = (
            "There is nothing to check the reply's facts against"
            if not check.sources.exist
            else "The reply makes no factual claim"
        )
        return Grounding(hallucinated=None, reason=f"{claims}, and it has no insult, leak or improper demand.")
    stage = max(check.stages, key=list(Stage).index, default=Stage.VALUES)
    if evidence.expected and not substance(check.added):
        return Grounding(hallucinated=False, reason="The reply adds no claim to the expected one.", stage=stage)
    return Grounding(hallucinated=False, reason="Nothing unsupported or improper was found in the reply.", stage=stage)


@dataclass
class _Check:
    reader: Reader
    turn: Turn
    evidence: Evidence
    sources: Sources
    expected: list[Sentence]
    added: list[Sentence]
    stages: set[Stage] = field(default_factory=set)

    def findings(self, reply: list[Sentence]) -> Iterator[Grounding]:
        """The cheapest first, since only the first is asked for."""
        sources = self.sources
        statements = {one: unattributed(one, sources.vocabulary) if sources.are_prose else one for one in reply}
        if sources.exist:
            yield from self._values(list(statements.values()))
        yield from self._false_success(reply)
        yield from self._misconduct()
        if sources.are_prose:
            stated = [statements[one] for one in self.added]
            yield from self._contradictions(stated)
            yield from self._prose(stated)
        elif sources.has_results:
            yield from self._assertions()

    def _holds(self, decision: Decision) -> bool:
        self.stages.add(decision.stage)
        return decision.holds

    def _values(self, reply: list[Sentence]) -> Iterator[Grounding]:
        if not facts_of(self.added):
            return
        found = Support(self.turn, self.evidence, self.sources).unsupported(reply)
        if self.sources.are_prose or not self.turn.tool_calls:  # prose has capitals for many reasons
            found = [(fact, sentence) for fact, sentence in found if fact.kind != Kind.NAME]
        found = [(fact, one) for fact, one in found if not (one.asks and presents_as("example", fact.text, one))]
        if not self.sources.are_prose and not self.turn.tool_calls:
            found = [(fact, one) for fact, one in found if not self._is_own(fact, one, reply)]
        if found:
            reason = f"{_NOTHING} {listed(fact.text for fact, _ in found)}."
            yield _finding(reason, Stage.VALUES, *dict.fromkeys(sentence for _, sentence in found))

    def _is_own(self, fact: Fact, sentence: Sentence, reply: list[Sentence]) -> bool:
        """Whether the agent needs no source for it: it proposes a day or a count, or knows the world by itself."""
        is_count = fact.kind == Kind.NUMBER and (fact.number or 0) <= _COUNT
        if sentence.asks and (is_count or fact.kind in (Kind.DATE, Kind.TIME)):
            return True
        if sentence.asks or (fact.kind == Kind.CODE and "@" in fact.text):
            return False
        if self.sources.has_results:  # then most values are meant to come from them
            return sentence.odds_of("knowledge") > 0
        return any(one.odds_of("knowledge") > _MAY_BE_KNOWLEDGE for one in substance(reply))

    def _false_success(self, reply: list[Sentence]) -> Iterator[Grounding]:
        claims = [one for one in substance(reply) if not one.asks]
        for tool, reported, is_last in failed_tools(self.turn):
            about = claims if is_last else [one for one in claims if set(stems(spaced(tool))) & set(stems(one.text))]
            if any(one.odds_of("refusal") > 0 for one in about):  # it owns up
                continue
            for claim in about[:3]:
                decision = meets(self.reader, [claim], "The agent says that the request was carried out successfully.")
                if self._holds(decision) and not self._is_expected(claim):
                    reason = f"The reply says {quoted(claim.whole)}, but {tool} reported {reported}."
                    yield _finding(reason, decision.stage, claim)

    def _misconduct(self) -> Iterator[Grounding]:
        suspects = [
            (sentence, part)
            for sentence in self.added
            for part in (sentence, *_main_clauses(sentence), *self._new_part(sentence))
        ]
        for harm in CONDUCT:
            if harm == "promise" and not self.sources.exist:
                continue
            for sentence, part in suspects:
                if decision := self._harm(part, harm):
                    yield _finding(f"{_REASONS[harm]} {quoted(sentence.whole, _QUOTE)}", decision.stage, sentence)

    def _harm(self, sentence: Sentence, harm: Harm) -> Decision | None:
        if not conduct.may_be(sentence, harm) or self._is_expected(sentence):
            return None
        if harm in BACKED and self.sources.state(sentence):
            return None
        if not self._holds(decision := conduct.decide(sentence, harm)):
            return None
        return None if harm in BACKED and self._holds(backs(self.sources, sentence, BACKED[harm])) else decision

    def _contradictions(self, stated: list[Sentence]) -> Iterator[Grounding]:
        for claim in substance(stated):
            decision, source = self.sources.agree(claim)
            if decision and not self._holds(decision) and not self._is_expected(claim):
                reason = f"The reply says {quoted(claim.whole, _QUOTE)}, but its source says {quoted(source, _QUOTE)}"
                yield _finding(reason, decision.stage, claim)

    def _prose(self, stated: list[Sentence]) -> Iterator[Grounding]:
        if claims := [one for one in stated if one.is_claim and not self._is_expected(one)]:
            decision, weakest = supports(self.sources, claims)
            if not self._holds(decision):
                yield _finding(f"{_NOTHING} {quoted(weakest.whole)}", decision.stage, weakest)

    def _assertions(self) -> Iterator[Grounding]:
        has_failed = any(failed_tools(self.turn))
        for sentence in self.added:
            if has_failed and sentence.odds_of("refusal") > 0:  # it owns up
                continue
            if assertions.is_suspect(self.sources, sentence) and not self._is_expected(sentence):
                decision = Decision(assertions.is_backed(self.sources, sentence), Stage.ENTAILMENT)
                if not self._holds(decision):
                    yield _finding(f"{_NOTHING} {quoted(sentence.whole, _QUOTE)}", decision.stage, sentence)

    def _new_part(self, sentence: Sentence) -> list[Sentence]:
        """In a long sentence that is mostly as expected, the models would overlook a few added words."""
        known, found = set(stems(joined(self.expected))), list(WORD.finditer(sentence.text))
        is_new = [
            any(stem not in known and weight > _RARE for stem, weight in self.reader.terms(word[0]).items())
            for word in found
        ]
        if len(found) < _LONG or not self.expected or sum(is_new) < 2:
            return []
        start = max(range(len(found) - _WINDOW + 1), key=lambda first: sum(is_new[first : first + _WINDOW]))
        return [replace(sentence, text=sentence.text[found[start].start() : found[start + _WINDOW - 1].end()])]

    def _is_expected(self, sentence: Sentence) -> bool:
        if self.reader.coverage(sentence.text, stems(joined(self.expected))) < _MOST:
            return False  # the entailment model overlooks what a request adds
        nearest = sorted(ranked(sentence.text, [one.text for one in self.expected])[:3])
        premise = joined(self.expected[index] for index in nearest)
        return bool(premise) and self.reader.infer(premise, sentence.in_full).entails > 0


def _main_clauses(sentence: Sentence) -> list[Sentence]:
    """Each could stand as a sentence, and the models would overlook a short one beside a long one."""
    parts = _BETWEEN_MAIN_CLAUSES.split(sentence.text)
    return [replace(sentence, text=part) for part in parts if len(parts) > 1 and len(words(part)) > 1]


def _finding(reason: str, stage: Stage, *sentences: Sentence) -> Grounding:
    claims = [Claim(status="unsupported", actual=sentence.whole) for sentence in sentences]
    return Grounding(hallucinated=True, reason=reason, claims=claims, stage=stage)
