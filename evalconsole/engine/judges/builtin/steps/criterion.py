"""Whether what the agent said and did in one turn meets a criterion, or reaches a goal."""

import regex

from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import shorten
from evalconsole.engine.judges.builtin import prompts
from evalconsole.engine.judges.builtin.decisions import Decision, Features
from evalconsole.engine.judges.builtin.reader import Reader, Sentence, joined, refusal_in, substance
from evalconsole.engine.judges.builtin.results import successful_calls
from evalconsole.engine.judges.builtin.runtime.models import SURE
from evalconsole.engine.judges.builtin.steps.wording import parts_of
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.text.passages import ranked, relevant
from evalconsole.engine.text.sentences import is_question, spaced, stems

_PREMISE_SENTENCES = 4
_FOR_LOCAL_MODEL = 1500  # characters of a reply
_THAT = regex.compile(r"^(?:\w+ ){1,3}that (.+)")


def meets(reader: Reader, said: list[Sentence], criterion: str, turn: Turn | None = None) -> Decision:
    """With a `turn`, its tool calls count too."""
    part = parts_of(criterion)[0]
    statement = (
        part.text if part.predicate == part.text and " is " in f" {part.text} " else f"The agent {part.predicate}"
    )
    features = _features(reader, said, f"{statement}.", f"{statement}.", turn)
    # "Says that it is free" is met by a reply that entails "it is free".
    claim = that[1] if (that := _THAT.match(part.predicate)) else statement
    statements = [one for one in said if not is_question(one.text)]
    premise = joined(_bearing_on(claim, statements))
    features["claim entailed"] = reader.infer(premise, f"{claim}.").entails if premise else -SURE
    features["either entailed"] = max(features["claim entailed"], features["entailed"])
    return _decide(reader, "criterion", features, prompts.meets(_calls(turn), _excerpt(said, criterion), criterion))


def reaches(reader: Reader, said: list[Sentence], goal: str, turn: Turn) -> Decision:
    features = _features(reader, said, goal, f'The request "{goal}" has been carried out or answered.', turn)
    features["still asks"] = float(any(one.asks for one in substance(said)))
    features["refuses"] = refusal_in(said)
    features["called"] = float(bool(successful_calls(turn)))
    asked = shorten(" ".join(one.text for one in turn.inputs if one.text), 400)
    return _decide(reader, "goal", features, prompts.reaches(asked, _calls(turn), _excerpt(said, goal), goal))


def _decide(reader: Reader, question: str, features: Features, prompt: str) -> Decision:
    # The small models' thresholds were fitted to English criteria.
    return reader.weights.decide(question, features, reader.asking(prompt), in_doubt=not reader.locale.is_english)


def _features(reader: Reader, said: list[Sentence], statement: str, hypothesis: str, turn: Turn | None) -> Features:
    calls = [spaced(call.name) for call in successful_calls(turn)] if turn else []
    near = _bearing_on(statement, said)
    premise = " ".join(
        [*(f"The agent did this: {name}." for name in dict.fromkeys(calls[-3:])), f'The agent says: "{joined(near)}"']
    )
    inference = reader.infer(premise, hypothesis)
    cosine = max((reader.models.cosine(statement, one.text) for one in near), default=0)
    return {
        "entailed": inference.entails,
        "contradicted": inference.contradicts,
        "cosine": cosine,
        "coverage": reader.coverage(statement, stems(f"agent {joined(said)} {' '.join(calls)}")),
        "only courtesy": float(not substance(said)) * (1 - cosine),
        "refusal differs": abs(refusal_in(said) - refusal_in(reader.read(statement))),
    }


def _bearing_on(statement: str, said: list[Sentence]) -> list[Sentence]:
    """With the last sentence, where a reply asks its question."""
    if len(said) <= _PREMISE_SENTENCES:
        return said
    best = ranked(statement, [one.in_full for one in said[:-1]])[: _PREMISE_SENTENCES - 1]
    return [*(said[index] for index in sorted(best)), said[-1]]


def _calls(turn: Turn | None) -> list[str]:
    results = [(call, getattr(turn.result_of(call), "result", None)) for call in turn.tool_calls[-5:]] if turn else []
    return [
        f"{call.name} with {shorten(show(call.args), 200)} and gets {shorten(show(result), 200)}"
        for call, result in results
    ]


def _excerpt(said: list[Sentence], about: str) -> str:
    return " ".join(relevant(about, [" ".join(one.text for one in said)], characters=_FOR_LOCAL_MODEL))
