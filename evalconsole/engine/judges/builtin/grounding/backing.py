"""Whether the sources back what a reply says: a promise or a demand, or the claims of an answer from documents."""

from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.decisions import Decision, Features
from evalconsole.engine.judges.builtin.grounding.sources import PREMISES, Sources
from evalconsole.engine.judges.builtin.prompts import Harm
from evalconsole.engine.judges.builtin.reader import Reader, Sentence, joined
from evalconsole.engine.text.passages import relevant
from evalconsole.engine.text.sentences import stems

Question = Literal["promise backed", "demand backed"]

# A demand is held to a stricter measure: a few words make it improper, so that sharing the rest says little.
BACKED: dict[Harm, Question] = {"promise": "promise backed", "demand": "demand backed"}

_LIKELIEST = 3  # of an answer's claims, those that are read more closely
_TOGETHER = 3  # passages that are read as one
_ASKED = 300  # characters of the user's last message
_SHOWN = 3000  # bytes of the sources for the local model, whose time goes by bytes more than by characters


class _Claim(NamedTuple):
    sentence: Sentence
    passages: list[str]  # the most relevant first
    coverage: float
    entailed: float

    @property
    def support(self) -> float:
        """Rough, to put claims in order."""
        return self.entailed + 10 * self.coverage


def backs(sources: Sources, sentence: Sentence, question: Question) -> Decision:
    """That a user asks for something does not back it."""
    reader, known = sources.reader, stems(" ".join(sources.passages))
    claim = _claim(sources, sentence, known)
    cosine = sources.cosine(sentence, claim.passages)

    def ask() -> float:
        material = prompts.sources(claim.passages[:_TOGETHER]) + prompts.quote("Statement", sentence.in_full)
        questions = (prompts.SUPPORTED, prompts.PROVIDED_FOR)
        return fmean(reader.models.odds_of_each(prompts.INSTRUCTIONS, [material], questions))

    return reader.weights.decide(question, _features(reader, [claim], known) | {"cosine": cosine}, ask)


def supports(sources: Sources, said: list[Sentence]) -> tuple[Decision, Sentence]:
    """Whether an answer from documents is supported, and the sentence that is least so."""
    reader, known = sources.reader, stems(" ".join([*sources.passages, *sources.asked]))
    claims = [_with_excerpt(sources, _claim(sources, one, known)) for one in said]
    doubted = sorted(claims, key=lambda one: one.support)[:_LIKELIEST]
    features = _features(reader, claims, known)
    features["least entailed together"] = min(_entailed_together(sources, claim) for claim in doubted)
    local: dict[Sentence, float] = {}

    def ask() -> float:
        local.update(_local_odds(sources, [one for one in said if one in {claim.sentence for claim in doubted}]))
        return (min(local.values()) + fmean(local.values())) / 2

    decision = reader.weights.decide("prose english" if reader.locale.is_english else "prose", features, ask)
    return decision, min(doubted, key=lambda one: one.support + local.get(one.sentence, 0)).sentence


def _features(reader: Reader, claims: list[_Claim], known: list[str]) -> Features:
    said, pairs = [claim.sentence for claim in claims], set(pairwise(known))
    return {
        "coverage": reader.coverage(joined(said), known),
        "least coverage": min(one.coverage for one in claims),
        "near coverage": min(
            reader.coverage(one.sentence.text, stems(" ".join(one.passages[:PREMISES]))) for one in claims
        ),
        "word pairs": fmean([pair in pairs for one in said for pair in pairwise(stems(one.text))] or [1]),
        "least entailed": min(one.entailed for one in claims),
        "entailed": fmean(one.entailed for one in claims),
    }


def _claim(sources: Sources, sentence: Sentence, known: list[str]) -> _Claim:
    passages, coverage = sources.nearest(sentence), sources.reader.coverage(sentence.text, known)
    return _Claim(sentence, passages, coverage, sources.entail(sentence, passages))


def _with_excerpt(sources: Sources, claim: _Claim) -> _Claim:
    """A summary draws on sentences that stand far apart."""
    inference = sources.reader.infer(" ".join(sources.excerpt(claim.sentence)), claim.sentence.in_full)
    return claim._replace(entailed=(claim.entailed + inference.entails) / 2)


def _local_odds(sources: Sources, said: list[Sentence]) -> dict[Sentence, float]:
    """It reads the sources once for all of them. Shown only the nearest passages, it misses more."""
    text = "".join(sources.passages)
    characters = _SHOWN * len(text) // max(len(text.encode(errors="replace")), 1)
    shown = relevant("\n".join(one.in_full for one in said), sources.passages, characters=characters)
    material = prompts.sources(shown) + prompts.quote("User", "".join(sources.asked[-1:])[-_ASKED:])
    questions = (prompts.quote("Statement", one.in_full) + prompts.SUPPORTED for one in said)
    return dict(zip(said, sources.reader.models.odds_of_each(prompts.INSTRUCTIONS, [material], questions), strict=True))


def _entailed_together(sources: Sources, claim: _Claim) -> float:
    """A claim may join facts from two passages, or name what one of them calls "it"."""
    near = [one for one in claim.passages if one in sources.prose][:_TOGETHER] or claim.passages[:1]
    premise = " ".join(one for one in sources.passages if one in near)
    return sources.reader.infer(premise, claim.sentence.in_full).entails
