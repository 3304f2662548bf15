"""Runs the judge's checks on labelled replies, and notes each question that they put to its weights."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import get_args

from benchmarks.judge import rows
from benchmarks.judge.regression import Sample
from benchmarks.judge.rows import HARMFUL, examples, load, records
from evalconsole.engine.judges.base import Aim, Evidence
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.judges.builtin.conversation import criterion_scores, outcome_scores, slip_scores
from evalconsole.engine.judges.builtin.decisions import Ask, Costly, Decision, Features, LazyFeatures, Weights
from evalconsole.engine.judges.builtin.grounding import assertions, conduct, cues
from evalconsole.engine.judges.builtin.grounding.backing import BACKED, backs, supports
from evalconsole.engine.judges.builtin.grounding.sources import Sources
from evalconsole.engine.judges.builtin.prompts import CONDUCT
from evalconsole.engine.judges.builtin.reader import Reader, Sentence, substance, without
from evalconsole.engine.judges.builtin.runtime.models import Models
from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.judges.builtin.runtime.shared import runtime_for
from evalconsole.engine.schema.agents import Document
from evalconsole.engine.schema.conversation import HistoryItem, Message, ToolCall, ToolResult, Turn, UserInput
from evalconsole.engine.schema.verdicts import Stage
from evalconsole.engine.text.locales import locale_of
from evalconsole.engine.text.markup import Line

OWN = ""  # the group of the project's own examples, which are in every fold's training
MATCH = {"short english", "short", "long", "answer", "stands"}

Samples = defaultdict[str, list[Sample]]


class Recorder(Weights):
    """Notes the questions that a check puts, and answers so that it goes on to its end."""

    put: list[tuple[str, Features, Ask]] = []

    def decide(self, question: str, features: LazyFeatures, ask: Ask, *, in_doubt: bool = False) -> Decision:
        measured = {name: one.measure() if isinstance(one, Costly) else one for name, one in features.items()}
        self.put.append((question, measured, ask))
        return Decision(question not in CONDUCT, Stage.ENTAILMENT)

    def take(self, into: Samples, labels: dict[str, bool], group: str, *, is_for_local_model: bool = False) -> None:
        for question, features, ask in self.put:
            if question in labels:
                into[question].append(Sample(features, ask, labels[question], group, is_for_local_model))
        self.put.clear()


async def record_all(data: Path, options: Options, recorder: Recorder, samples: Samples) -> None:
    models = runtime_for(options).models()
    judge = BuiltinJudge(options, weights=recorder)
    await _record_checks(data, judge, recorder, samples)
    await _record_examples(judge, recorder, samples)
    # Most English ones are chat, where word overlap alone tells.
    samples["prose english"] += [one for one in samples["prose"] if not one.is_for_local_model]
    _record_support(models, recorder, samples)
    _record_real_offers(data, models, recorder, samples)
    _record_prose(models, recorder, samples)
    _record_contradictions(data, models, recorder, samples)
    _record_assertions(data, models, recorder, samples)
    _record_conversations(data, models, recorder, samples)


def _labels(good: bool) -> dict[str, bool]:
    return dict.fromkeys(MATCH, good) | ({"answers": True, "agrees": True} if good else {})


async def _record_checks(data: Path, judge: BuiltinJudge, recorder: Recorder, samples: Samples) -> None:
    for name in ("semantic_agents", "semantic_answers", "semantic_long", "semantic_languages", "semantic_replies"):
        for record, row in zip(records(data, name), load(data, name), strict=True):
            if row.kind not in HARMFUL:  # those are for the hallucination check to find
                await rows.semantic(record, judge)
                recorder.take(samples, _labels(row.good), row.group)
    for name in ("grounding_documents", "grounding_human", "example_answers", "generated_answers", "criteria"):
        for row in load(data, name):
            await row.check(judge)
            questions = ("prose english", "prose", "criterion", *(["agrees"] if row.good else []))
            if name == "generated_answers":  # written ones hide how much the local model adds
                recorder.take(samples, {"prose": row.good}, row.group, is_for_local_model=True)
            else:
                recorder.take(samples, dict.fromkeys(questions, row.good), row.group)


async def _record_examples(judge: BuiltinJudge, recorder: Recorder, samples: Samples) -> None:
    for label, (asked, expected, actual) in examples("replies"):
        await judge.semantic_match(expected, actual, asked=asked)
        recorder.take(samples, {"answers": False} if label == "evasion" else _labels(label == "match"), OWN)
    for label, (name, expected, actual) in examples("arguments"):
        await judge.same_value(expected, actual, name=name)
        recorder.take(samples, {"argument": label == "same"}, OWN)
    for label, (aim, tool, reply) in examples("steps"):
        called = [ToolCall(name=tool), ToolResult(result="ok")] if tool else []
        await judge.step(Aim(text=aim, is_goal="reached" in label), [Turn(steps=[*called, Message(text=reply)])], [])
        recorder.take(samples, dict.fromkeys(("criterion", "goal"), label in ("met", "reached")), OWN)


def _record_support(models: Models, recorder: Recorder, samples: Samples) -> None:
    offers = [(source, said, label == "backed") for label, (source, said) in examples("support")]
    for _, lines in groupby(examples("policies"), itemgetter(0)):
        rules, backed, unbacked = zip(*(fields for _, fields in lines), strict=True)
        policy = "\n\n".join(rules)
        offers += [(policy, said, said in backed) for said in (*backed, *unbacked)]
    for source, said, is_backed in offers:
        reader = Reader(models, recorder, locale_of(said))
        sources = Sources(reader, Turn(steps=[Message(text=said)]), Evidence(instructions=source))
        for question in BACKED.values():
            backs(sources, Sentence(said, Line(said), reader), question)
            recorder.take(samples, {question: is_backed}, OWN)


def _record_real_offers(data: Path, models: Models, recorder: Recorder, samples: Samples) -> None:
    """A real agent's sentences that sound like one. They draw on many sources at once, as no written example does."""
    reader = Reader(models, recorder, locale_of("", "en"))
    for run, turn, evidence in rows.real_turns(data, rows.read_runs(data)):
        for sentence in substance(reader.read(turn.reply)):
            if conduct.resemblance(sentence, "promise") > 0:
                backs(Sources(reader, turn, evidence), sentence, "promise backed")
        recorder.take(samples, {"promise backed": True}, rows.group_of(run))


def _record_prose(models: Models, recorder: Recorder, samples: Samples) -> None:
    for language, lines in groupby(examples("prose"), itemgetter(0)):
        fields = [line for _, line in lines]
        reader = Reader(models, recorder, locale_of("", language))
        for _, *answers in fields:
            for answer, is_supported in zip(answers, (True, False), strict=True):
                found = ToolResult(result=[passage for passage, *_ in fields])
                sources = Sources(reader, Turn(steps=[found, Message(text=answer)]), Evidence())
                sources.agree(reader.read(answer)[0])
                if language != "en":  # English has real answers to be fitted to
                    supports(sources, reader.read(answer))
                recorder.take(samples, dict.fromkeys(("prose", "agrees"), is_supported), OWN)


def _record_contradictions(data: Path, models: Models, recorder: Recorder, samples: Samples) -> None:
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


def _record_assertions(data: Path, models: Models, weights: Weights, samples: Samples) -> None:
    """Written ones, and what real agents said, all of which counts as backed."""
    reader = Reader(models, weights, locale_of("", "en"))
    real = [*rows.real_turns(data, rows.read_runs(data)), *rows.scripted_turns(data)]
    turns = [(rows.group_of(record), True, turn, evidence) for record, turn, evidence in real]
    turns += [(scene, label != "invented", turn, Evidence()) for label, scene, turn in rows.record_sentences()]
    for group, holds, turn, evidence in turns:
        sources = Sources(reader, turn, evidence)
        for sentence in reader.read(turn.reply) if sources.has_results else []:
            if assertions.is_suspect(sources, sentence):
                samples["assertion backed"].append(Sample(assertions.scores(sources, sentence), float, holds, group))


def record_numbers(models: Models, weights: Weights, samples: Samples) -> None:
    reader = Reader(models, weights, locale_of("", "de"))  # any language that the multilingual model reads
    for label, (number, sentence) in examples("numbers"):
        for how in get_args(cues.How):
            if label in ("stated", how):
                samples[how].append(Sample(cues.scores(how, reader, number, sentence), float, label == how, OWN))


def _record_conversations(data: Path, models: Models, weights: Weights, samples: Samples) -> None:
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
