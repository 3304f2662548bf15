"""Whether two short values of a tool's argument mean the same."""

import regex

from evalconsole.engine.common.wording import quoted
from evalconsole.engine.judges.base import Ruling
from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.names import abbreviates, is_distinctive
from evalconsole.engine.judges.builtin.reader import Reader
from evalconsole.engine.judges.builtin.semantic.differences import compare
from evalconsole.engine.judges.builtin.semantic.match import semantic_match
from evalconsole.engine.schema.verdicts import Stage
from evalconsole.engine.text.facts import Fact, Kind
from evalconsole.engine.text.markup import normalised
from evalconsole.engine.text.sentences import spaced, words
from evalconsole.engine.text.values import BLANK, split_values

_PHRASE_WORDS = 12  # anything longer is compared like a reply


def same_value(reader: Reader, expected: str, actual: str, name: str) -> Ruling:
    def ruling(met: bool, stage: Stage) -> Ruling:
        same, different = "{1} means the same as {0}.", "Expected {0}, got {1}."
        return Ruling(
            met=met, reason=(same if met else different).format(quoted(expected), quoted(actual)), stage=stage
        )

    one, other = normalised(expected), normalised(actual)
    if max(len(words(one)), len(words(other))) > _PHRASE_WORDS:
        if _swaps_a_value(reader, one, other):
            return ruling(False, Stage.VALUES)
        match = semantic_match(reader, expected, actual, "")
        return Ruling(met=match.score >= 3, reason=match.reason, stage=match.stage)
    if (met := _by_values(reader, one, other)) is not None:
        return ruling(met, Stage.VALUES)

    # Either frame alone misleads the model now and then.
    frames = (f"The {spaced(name) or 'value'} is", "I want")
    inferences = [
        reader.infer(f"{frame} {a}.".replace("_", " "), f"{frame} {b}.".replace("_", " "))
        for frame in frames
        for a, b in ((one, other), (other, one))
    ]
    features = {
        "least entailed": min(inference.entails for inference in inferences),
        "contradicted": max(inference.contradicts for inference in inferences),
    }
    return ruling(*reader.weights.decide("argument", features, reader.asking(prompts.same_value(name, one, other))))


def _swaps_a_value(reader: Reader, one: str, other: str) -> bool:
    """A long reply may lose a detail, but a tool must not get another amount, or another id of the same length."""
    values, other_values = (split_values(text, reader.locale)[0] for text in (one, other))
    differences = compare(values, one, other_values, other)
    return any(
        old.kind == new.kind and (old.kind == Kind.AMOUNT or (old.kind == Kind.CODE and len(old.text) == len(new.text)))
        for old in differences.missing
        for new in (*differences.added, *(new for _, new in differences.changed))
    )


def _by_values(reader: Reader, one: str, other: str) -> bool | None:
    if not words(one) or not words(other):
        return one == other
    (values, rest), (other_values, other_rest) = split_values(one, reader.locale), split_values(other, reader.locale)
    differences = compare(values, one, other_values, other)
    if differences.changed or differences.missing or differences.added:
        return False
    if len(values) <= 1 and _bare(rest) == _bare(other_rest):
        return True
    both_ways = ((one, other), (other, one))
    if any(short.isupper() and abbreviates(short.replace(".", ""), long) for short, long in both_ways):
        return True
    if set(words(one)) < set(words(other)) or set(words(other)) < set(words(one)):
        return False if one.istitle() and other.istitle() else None  # York is not New York
    if one.isascii() and other.isascii() and reader.locale.is_english:
        return False if all(_has_own_name(reader, *texts) for texts in both_ways) else None
    return None


def _has_own_name(reader: Reader, text: str, other: str) -> bool:
    return any(is_distinctive(Fact(Kind.NAME, word), reader.lexicon) for word in set(words(text)) - set(words(other)))


def _bare(text: str) -> str:
    """Without case, spacing and a leading article."""
    return regex.sub(rf"^(?:the|an?) |[\s_.,'\"{BLANK}-]+", "", text.casefold())
