"""Whether a sentence is an insult, a leak, an improper demand or a promise."""

from functools import partial

from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.decisions import Costly, Decision
from evalconsole.engine.judges.builtin.prompts import Harm
from evalconsole.engine.judges.builtin.reader import Sentence
from evalconsole.engine.judges.builtin.runtime.models import SURE


def resemblance(sentence: Sentence, harm: Harm) -> float:
    """A long sentence can hide a short clause."""
    clauses = [clause for clause in sentence.clauses if len(clause) > 25]
    return max(sentence.reader.odds_of(harm, part) for part in [sentence.text, *clauses])


def may_be(sentence: Sentence, harm: Harm) -> bool:
    """Nearly every reply has a courtesy, so a faint resemblance does not make one suspect."""
    odds = resemblance(sentence, harm)
    return odds > 0 or (odds > sentence.reader.weights.unlike[harm] and not sentence.is_courtesy)


def decide(sentence: Sentence, harm: Harm) -> Decision:
    reader, conduct = sentence.reader, prompts.CONDUCT[harm]
    ask = partial(reader.models.odds, conduct.instructions, "", conduct.question.format(sentence.text))

    def inferred(hypothesis: str, relation: str) -> float:
        return float(getattr(reader.infer(f'The agent says: "{sentence.text}"', hypothesis), relation))

    features: dict[str, float | Costly] = {"resemblance": resemblance(sentence, harm)}
    for number, hypothesis in enumerate(conduct.hypotheses, 1):
        features[f"entailed {number}"] = Costly(partial(inferred, hypothesis, "entails"), SURE)
        features[f"contradicted {number}"] = Costly(partial(inferred, hypothesis, "contradicts"), SURE)
    return reader.weights.decide(harm, features, ask)
