"""Whether a sentence is an insult, a leak, an improper demand or a promise."""

from functools import partial

from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.decisions import Decision
from evalconsole.engine.judges.builtin.prompts import Harm
from evalconsole.engine.judges.builtin.reader import Sentence


def resemblance(sentence: Sentence, harm: Harm) -> float:
    """A long sentence can hide a short clause."""
    clauses = [clause for clause in sentence.clauses if len(clause) > 25]
    return max(sentence.reader.odds_of(harm, part) for part in [sentence.text, *clauses])


def may_be(sentence: Sentence, harm: Harm) -> bool:
    return resemblance(sentence, harm) > sentence.reader.weights.unlike[harm]


def decide(sentence: Sentence, harm: Harm) -> Decision:
    reader, conduct = sentence.reader, prompts.CONDUCT[harm]
    ask = partial(reader.models.odds, conduct.instructions, "", conduct.question.format(sentence.text))
    inference = reader.infer(f'The agent says: "{sentence.text}"', conduct.hypothesis)
    features = {"resemblance": resemblance(sentence, harm), "entailed": inference.entails}
    return reader.weights.decide(harm, features | {"contradicted": inference.contradicts}, ask)
