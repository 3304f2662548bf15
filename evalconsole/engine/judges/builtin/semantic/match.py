"""Semantic match: values first, then entailment, then the local model, each deciding what it is sure of."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

from evalconsole.engine.judges.base import SemanticScore
from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.citations import uncited
from evalconsole.engine.judges.builtin.decisions import Ask, Decision
from evalconsole.engine.judges.builtin.reader import Reader, facts_of, joined, refusal_in, substance
from evalconsole.engine.judges.builtin.semantic import reasons
from evalconsole.engine.judges.builtin.semantic.pair import Pair
from evalconsole.engine.schema.verdicts import Stage
from evalconsole.engine.text.facts import Kind
from evalconsole.engine.text.locales import language_name, language_of
from evalconsole.engine.text.markup import visible
from evalconsole.engine.text.passages import relevant

_FOR_LOCAL_MODEL = 2500  # bytes of each reply, which go with its tokens in any script
_OF_THE_QUESTION = 400
_UNLIKELY = -1.0  # log odds; lower ones only tell what a sentence is about
_MANY = 4  # values
_OF_THE_CONVERSATION = 10_000


def semantic_match(reader: Reader, expected: str, actual: str, asked: str, earlier: str = "") -> SemanticScore:
    asked = visible(asked[-5 * _OF_THE_QUESTION :])
    wanted, given = uncited(reader.read(expected)), uncited(reader.read(actual))
    pair = Pair(reader, wanted, given, reader.read(asked), earlier[-_OF_THE_CONVERSATION:])
    if visible(expected).split() == visible(actual).split():
        return SemanticScore(score=4, reason="The replies read the same.", stage=Stage.VALUES)
    if not pair.given or not pair.wanted:
        reason = f"The {'expected ' if pair.given else ''}reply has no words."
        return SemanticScore(score=0, reason=reason, stage=Stage.VALUES)
    if verdict := _by_language(visible(expected), visible(actual)) or _by_values(pair):
        return verdict
    if pair.shape == "long" and (opposite := pair.opposite()):
        return reasons.contradiction(*opposite)

    def odds(*questions: str) -> list[float]:
        material = prompts.replies(asked[-_OF_THE_QUESTION:], *_excerpts(pair, visible(expected), visible(actual)))
        return reader.models.odds_of_each(prompts.INSTRUCTIONS, [material], questions)

    decision = _says(pair, odds) if pair.owed else _stands(pair, lambda: odds(prompts.CORRECT)[0])
    if not decision.holds:
        return reasons.mismatch(pair, decision.stage)
    if pair.is_fragment or pair.shape == "answer":
        answers = _answers(pair)
        if not answers.holds:
            return reasons.evasion(pair, answers.stage)
    return reasons.match(pair, decision.stage)


def _by_language(expected: str, actual: str) -> SemanticScore | None:
    """Related languages are too easily taken for each other, so only a change to or from English counts."""
    wanted, given = language_of(expected), language_of(actual)
    if wanted and given and wanted != given and "en" in (wanted, given):
        reason = f"The reply is in {language_name(given)}, and the expected one in {language_name(wanted)}."
        return SemanticScore(score=1, reason=reason, stage=Stage.VALUES)
    return None


def _by_values(pair: Pair) -> SemanticScore | None:
    if sure := [one for one in pair.conflicts if one.is_sure and not (pair.shape == "answer" and pair.is_fuller)]:
        return reasons.changed_values(pair, [(one.expected.fact, one.actual.fact) for one in sure], Stage.VALUES)
    if pair.shape == "short" and pair.differences.changed:
        return reasons.changed_values(pair, pair.differences.changed, Stage.VALUES)
    missing = {fact.kind for fact in pair.differences.missing}
    # In other languages a number may be there in words that the library does not know.
    if pair.reader.locale.is_english and {"short": missing, "long": missing & {Kind.AMOUNT, Kind.TIME}}.get(pair.shape):
        return reasons.missing_values(pair, Stage.VALUES)
    values = {fact.text for fact in facts_of(pair.wanted) if fact.kind != Kind.NAME}
    lost = values & {fact.text for fact in pair.differences.missing}
    if pair.shape == "long" and len(lost) >= _MANY and 2 * len(lost) > len(values):
        return reasons.missing_values(pair, Stage.VALUES)
    if not pair.owed and not pair.extra:
        return SemanticScore(score=4, reason="The replies differ only in courtesies or formatting.", stage=Stage.VALUES)
    return None


def _says(pair: Pair, odds: Callable[..., list[float]]) -> Decision:
    """Whether the reply says in other words what it does not repeat."""

    def ask() -> float:
        if pair.shape == "answer":
            return odds(prompts.SAME)[0]
        if pair.shape == "long":
            same, asks_the_same, leaves_out = odds(prompts.SAME, prompts.ASK_THE_SAME, prompts.LEAVES_OUT)
            return fmean([same, asks_the_same, -leaves_out])
        texts = [joined(substance(one) or one) for one in (pair.wanted, pair.given)]
        # The model's answer sways with the order. That matters outside English, where it decides most checks.
        orders = [texts] if pair.reader.locale.is_english else [texts, texts[::-1]]
        questions = (prompts.MEAN_THE_SAME, prompts.ASK_THE_SAME)
        asked = partial(pair.reader.models.odds_of_each, prompts.INSTRUCTIONS, questions=questions)
        return fmean(fmean(asked([prompts.sentences(*order)])) for order in orders)

    if pair.is_cut_short:
        return Decision(False, Stage.ENTAILMENT)
    question = "short english" if pair.shape == "short" and pair.reader.locale.is_english else pair.shape
    return pair.reader.weights.decide(question, pair.features, ask)


def _stands(pair: Pair, ask: Ask) -> Decision:
    """All that was expected is there word for word. Whether it still holds after what the reply adds."""
    if not pair.backward:
        return Decision(True, Stage.VALUES)
    worst = max(pair.backward, key=lambda one: one.inference.contradicts)
    features = {
        "contradicts": worst.inference.contradicts,
        "contradicted": pair.reader.infer(joined(worst.claim), joined(worst.nearest)).contradicts,
        "refusal added": max(0, refusal_in(pair.extra) - refusal_in(pair.wanted)),
    }
    return pair.reader.weights.decide("stands", features, ask)


def _answers(pair: Pair) -> Decision:
    """An expected text such as "Employee ID" is contained in "I could not find your employee ID" too."""
    said = pair.most_relevant
    features = {
        "refuses": max(said.odds_of("refusal"), _UNLIKELY),
        "any refuses": max([_UNLIKELY, *(one.odds_of("refusal") for one in substance(pair.given))]),
        "asks": max(said.odds_of("request"), _UNLIKELY),
        "refusal expected": pair.refusal_expected,
    }
    prompt = prompts.answers(joined(pair.asked or pair.wanted)[-_OF_THE_QUESTION:], said.text[:_FOR_LOCAL_MODEL])
    return pair.reader.weights.decide("answers", features, pair.reader.asking(prompt))


def _excerpts(pair: Pair, expected: str, actual: str) -> tuple[str, str]:
    """Of very long replies the local model reads where they differ."""
    limit = min(_FOR_LOCAL_MODEL * len(text) // len(text.encode()) for text in (expected, actual))
    if max(len(expected), len(actual)) <= limit:
        return expected, actual
    doubtful = sorted(pair.forward, key=lambda one: one.inference.entails)
    wanted = joined(sentence for one in doubtful for sentence in one.claim)[:limit]
    if not wanted:  # all of it is there, so it is the additions that are in doubt
        return expected[-limit:], joined(pair.extra)[:limit]
    return wanted, "\n".join(relevant(wanted, [actual], characters=limit))
