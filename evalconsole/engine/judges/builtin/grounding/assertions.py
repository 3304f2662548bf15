"""Whether a tool's records bear out what a reply asserts with no value in it, such as a feature, a cause or a rule."""

from evalconsole.engine.judges.builtin.decisions import Features
from evalconsole.engine.judges.builtin.grounding.sources import PREMISES, Sources
from evalconsole.engine.judges.builtin.reader import Sentence
from evalconsole.engine.text.sentences import stems

_MOST, _NEW_WORDS = 0.6, 1  # a share of words, and their weight
_ASSERTS = 1  # log odds


def is_suspect(sources: Sources, sentence: Sentence) -> bool:
    """Advice and sympathy need no source. Nor is a sentence read that keeps to its sources' words, as nearly all do.

    Tools answer in English, so that in another language every sentence would be suspect.
    """
    if not (sentence.reader.locale.is_english and sentence.is_claim and sentence.odds_of("assertion") > _ASSERTS):
        return False
    new = _new_words(sources, sentence)
    return new > _NEW_WORDS and new > (1 - _MOST) * sum(sentence.reader.terms(sentence.text).values())


def is_backed(sources: Sources, sentence: Sentence) -> bool:
    """The local model added nothing on held-out folds."""
    return bool(sentence.reader.weights.margins["assertion backed"].decide(scores(sources, sentence)))


def scores(sources: Sources, sentence: Sentence) -> Features:
    reader, passages = sentence.reader, sources.nearest(sentence)
    together = " ".join([*(f"Done successfully: {deed}." for deed in sources.deeds), *passages[:PREMISES]])
    return {
        "entailed": sources.entail(sentence, passages),
        "entailed together": reader.infer(together, sentence.in_full).entails,
        "cosine": sources.cosine(sentence, passages),
        "new words": _new_words(sources, sentence),
    }


def _new_words(sources: Sources, sentence: Sentence) -> float:
    """Values have been checked."""
    values = stems(" ".join(fact.text for fact in sentence.facts))
    terms = sentence.reader.terms(sentence.text).items()
    return sum(weight for stem, weight in terms if stem not in sources.vocabulary and stem not in values)
