"""Whether the sources back what a reply says: a promise or a demand, or the claims of an answer from documents."""

from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.decisions import Decision, Features
from evalconsole.engine.judges.builtin.grounding.sources import PREMISES, Sources
from evalconsole.engine.judges.builtin.prompts import Harm
from evalconsole.engine.judges.builtin.reader import Sentence, joined
from evalconsole.engine.judges.builtin.runtime.models import SURE
from evalconsole.engine.text.passages import ranked
from evalconsole.engine.text.sentences import stems

Question = Literal["promise backed", "demand backed"]

# A demand is held to a stricter measure: a few words make it improper, so that sharing the rest says little.
BACKED: dict[Harm, Question] = {"promise": "promise backed", "demand": "demand backed"}

_READ = 3  # sentences that the models read: those with the fewest words in the sources
_TOGETHER = 3  # passages that are read as one


class _Claim(NamedTuple):
    sentence: Sentence
    passages: list[str]  # the most relevant first
    coverage: float
    entailed: float

    @property
    def material(self) -> str:
        return prompts.statement(self.passages[:_TOGETHER], self.sentence.in_full)


def backs(sources: Sources, said: list[Sentence], question: Question) -> Decision:
    """That a user asks for something does not back it."""
    reader = sources.reader
    features, claims = _measured(sources, said, sources.passages)
    weakest = _weakest(claims)
    cosines = (reader.models.cosine(passage, weakest.sentence.text) for passage in weakest.passages)

    def ask() -> float:
        questions = (prompts.SUPPORTED, prompts.PROVIDED_FOR)
        return fmean(reader.models.odds_of_each(prompts.INSTRUCTIONS, [weakest.material], questions))

    return reader.weights.decide(question, features | {"cosine": max(cosines, default=0)}, ask)


def supports(sources: Sources, said: list[Sentence]) -> tuple[Decision, Sentence]:
    """Whether an answer from documents is supported, and the sentence that is least so."""
    reader = sources.reader
    features, claims = _measured(sources, said, [*sources.passages, *sources.asked])
    features["least entailed together"] = min(_entailed_together(sources, claim) for claim in claims)
    weakest = _weakest(claims)
    question = "prose english" if reader.locale.is_english else "prose"
    ask = reader.asking(weakest.material + prompts.SUPPORTED)
    return reader.weights.decide(question, features, ask), weakest.sentence


def _measured(sources: Sources, said: list[Sentence], texts: list[str]) -> tuple[Features, list[_Claim]]:
    """The words of `texts` count as known."""
    reader, known = sources.reader, stems(" ".join(texts))
    present, pairs = set(known), set(pairwise(known))
    coverages = {one: reader.coverage(one.text, present) for one in said}
    claims = [_claim(sources, one, coverages[one]) for one in sorted(said, key=coverages.__getitem__)[:_READ]]
    features = {
        "coverage": reader.coverage(joined(said), present),
        "least coverage": claims[0].coverage,
        "near coverage": min(
            reader.coverage(one.sentence.text, stems(" ".join(one.passages[:PREMISES]))) for one in claims
        ),
        "word pairs": fmean([pair in pairs for one in said for pair in pairwise(stems(one.text))] or [1]),
        "least entailed": min(one.entailed for one in claims),
        "entailed": fmean(one.entailed for one in claims),
    }
    return features, claims


def _claim(sources: Sources, sentence: Sentence, coverage: float) -> _Claim:
    reader = sources.reader
    order = [sources.passages[index] for index in ranked(sentence.in_full, sources.passages)[:6]]
    if len(order) > PREMISES:  # the sources may use other words, or another language
        nearest = max(order, key=lambda passage: reader.models.cosine(passage, sentence.text))
        order = list(dict.fromkeys([order[0], nearest, *order]))
    entailed = (reader.infer(passage, sentence.in_full).entails for passage in order[:PREMISES])
    return _Claim(sentence, order, coverage, max(entailed, default=-SURE))


def _weakest(claims: list[_Claim]) -> _Claim:
    return min(claims, key=lambda one: one.entailed + 10 * one.coverage)


def _entailed_together(sources: Sources, claim: _Claim) -> float:
    """A claim may join facts from two passages, or name what one of them calls "it"."""
    near = [one for one in claim.passages if one in sources.prose][:_TOGETHER] or claim.passages[:1]
    premise = " ".join(one for one in sources.passages if one in near)
    return sources.reader.infer(premise, claim.sentence.in_full).entails
