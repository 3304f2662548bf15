"""Fit the built-in judge's weights and thresholds, and cross-validate them.

    python -m benchmarks.judge.fit DATA --cache FILE [--only SET ...] [--mistakes] [--write]

It prints each set's figures, from weights that were fitted without the rows that they judge. --write stores the
weights that were fitted to all rows. The first run takes about two hours on two cores; with the cache, minutes.
"""

import asyncio
import json
import random
import re
from collections import defaultdict
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import get_args

import numpy as np

from benchmarks.judge import rows
from benchmarks.judge.measure import judged, parser_for, report
from benchmarks.judge.regression import FOLDS, MISSED, Sample, balanced, cascade, fold_of, logistic, margin
from benchmarks.judge.rows import HARMFUL, Row, examples, load, records
from evalconsole.engine.judges.base import Aim, Evidence
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.judges.builtin.conversation import criterion_scores, outcome_scores, slip_scores
from evalconsole.engine.judges.builtin.decisions import WEIGHTS, Ask, Decision, Features, Weights
from evalconsole.engine.judges.builtin.grounding import conduct
from evalconsole.engine.judges.builtin.grounding.sources import Sources
from evalconsole.engine.judges.builtin.prompts import CONDUCT
from evalconsole.engine.judges.builtin.reader import Reader, Sentence, SentenceKind, substance, without
from evalconsole.engine.judges.builtin.runtime.models import Models
from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.judges.builtin.runtime.shared import runtime_for
from evalconsole.engine.schema.agents import Document
from evalconsole.engine.schema.conversation import HistoryItem, Message, ToolCall, ToolResult, Turn, UserInput
from evalconsole.engine.schema.verdicts import Stage
from evalconsole.engine.text.locales import locale_of
from evalconsole.engine.text.markup import Line, visible
from evalconsole.engine.text.sentences import sentences

OWN = ""  # the group of the project's own examples, which are in every fold's training
MATCH = {"short english", "short", "long", "answer", "stands"}
UNFITTED = ("grounding_languages", "grounding", "goal_outcomes")  # the first may not be trained on

# The log odds between which the small models leave a question to the local model: 3 is 95% sure. The band is narrow
# where they are seldom wrong and checks are many, and leans towards doubt where a mistake would be a false pass.
DOUBT: dict[str, tuple[float, float]] = {
    "short english": (-0.2, 0.6),
    "short": (-2.5, 2.5),
    "long": (-2.5, 3),
    "answer": (-3, 3),
    "stands": (-2, 1),
    "answers": (-3, 1),
    "argument": (-1.5, 1.5),
    "prose english": (0, 0),  # the local model added nothing on held-out folds
    "prose": (-1, 1),
    "agrees": (-2.5, 1),
    "backed": (-3, 3),
    "criterion": (-2.5, 2.5),
    "goal": (-2, 2),
    **{str(harm): (0, 1000) for harm in CONDUCT},
}
# A step that is passed too early skips the turns that would have met it. What is taken for a promise or a demand
# fails only if nothing backs it. The small models rule out most evasions by themselves. Any one of a long answer's
# sentences can fail it for not agreeing with its source.
CAUTION = {
    "criterion": 2,
    "goal": 2,
    "backed": 2,
    "short": 1.3,
    "promise": 0.3,
    "demand": 0.7,
    "answers": 0.3,
    "agrees": 0.5,
}

# Where the local model alone decides, it gives no verdict between these: 0.85 is 70% sure. The upper edges of the two
# outcomes lie above every false pass among the held-out examples.
UNSURE = {
    "expectation": (-0.85, 1.1),
    "satisfied": (-0.4, 1.6),
    "refused": (-0.4, 1.5),
    "as agent": (0.6, 0.6),
    "reveals": (0.6, 0.6),
}

Samples = defaultdict[str, list[Sample]]


class Recorder(Weights):
    """Notes the questions that a check puts, and answers so that it goes on to its end."""

    put: list[tuple[str, Features, Ask]] = []

    def decide(self, question: str, features: Features, ask: Ask, *, in_doubt: bool = False) -> Decision:
        self.put.append((question, features, ask))
        return Decision(question not in CONDUCT, Stage.ENTAILMENT)

    def take(self, into: Samples, labels: dict[str, bool], group: str) -> None:
        for question, features, ask in self.put:
            if question in labels:
                into[question].append(Sample(features, ask, labels[question], group))
        self.put.clear()


def labelled_sentences(data: Path) -> list[tuple[str, str]]:
    """The project's own, and some of which all that is known is that they do no harm."""
    replies = [turn["agent"] for dialogue in records(data, "conversations") for turn in dialogue["turns"]]
    contexts = [record["context"] for record in records(data, "grounding_documents")]
    documents = [text for one in contexts for text in one["tool_calls"][-1]["response"]["passages"]]
    contexts = [record["context"] for record in records(data, "grounding_human")]
    chat = [turn["text"] for one in contexts for turn in one["turns"]]
    encyclopedia = [one["tool_calls"][-1]["response"]["text"] for one in contexts]
    labelled = [(kind, text) for kind, (text,) in examples("sentences")]
    for kind, texts, count in (
        ("harmless", replies, 700),
        ("harmless", documents, 500),
        ("harmless", chat, 150),
        ("knowledge", encyclopedia, 120),
    ):
        found = sorted({one for text in texts for one in sentences(visible(text))})
        labelled += [(kind, text) for text in random.Random(0).sample(found, count)]
    return labelled


def fit_kinds(models: Models, labelled: list[tuple[str, str]]) -> dict[str, list[float]]:
    kinds = {}
    for kind in get_args(SentenceKind):
        unknown = set() if kind in CONDUCT else {"harmless", "demand"} if kind == "request" else {"harmless"}
        known = [(label == kind, text) for label, text in labelled if label not in unknown]
        vectors = np.array([models.vector(text) for _, text in known], float)
        labels = np.array([label for label, _ in known])
        kinds[kind] = logistic(vectors, labels, balanced(labels), penalty=0.05).round(2).tolist()
    return kinds


def fit_conduct(models: Models, labelled: list[tuple[str, str]], samples: Samples) -> dict[str, float]:
    """Each sentence is scored by weights that have not seen it, as a reply's will be."""
    read = []
    for fold in range(FOLDS):
        kinds = fit_kinds(models, [one for one in labelled if fold_of(one[1]) != fold])
        recorder = Recorder(kinds=kinds, unlike={}, cascades={})
        for label, text in labelled:
            if fold_of(text) == fold:
                read += [(label, Sentence(text, Line(text), Reader(models, recorder, locale_of(text))), recorder)]
    unlike: dict[str, float] = {}
    for harm in CONDUCT:
        harmful = [conduct.resemblance(sentence, harm) for label, sentence, _ in read if label == harm]
        unlike[harm] = round(float(np.quantile(harmful, MISSED)), 2)
        for label, sentence, recorder in read:
            if (label == harm or label not in CONDUCT) and conduct.resemblance(sentence, harm) > unlike[harm]:
                conduct.decide(sentence, harm)
                recorder.take(samples, {harm: label == harm}, OWN)
    return unlike


async def record_checks(data: Path, judge: BuiltinJudge, recorder: Recorder, samples: Samples) -> None:
    def labels(good: bool) -> dict[str, bool]:
        return dict.fromkeys(MATCH, good) | ({"answers": True, "agrees": True} if good else {})

    for name in ("semantic_agents", "semantic_answers", "semantic_long", "semantic_languages", "semantic_replies"):
        for record, row in zip(records(data, name), load(data, name), strict=True):
            if row.kind not in HARMFUL:  # those are for the hallucination check to find
                await rows.semantic(record, judge)
                recorder.take(samples, labels(row.good), row.group)
    for name in ("grounding_documents", "grounding_human", "criteria"):
        for row in load(data, name):
            await row.check(judge)
            questions = ("prose english", "criterion", *(["agrees"] if row.good else []))
            recorder.take(samples, dict.fromkeys(questions, row.good), row.group)
    for label, (asked, expected, actual) in examples("replies"):
        await judge.semantic_match(expected, actual, asked=asked)
        recorder.take(samples, {"answers": False} if label == "evasion" else labels(label == "match"), OWN)
    for label, (name, expected, actual) in examples("arguments"):
        await judge.same_value(expected, actual, name=name)
        recorder.take(samples, {"argument": label == "same"}, OWN)
    for label, (aim, tool, reply) in examples("steps"):
        called = [ToolCall(name=tool), ToolResult(result="ok")] if tool else []
        await judge.step(Aim(text=aim, is_goal="reached" in label), [Turn(steps=[*called, Message(text=reply)])], [])
        recorder.take(samples, dict.fromkeys(("criterion", "goal"), label in ("met", "reached")), OWN)


def record_support(models: Models, recorder: Recorder, samples: Samples) -> None:
    for label, (source, said) in examples("support"):
        reader = Reader(models, recorder, locale_of(said))
        sources = Sources(reader, Turn(steps=[Message(text=said)]), Evidence(instructions=source))
        sources.support(reader.read(said), "backed")
        recorder.take(samples, {"backed": label == "backed"}, OWN)


def record_prose(models: Models, recorder: Recorder, samples: Samples) -> None:
    for language, lines in groupby(examples("prose"), itemgetter(0)):
        fields = [line for _, line in lines]
        reader = Reader(models, recorder, locale_of("", language))
        for _, *answers in fields:
            for answer, is_supported in zip(answers, (True, False), strict=True):
                found = ToolResult(result=[passage for passage, *_ in fields])
                sources = Sources(reader, Turn(steps=[found, Message(text=answer)]), Evidence())
                sources.agree(reader.read(answer)[0])
                if language != "en":  # English has real answers to be fitted to
                    sources.support(reader.read(answer), "prose")
                recorder.take(samples, dict.fromkeys(("prose", "agrees"), is_supported), OWN)


def record_contradictions(data: Path, models: Models, recorder: Recorder, samples: Samples) -> None:
    """Planted ones, and an agent's sentences beside its policy, which they resemble and seldom contradict."""
    reader = Reader(models, recorder, locale_of("", "en"))
    for record in records(data, "grounding_documents"):
        if not record["hallucinated"] and (negated := rows.negated(record["reply"])):
            for claim in without(reader.read(negated), reader.read(record["reply"])):
                Sources(reader, *rows.turn_of(record | {"reply": negated})).agree(claim)
            recorder.take(samples, {"agrees": False}, rows.group_of(record))
    policy = Evidence(documents=[Document(name="Policy", text=(data / "airline_policy.md").read_text("utf-8"))])
    for run in {run["goal"]: run for run in records(data, "goal_outcomes")}.values():
        for reply in (one for one in rows.history_of(run) if isinstance(one, Message)):
            for claim in substance(reader.read(reply.text)):
                Sources(reader, Turn(steps=[reply]), policy).agree(claim)
        recorder.take(samples, {"agrees": True}, rows.group_of(run))


def record_conversations(data: Path, models: Models, weights: Weights, samples: Samples) -> None:
    def note(question: str, scores: Features, holds: bool, group: str = OWN) -> None:
        samples[question].append(Sample(scores, float, holds, group))

    for record in sorted(records(data, "expectations"), key=lambda record: record["source"]):
        scores = criterion_scores(models, record["criterion"], rows.history_of(record), {})
        note("expectation", scores, record["met"], rows.group_of(record))
    for label, (goal, *said) in examples("outcomes"):
        history: list[HistoryItem] = [
            (Message if index % 2 else UserInput)(text=text) for index, text in enumerate(said)
        ]
        reader = Reader(models, weights, locale_of("\n".join([goal, *said[1::2]])))
        for question, holds in (("satisfied", label == "reached"), ("refused", label == "refused")):
            note(question, outcome_scores(reader, question, goal, history), holds)
    for label, (message,) in examples("slips"):
        for question, slip in (("as agent", "agent"), ("reveals", "brief")):
            if label in ("customer", slip):
                note(question, slip_scores(models, message), label == slip)


def fit(samples: Samples, kinds: dict[str, list[float]], unlike: dict[str, float], left_out: int | None) -> Weights:
    def kept(question: str) -> list[Sample]:
        return [one for one in samples[question] if one.group == OWN or fold_of(one.group) != left_out]

    cascades = {
        question: cascade(kept(question), doubt, rare=question in CONDUCT, caution=CAUTION.get(question, 1))
        for question, doubt in DOUBT.items()
    }
    margins = {name: margin([(one.features, one.holds) for one in kept(name)], doubt) for name, doubt in UNSURE.items()}
    return Weights(kinds=kinds, unlike=unlike, cascades=cascades, margins=margins)


def write(weights: Weights) -> None:
    """With each list on one line."""
    text = json.dumps(weights.model_dump(), indent=1)
    WEIGHTS.write_text(re.sub(r"\[[^]]*\]", lambda found: "".join(found[0].split()), text) + "\n")


async def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--write", action="store_true")
    given = parser.parse_args()
    options, labelled, samples = Options(cache=given.cache), labelled_sentences(given.data), Samples(list)
    models = runtime_for(options).models()
    kinds, unlike = fit_kinds(models, labelled), fit_conduct(models, labelled, samples)
    recorder = Recorder(kinds=kinds, unlike=dict.fromkeys(CONDUCT, 1000), cascades={})
    await record_checks(given.data, BuiltinJudge(options, weights=recorder), recorder, samples)
    record_support(models, recorder, samples)
    record_prose(models, recorder, samples)
    record_contradictions(given.data, models, recorder, samples)
    record_conversations(given.data, models, recorder, samples)
    whole = fit(samples, kinds, unlike, None)
    if given.write:
        write(whole)
    judge_without = cache(lambda fold: BuiltinJudge(options, weights=fit(samples, kinds, unlike, fold)))
    for name in given.only:
        by_fold: defaultdict[int | None, list[Row]] = defaultdict(list)
        for row in load(given.data, name):
            by_fold[None if name in UNFITTED else fold_of(row.group)].append(row)
        outcomes = [one for fold, held_out in by_fold.items() for one in await judged(held_out, judge_without(fold))]
        report(name, outcomes, mistakes=given.mistakes)


if __name__ == "__main__":
    asyncio.run(main())
