"""Measure a judge against labelled replies.

    python -m benchmarks.judge.measure DATA [--model NAME --url URL] [--only SET ...] [--rows N] [--mistakes]

Without --model it measures the built-in judge as it ships. Its weights were fitted to most of these sets, so take its
figures from benchmarks.judge.fit, which cross-validates. A model's key is read from EVALCONSOLE_MODEL_KEY. A check
that ends in an error counts as wrong.
"""

import argparse
import asyncio
import os
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.judge.rows import SETS, Answer, Row, load
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import judge_for
from evalconsole.engine.judges.base import Judge
from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.schema.run_setup import ModelConfig

Outcomes = Sequence[tuple[Row, Answer | None]]  # `None`: the judge gave no verdict


async def judged(rows: Sequence[Row], judge: Judge, concurrency: int = 1) -> Outcomes:
    slots = asyncio.Semaphore(concurrency)

    async def attempt(row: Row) -> tuple[Row, Answer | None]:
        async with slots:
            try:
                return row, await row.check(judge)
            except FaultError:
                return row, None

    return await asyncio.gather(*map(attempt, rows))


def report(name: str, outcomes: Outcomes, *, mistakes: bool = False) -> None:
    def share(hits: list[bool]) -> str:
        return f"{fmean(hits):.1%} ({sum(hits)}/{len(hits)})" if hits else "--"

    right = [(row, answer is not None and answer.passed == row.good) for row, answer in outcomes]
    by_label = [hits for good in (True, False) if (hits := [hit for row, hit in right if row.good == good])]
    print(f"\n{name}: {fmean(map(fmean, by_label)):.1%} balanced, {share([hit for _, hit in right])} right")
    for good, title in ((True, "false alarms"), (False, "false passes")):
        print(f"  {title}: {share([bool(one and one.passed != good) for row, one in outcomes if row.good == good])}")
    stages = Counter((one.judgement.stage or "no stage") if one else "error" for _, one in outcomes)
    print("  decided by:", ", ".join(f"{stage} {count / len(outcomes):.0%}" for stage, count in stages.most_common()))
    for kind in sorted({row.kind for row, _ in right}):
        print(f"  right on {kind}: {share([hit for row, hit in right if row.kind == kind])}")
    for row, answer in outcomes if mistakes else []:
        if answer and answer.passed != row.good:
            print(f"  {row.group}, {row.kind}, {answer.judgement.stage}: {answer.judgement.reason}")


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="*", choices=SETS, default=list(SETS), help="the sets to measure on")
    parser.add_argument("--cache", type=Path, help="keeps the built-in judge's raw scores for the next time")
    parser.add_argument("--mistakes", action="store_true", help="print the reason of each wrong verdict")
    return parser


async def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--model")
    parser.add_argument("--url", help="of an OpenAI-compatible server, ending in /v1")
    parser.add_argument("--rows", type=int, help="a seeded sample of each set, for a slow or costly model")
    given = parser.parse_args()
    if bool(given.model) != bool(given.url):
        parser.error("--model and --url go together")
    settings = {"model": given.model, "url": given.url, "key": os.environ.get("EVALCONSOLE_MODEL_KEY")}
    model = ModelConfig(**settings) if given.model else None
    async with Outbound() as http:
        judge = judge_for(model, http, Options(cache=given.cache))
        print(judge.name)
        for name in given.only:
            rows = load(given.data, name)
            if given.rows and given.rows < len(rows):
                rows = random.Random(0).sample(rows, given.rows)
            outcomes = await judged(rows, judge, model.concurrency if model else 1)
            report(name, outcomes, mistakes=given.mistakes)


if __name__ == "__main__":
    asyncio.run(main())
