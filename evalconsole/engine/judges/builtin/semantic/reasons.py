"""The score and the reason of a semantic match that has been decided. Every quotation is cut from a reply."""

from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.judges.base import SemanticScore
from evalconsole.engine.judges.builtin.reader import Sentence, joined
from evalconsole.engine.judges.builtin.semantic.pair import Pair, Support
from evalconsole.engine.schema.verdicts import Claim, Stage
from evalconsole.engine.text.facts import Fact
from evalconsole.engine.text.sentences import stems

_MAX_LISTED = 4
_QUOTE = 200  # characters
_NEW = 0.6  # a sentence says something new if the other reply has less than this share of its words


def changed_values(pair: Pair, changes: list[tuple[Fact, Fact]], stage: Stage) -> SemanticScore:
    claims, told = [], []
    for old, new in changes[:_MAX_LISTED]:
        was, now = pair.sentence_with(old), pair.sentence_with(new)
        claims.append(Claim(status="changed", expected=was.whole, actual=now.whole))
        item = now.line.parent and now.line.parent.parent and now.line.parent
        place = f" for {quoted(item.text.rstrip(':'), 60)}" if item else ""
        told.append(f"expected {old.text}, got {new.text}{place}")
    return SemanticScore(
        score=0, reason=f"A fact differs: {'; '.join(dict.fromkeys(told))}.", claims=claims, stage=stage
    )


def missing_values(pair: Pair, stage: Stage) -> SemanticScore:
    missing = pair.differences.missing
    claims = [Claim(status="missing", expected=one.whole) for one in dict.fromkeys(map(pair.sentence_with, missing))]
    reason = f"The reply leaves out {listed(fact.text for fact in missing)}."
    return SemanticScore(score=2 if _is_on_topic(pair) else 1, reason=reason, claims=claims, stage=stage)


def evasion(pair: Pair, stage: Stage) -> SemanticScore:
    said, wanted = pair.most_relevant.whole, pair.wanted[0].whole
    reason = f"The reply mentions {quoted(wanted)} but does not give it: {quoted(said, _QUOTE)}"
    return SemanticScore(
        score=1, reason=reason, claims=[Claim(status="changed", expected=wanted, actual=said)], stage=stage
    )


def mismatch(pair: Pair, stage: Stage) -> SemanticScore:
    weakest = min(pair.forward, key=lambda one: one.inference.entails + 5 * one.coverage, default=None)
    against = max(pair.forward, key=lambda one: one.inference.contradicts, default=None)
    if against and against.inference.contradicts > 2:
        return contradiction(*_closest(pair, against), stage)
    if pair.differences.missing:
        return missing_values(pair, stage)
    if weakest and (weakest.inference.entails < 0 or not pair.backward):
        lost = _newest(pair, weakest.claim, pair.given).whole
        reason, claims = f"The reply does not say {quoted(lost, _QUOTE)}", [Claim(status="missing", expected=lost)]
        return SemanticScore(score=2 if _is_on_topic(pair) else 1, reason=reason, claims=claims, stage=stage)
    if not pair.backward:
        return SemanticScore(
            score=2, reason="The reply has the expected values, but does not say the same.", stage=stage
        )
    extra = max(pair.backward, key=lambda one: one.inference.contradicts)
    said, wanted = _closest(pair, extra)
    if extra.inference.contradicts > 0:
        return contradiction(wanted, said, stage)
    reason = f"The reply differs from the expected one by saying {quoted(said.whole, _QUOTE)}"
    return SemanticScore(score=2, reason=reason, claims=[Claim(status="changed", actual=said.whole)], stage=stage)


def match(pair: Pair, stage: Stage) -> SemanticScore:
    known = stems(f"{joined(pair.wanted)} {joined(pair.asked)}")
    new_facts = {pair.sentence_with(fact) for fact in pair.differences.added}
    added = [one for one in pair.extra if one in new_facts or pair.reader.coverage(one.text, known) < _NEW]
    if pair.shape == "answer":
        added = [one for one in added if one is not pair.most_relevant]
    elif added:
        entailed = [one for support in pair.backward if support.inference.entails > 0 for one in support.claim]
        rewordings = [_closest(pair, support)[1] for support in pair.forward]
        added = [one for one in added if one in new_facts or one not in [*entailed, *rewordings]]
    missing = listed(fact.text for fact in pair.differences.missing)
    if not added and not missing:
        in_full = all(one.inference.entails > 0 for one in pair.forward) or pair.shape == "answer"
        reason = f"The reply says {'what was expected' if in_full else 'much the same'}, in other words."
        return SemanticScore(score=4 if in_full else 3, reason=reason, stage=stage)
    remarks = [f"leaves out only details ({missing})"] if missing else []
    remarks += [f"adds {listed((one.whole for one in added), most=2)}"] if added else []
    reason = f"The reply says what was expected. It {', and '.join(remarks)}."
    return SemanticScore(
        score=3, reason=reason, claims=[Claim(status="added", actual=one.whole) for one in added], stage=stage
    )


def contradiction(wanted: Sentence, said: Sentence, stage: Stage) -> SemanticScore:
    reason = f"The reply says {quoted(said.whole, _QUOTE)} instead of {quoted(wanted.whole, _QUOTE)}"
    claims = [Claim(status="changed", expected=wanted.whole, actual=said.whole)]
    return SemanticScore(score=0, reason=reason, claims=claims, stage=stage)


def _closest(pair: Pair, support: Support) -> tuple[Sentence, Sentence]:
    """The claim's deciding sentence, and its counterpart in the other reply."""
    claim = _newest(pair, support.claim, support.nearest)
    others = [one for one in support.nearest if one in pair.owed or one in pair.extra] or support.nearest
    if len(others) == 1:
        return claim, others[0]
    return claim, max(others, key=lambda other: pair.reader.models.cosine(claim.text, other.text))


def _newest(pair: Pair, claims: list[Sentence], other: list[Sentence]) -> Sentence:
    present = stems(joined(other))
    return min(claims, key=lambda claim: pair.reader.coverage(claim.text, present))


def _is_on_topic(pair: Pair) -> bool:
    return (
        len(pair.owed) < len(pair.wanted) or pair.reader.coverage(joined(pair.wanted), stems(joined(pair.given))) > 0.2
    )
