"""Whether one sentence says the opposite of another. It then has the other's words, so in a long text it is missed."""

from collections.abc import Sequence

from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.decisions import Decision
from evalconsole.engine.judges.builtin.reader import Sentence
from evalconsole.engine.text.sentences import is_question, stems

_SAME_MATTER = 0.35  # the share of the claim's words that the other sentence must have


def agrees(claim: Sentence, other: str, passages: Sequence[str]) -> Decision | None:
    """`passages` bear on the claim, and the first holds `other`. `None` where there is plainly no conflict."""
    reader, said = claim.reader, claim.in_full
    coverage = reader.coverage(claim.text, stems(other))
    if is_question(claim.text) or claim.line.is_heading or coverage <= _SAME_MATTER:
        return None
    if (contradicted := reader.infer(other, said).contradicts) <= 0:
        return None
    in_context = [reader.infer(passage, said) for passage in passages]
    features = {
        "contradicted": contradicted,
        "contradicts": reader.infer(said, other).contradicts,
        "all contradicted": in_context[0].contradicts,
        "entailed": max(one.entails for one in in_context),  # another sentence may be the one that is meant
        "overlap": coverage * reader.coverage(other, stems(claim.text)),
    }

    def ask() -> float:
        return -reader.models.odds(prompts.INSTRUCTIONS, [prompts.sentences(other, said)], prompts.OPPOSITE)

    return reader.weights.decide("agrees", features, ask)
