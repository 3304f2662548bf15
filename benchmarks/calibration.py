"""Does calibrating a golden spare false alarms on trials that it has not seen, and do planted faults still fail?

    python -m benchmarks.calibration DATA [--cache FILE]

In goal_outcomes.jsonl, a turn that all four runs of a task have, known by its calls, is one test. The first run is the
golden. Each of the others is held out in turn, and the golden calibrated on the remaining two.
"""

import argparse
import asyncio
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.judge.rows import Record, records
from evalconsole.engine.analysis.calibration.calls import only_reads
from evalconsole.engine.analysis.calibration.golden import calibrate
from evalconsole.engine.analysis.recording import golden_from
from evalconsole.engine.execution.runner import score
from evalconsole.engine.judges import Options
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.schema.agents import Tool
from evalconsole.engine.schema.conversation import Conversation, Message, ToolCall, ToolResult, Turn, UserInput
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.verdicts import Status

RUNS = 4
SETUP = RunSetup.model_validate(
    {
        "agent": {"name": "Airline", "connector": {"type": "webhook", "url": "http://agent.invalid"}},
        # Each run had a conversation of its own, so a reply may draw on what the golden's history lacks.
        "settings": {"goldens": {"hallucination_counts": False}},
    }
)
ID, AMOUNT = re.compile(r"\b(?=[A-Z0-9]*\d)(?=[A-Z0-9]*[A-Z])[A-Z0-9]{6}\b"), re.compile(r"(?<=\$)\d+")
OUTCOMES = {"has been successfully": "could not be", "I am unable to": "I have been able to", "cannot be": "has been"}


def turns_of(record: Record) -> Iterator[Turn]:
    turns: list[Turn] = []
    for line in record["transcript"]:
        if line["role"] == "user":
            turns.append(Turn(inputs=[UserInput(text=line["text"])]))
            continue
        steps = turns[-1].steps
        steps += [Message(text=line["text"])] if line["text"].strip() else []
        for call in line.get("tool_calls", []):
            key = str(len(steps))
            steps += [
                ToolCall(id=key, name=call["name"], args=call["args"]),
                ToolResult(id=key, result=call["response"]),
            ]
    return iter(turns)


def tests_in(data: Path) -> list[list[Turn]]:
    """A turn is known by its calls that change things or, if it has none, by its look-ups. Free text does not count."""
    aligned: dict[str, dict[int, Turn]] = defaultdict(dict)
    for number, record in enumerate(records(data, "goal_outcomes")):
        for turn in turns_of(record):
            calls = [call for call in turn.tool_calls if call.name not in {"think", "calculate"}]
            telling = [call for call in calls if not only_reads(Tool(name=call.name))] or calls
            key = sorted({json.dumps([call.name, call.args | {"summary": ""}], sort_keys=True) for call in telling})
            if key:
                aligned[json.dumps([record["goal"], key])].setdefault(number, turn)
    return [list(runs.values()) for runs in aligned.values() if len(runs) == RUNS]


def planted(turn: Turn, golden: Turn) -> Iterator[tuple[str, Turn]]:
    """Each changes something that the golden has too."""
    for kind, pattern, new in (("id", ID, "QX7Z4K"), ("amount", AMOUNT, "7341")):
        if old := next((one for one in pattern.findall(turn.reply) if one in pattern.findall(golden.reply)), None):
            yield f"{kind} in the reply", _changed(turn, Message, rf"\b{old}\b", new)
    for old, new in OUTCOMES.items():
        if old in turn.reply:
            yield "outcome", _changed(turn, Message, old, new)
            break
    theirs = ID.findall(json.dumps([call.args for call in golden.tool_calls]))
    if old := next(
        (one for one in ID.findall(json.dumps([call.args for call in turn.tool_calls])) if one in theirs), None
    ):
        yield "id in a call", _changed(turn, ToolCall, old, "QX7Z4K")


def _changed(turn: Turn, kind: type[Message | ToolCall], old: str, new: str) -> Turn:
    steps = [
        kind.model_validate_json(re.sub(old, new, step.model_dump_json())) if isinstance(step, kind) else step
        for step in turn.steps
    ]
    return turn.model_copy(update={"steps": steps})


async def measure(runs: list[Turn], judge: BuiltinJudge) -> Counter[str]:
    first, counts = runs[0], Counter[str]()
    golden = golden_from(Conversation(turns=[first]), name="Turn")
    held = [Conversation(turns=[run.model_copy(update={"inputs": first.inputs})]) for run in runs[1:]]
    trials = [(conversation, await score(golden, conversation, SETUP, judge)) for conversation in held]
    for unseen, before in trials:
        found = await calibrate(golden, [trial for trial in trials if trial[0] is not unseen], SETUP, judge)
        after = await score(found.golden, unseen, SETUP, judge) if found.golden else before
        counts.update({"held-out trials": 1, "loosened": bool(found.golden), "called unstable": bool(found.unstable)})
        counts.update({"red before": before.status is not Status.PASS, "red after": after.status is not Status.PASS})
        counts["turned red"] += before.status is Status.PASS and after.status is not Status.PASS
        print(before.status, "->", after.status, found.changes, found.unstable, after.reason[:200], flush=True)
        for kind, faulty in planted(unseen.turns[0], first) if found.golden and after.status is Status.PASS else ():
            verdict = await score(found.golden or golden, Conversation(turns=[faulty]), SETUP, judge)
            print(" planted", kind, verdict.status)
            counts.update({f"planted, {kind}": 1, f"planted, {kind}, passed": verdict.status is Status.PASS})
    return counts


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="keeps the models' raw scores for the next time")
    arguments, totals = parser.parse_args(), Counter[str]()
    judge = BuiltinJudge(Options(cache=arguments.cache))
    for runs in tests_in(arguments.data):
        totals.update(await measure(runs, judge))
    print("\n".join(f"{name}: {int(count)}" for name, count in totals.items()))


if __name__ == "__main__":
    asyncio.run(main())
