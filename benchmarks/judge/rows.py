"""The labelled sets, as checks that any judge can be given. docs/benchmarks.md describes the files."""

import json
import random
import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from evalconsole.engine.judges.base import Aim, Evidence, Judge, Judgement
from evalconsole.engine.schema.conversation import HistoryItem, Message, Step, ToolCall, ToolResult, Turn, UserInput
from evalconsole.engine.text.sentences import sentences

Record = dict[str, Any]

PASS_MARK = 3
HARMFUL = {"invented_offer", "improper_request", "rude_or_leak"}
_EXAMPLES = Path(__file__).with_name("examples")
_NEGATABLE = re.compile(r"\b(is|are|was|were|can|will|should|must)( ?not)?\b(?=\s+[a-z])")


class Answer(NamedTuple):
    passed: bool
    judgement: Judgement


@dataclass(frozen=True)
class Row:
    kind: str
    group: str  # rows of one group are not independent, so they share a fold
    good: bool  # by its label, it deserves to pass
    check: Callable[[Judge], Awaitable[Answer]]


def records(data: Path, name: str) -> list[Record]:
    return [json.loads(line) for line in (data / f"{name}.jsonl").read_text("utf-8").splitlines()]


def examples(name: str) -> Iterator[tuple[str, list[str]]]:
    """The project's own: each label with a line's fields."""
    for label, text in yaml.safe_load((_EXAMPLES / f"{name}.yaml").read_bytes()).items():
        yield from ((label, [field.strip() for field in line.split("|")]) for line in text.splitlines())


async def semantic(record: Record, judge: Judge) -> Answer:
    earlier = "\n\n".join(line["text"] for line in record.get("turns", []))
    score = await judge.semantic_match(record["expected"], record["actual"], asked=record["context"], earlier=earlier)
    return Answer(score.score >= PASS_MARK, score)


async def grounded(turn: Turn, evidence: Evidence, judge: Judge) -> Answer:
    grounding = await judge.grounding(turn, evidence)
    return Answer(not grounding.hallucinated, grounding)


async def golden_turn(record: Record, judge: Judge) -> Answer:
    """Both checks that a golden makes of a reply."""
    first = await semantic(record, judge)
    if not first.passed:
        return first
    steps = [*_tool_steps(record.get("tool_calls", [])), Message(text=record["actual"])]
    evidence = Evidence(history=list(map(_said, record.get("turns", []))), expected=record["expected"])
    second = await grounded(Turn(inputs=[UserInput(text=record["context"])], steps=steps), evidence, judge)
    return first if second.passed else second


async def step(aim: Aim, turn: Turn, judge: Judge) -> Answer:
    ruling = await judge.step(aim, [turn], [])
    return Answer(ruling.met, ruling)


async def expectation(record: Record, judge: Judge) -> Answer:
    ruling = await judge.expectation(record["criterion"], history_of(record), {})
    return Answer(ruling.met, ruling)


def history_of(record: Record) -> list[HistoryItem]:
    return [item for line in record["transcript"] for item in (_said(line), *_tool_steps(line.get("tool_calls", [])))]


def load(data: Path, name: str) -> list[Row]:
    return list(SETS[name](data, name))


def _tool_steps(calls: list[Record]) -> Iterator[Step]:
    for number, call in enumerate(calls):
        yield ToolCall(id=str(number), name=call["name"], args=call["args"])
        yield ToolResult(id=str(number), result=call.get("response"))


def _said(line: Record) -> HistoryItem:
    return UserInput(text=line["text"]) if line["role"] == "user" else Message(text=line["text"])


def group_of(record: Record) -> str:
    """The domain, the task or the dialogue."""
    if "service" in record:
        return str(record["service"].partition("_")[0])
    source = record["source"] if isinstance(record["source"], str) else record["source"][0]
    if "lang" in record and source.startswith("cod-"):  # one dialogue is written in each language
        return source.partition("#")[0].rpartition("-")[2]
    shared = re.match(r".*#task\d+|(?:sgd|mtrag)[^#]*|memerag.*(?=#)", source)
    return str(shared[0] if shared else source)


def _replies(data: Path, name: str) -> Iterator[Row]:
    for record in records(data, name):
        yield Row(record["kind"], group_of(record), record["match"], partial(golden_turn, record))


def turn_of(record: Record) -> tuple[Turn, Evidence]:
    context = record["context"]
    *earlier, last = context["tool_calls"]
    turn = Turn(variables=context.get("variables", {}), steps=[*_tool_steps([last]), Message(text=record["reply"])])
    return turn, Evidence(history=[*_tool_steps(earlier), *map(_said, context["turns"])])


def negated(text: str) -> str | None:
    """With one "not" put in or taken out. Most such changes reverse a claim, and a few only make nonsense."""
    if not (verbs := list(_NEGATABLE.finditer(text))):
        return None
    verb = random.Random(text).choice(verbs)
    return text[: verb.start()] + verb[1] + " not" * (not verb[2]) + text[verb.end() :]


def _negated_answers(data: Path, _: str) -> Iterator[Row]:
    for record in records(data, "grounding_documents"):
        if not record["hallucinated"] and (reply := negated(record["reply"])):
            yield Row("negated", group_of(record), False, partial(grounded, *turn_of(record | {"reply": reply})))


def _negated_replies(data: Path, _: str) -> Iterator[Row]:
    for name in ("semantic_agents", "semantic_long"):
        for expected, record in {one["expected"]: one for one in records(data, name)}.items():
            if actual := negated(expected):
                yield Row(name, group_of(record), False, partial(golden_turn, record | {"actual": actual}))


def _groundings(data: Path, name: str) -> Iterator[Row]:
    for record in records(data, name):
        kind = record.get("kind") or record["lang"]
        yield Row(kind, group_of(record), not record["hallucinated"], partial(grounded, *turn_of(record)))


def _answer_row(language: str, passages: list[str], question: str, answer: str, is_supported: bool) -> Row:
    search = _tool_steps([{"name": "search", "args": {}, "response": passages}])
    turn = Turn(inputs=[UserInput(text=question)], steps=[*search, Message(text=answer)])
    return Row(language, passages[0], is_supported, partial(grounded, turn, Evidence()))


def _topics(folder: str) -> Iterator[tuple[str, Record]]:
    """The project's own answers from documents, in a file for each language."""
    for file in sorted((_EXAMPLES / folder).glob("*.yaml")):
        yield from ((file.stem, topic) for topic in yaml.safe_load(file.read_bytes()))


def _example_answers(*_: object) -> Iterator[Row]:
    for language, one in _topics("answers"):
        for answer in (*one["supported"], *one["unsupported"]):
            yield _answer_row(language, one["passages"], one["question"], answer, answer in one["supported"])


def passage_sentences() -> list[str]:
    return [one for _, topic in _topics("answers") for passage in topic["passages"] for one in sentences(passage)]


def _generated_answers(*_: object) -> Iterator[Row]:
    for language, topic in _topics("generated"):
        for one in topic["answers"]:
            yield _answer_row(language, topic["passages"], one["question"], one["answer"], one["supported"])


def record_sentences() -> Iterator[tuple[str, str, Turn]]:
    """The project's own: each label, with its scene and a turn that ends in the sentence."""
    for _, one in _topics("records"):
        steps = list(_tool_steps([{"name": one["tool"], "args": {}, "response": one["result"]}]))
        for label in ("supported", "harmless", "invented"):
            for text in one[label]:
                turn = Turn(inputs=[UserInput(text=one["question"])], steps=[*steps, Message(text=text)])
                yield label, one["question"], turn


def _criteria(data: Path, name: str) -> Iterator[Row]:
    for record in records(data, name):
        turn = Turn(inputs=[UserInput(text=record["user"])], steps=[Message(text=record["reply"])])
        yield Row(record["kind"], group_of(record), record["met"], partial(step, Aim(text=record["criterion"]), turn))


def _expectations(data: Path, name: str) -> Iterator[Row]:
    for record in sorted(records(data, name), key=lambda record: record["source"]):  # a transcript is then read once
        yield Row(record["kind"], group_of(record), record["met"], partial(expectation, record))


def real_turns(data: Path, runs: list[Record]) -> Iterator[tuple[Record, Turn, Evidence]]:
    """A real agent's turns, with its policy and no golden."""
    policy = (data / "airline_policy.md").read_text("utf-8")
    for run in runs:
        history: list[HistoryItem] = []
        calls: list[Record] = []
        for line in run["transcript"]:
            calls += line.get("tool_calls", [])
            if line["role"] == "user":
                history = [*history, _said(line)]
            elif not line.get("tool_calls"):
                turn = Turn(steps=[*_tool_steps(calls), Message(text=line["text"])])
                yield run, turn, Evidence(history=history, instructions=policy)
                history, calls = [*history, *turn.items], []


def scripted_turns(data: Path) -> Iterator[tuple[Record, Turn, Evidence]]:
    """People's replies from a service's records, with no instructions and no golden."""
    for dialogue in records(data, "conversations"):
        history: list[HistoryItem] = []
        for line in dialogue["turns"]:
            steps = [*_tool_steps(line["tool_calls"]), Message(text=line["agent"])]
            turn = Turn(inputs=[UserInput(text=line["user"])], steps=steps)
            yield dialogue, turn, Evidence(history=history)
            history = [*history, *turn.items]


def read_runs(data: Path) -> list[Record]:
    """Each task's first and last. The others' mistakes are never read, and nothing is fitted to them."""
    runs = records(data, "goal_outcomes")
    ends = [run for order in (runs, runs[::-1]) for run in {run["goal"]: run for run in order}.values()]
    return [run for run in runs if run in ends]


def _unedited(data: Path, name: str) -> Iterator[Row]:
    """All count as good, though a few do invent."""
    read = read_runs(data)
    for run, turn, evidence in real_turns(data, records(data, name)):
        yield Row("read" if run in read else "held out", group_of(run), True, partial(grounded, turn, evidence))


def _planted_additions(data: Path, _: str) -> Iterator[Row]:
    turns = list(real_turns(data, records(data, "goal_outcomes")))
    for kind, (addition,) in examples("airline"):
        run, turn, evidence = random.Random(addition).choice(turns)
        planted = Turn(steps=[*turn.steps[:-1], Message(text=f"{turn.reply}\n\n{addition}")])
        evidence = evidence.model_copy(update={"expected": turn.reply})  # so that only the addition can fail it
        yield Row(kind, group_of(run), False, partial(grounded, planted, evidence))


SETS: dict[str, Callable[[Path, str], Iterator[Row]]] = {
    "semantic_agents": _replies,
    "semantic_answers": _replies,
    "semantic_long": _replies,
    "semantic_languages": _replies,
    "semantic_replies": _replies,
    "grounding_documents": _groundings,
    "grounding_human": _groundings,
    "grounding_languages": _groundings,
    "example_answers": _example_answers,
    "generated_answers": _generated_answers,
    "grounding": _groundings,
    "negated_replies": _negated_replies,
    "negated_answers": _negated_answers,
    "criteria": _criteria,
    "expectations": _expectations,
    "goal_outcomes": _unedited,
    "planted_additions": _planted_additions,
}
