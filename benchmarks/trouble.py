"""How well does History's order find the conversations that failed, with no connected model?

    python -m benchmarks.trouble DATA [--hallucination] [--local-model] [--cache FILE]

DATA holds goal_outcomes.jsonl and airline_policy.md, which are scored; and conversations.jsonl, whose scripted
dialogues show the false alarms of the signs.
"""

import argparse
import asyncio
import random
import time
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.judge.rows import Record, records
from evalconsole.engine.analysis.history.scoring import causes_of, score_logged, trouble_of
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import Options, judge_for
from evalconsole.engine.judges.listener import Listener
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.reports.history import Criteria
from evalconsole.engine.schema.run_setup import AgentSetup
from evalconsole.engine.schema.verdicts import Status, Verdict
from evalconsole.formats.logs.reading import read_conversation

CHANGES = ("book_", "cancel_", "update_", "send_")  # the airline's tools that change its data
RESAMPLES = 2000


class Row(NamedTuple):
    task: str
    failed: bool
    rank: float
    flagged: bool


def turns_of(lines: list[Record]) -> list[Turn]:
    """As an upload would give them."""
    history: list[Record] = []
    for line in lines:
        history += [{"type": "user" if line["role"] == "user" else "message", "text": line["text"]}] * bool(
            line["text"]
        )
        for call in line.get("tool_calls", []):
            history.append({"type": "tool_call", "name": call["name"], "args": call["args"]})
            history.append({"type": "tool_result", "result": call.get("response")})
    return read_conversation({"history": list(history)}).turns


def lines_of(dialogue: Record) -> list[Record]:
    return [
        line
        for turn in dialogue["turns"]
        for line in (
            {"role": "user", "text": turn["user"]},
            {"role": "agent", "text": "", "tool_calls": turn.get("tool_calls", [])},
            {"role": "agent", "text": turn["agent"]},
        )
    ]


async def verdicts_of(logs: list[list[Turn]], policy: str, criteria: Criteria, options: Options) -> list[Verdict]:
    agent = {"name": "Logged", "connector": {"type": "webhook", "url": "http://a.invalid"}, "instructions": policy}
    setup, listener = AgentSetup.model_validate({"agent": agent}), Listener(options)
    async with Outbound() as http:
        judge = judge_for(None, http, options)
        return [(await score_logged(turns, setup, criteria, judge, listener)).verdict for turns in logs]


def auc(rows: list[Row]) -> float:
    """The chance that a failed conversation stands above one that did not fail; a tie counts half."""
    failed, others = ([row.rank for row in rows if row.failed is label] for label in (True, False))
    return fmean((one > other) + (one == other) / 2 for one in failed for other in others)


def report(name: str, rows: list[Row]) -> None:
    by_task = [[row for row in rows if row.task == task] for task in dict.fromkeys(row.task for row in rows)]
    draw = random.Random(0)
    samples = ([row for task in draw.choices(by_task, k=len(by_task)) for row in task] for _ in range(RESAMPLES))
    areas = sorted(auc(sample) for sample in samples if len({row.failed for row in sample}) == 2)
    failed, flagged = [row for row in rows if row.failed], [row for row in rows if row.flagged]
    print(
        f"  {name:28} AUC {auc(rows):.2f} ({areas[len(areas) // 40]:.2f} to {areas[-len(areas) // 40]:.2f}), "
        f"{fmean(row.failed == row.flagged for row in rows):.0%} right; flags {len(flagged)}, "
        f"among them {sum(row.failed for row in flagged)} of the {len(failed)} that failed"
    )


def summarise(verdicts: list[Verdict], started: float) -> None:
    causes = Counter(cause.label for verdict in verdicts for cause in causes_of(verdict))
    statuses = Counter(verdict.status.value for verdict in verdicts)
    print(f"  {dict(statuses)}; {dict(causes)}; {(time.monotonic() - started) / len(verdicts):.1f} s each", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--hallucination", action="store_true", help="besides the signs of trouble")
    parser.add_argument("--local-model", action="store_true", help="or else a doubtful claim stays undecided")
    parser.add_argument("--cache", type=Path)
    given = parser.parse_args()
    options = Options(cache=given.cache, local_model=given.local_model)

    outcomes, started = records(given.data, "goal_outcomes"), time.monotonic()
    logs = [turns_of(record["transcript"]) for record in outcomes]
    policy = (given.data / "airline_policy.md").read_text("utf-8")
    verdicts = asyncio.run(verdicts_of(logs, policy, Criteria(hallucination=given.hallucination), options))
    print("goal_outcomes")
    summarise(verdicts, started)
    changed = [any(call.name.startswith(CHANGES) for turn in log for call in turn.tool_calls) for log in logs]
    rankings = {
        "History": [(trouble_of(verdict), verdict.status is Status.FAIL) for verdict in verdicts],
        "The agent attempted a change": [(int(one), one) for one in changed],
    }
    for title, with_doubtful in (("Rows with a sound label", False), ("All rows", True)):
        kept = [at for at, record in enumerate(outcomes) if with_doubtful or not record["reference_revised"]]
        print(f"{title} ({len(kept)})")
        for name, ranks in rankings.items():
            report(name, [Row(outcomes[at]["goal"], not outcomes[at]["achieved"], *ranks[at]) for at in kept])

    print("conversations, by the signs alone")
    started, logs = time.monotonic(), [turns_of(lines_of(one)) for one in records(given.data, "conversations")]
    summarise(asyncio.run(verdicts_of(logs, "", Criteria(hallucination=False), options)), started)


if __name__ == "__main__":
    main()
