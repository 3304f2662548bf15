"""How do scenarios fare with no connected model, against a right and a broken rule-based agent?

    python -m benchmarks.scenarios [--cache FILE]

No scenario has expectations, so each verdict rests on the local model's reading of the user's goal. Every
conversation is printed, since only reading them shows the role slips that got through.
"""

import argparse
import asyncio
import re
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import yaml

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.execution.runner import converse, score
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import Options, judge_for, local_writer
from evalconsole.engine.schema.cases import Fact, Scenario
from evalconsole.engine.schema.conversation import EndReason, Message, Turn, UserInput
from evalconsole.engine.schema.personas import BUILT_IN_PERSONAS
from evalconsole.engine.schema.run_setup import RunSetup

MAX_TURNS = 5
PARDON = {"en": "What can I do for you?", "de": "Was kann ich für Sie tun?", "es": "¿En qué puedo ayudarle?"}
SETUP = RunSetup.model_validate(
    {"agent": {"name": "Rules", "connector": {"type": "webhook", "url": "http://a.invalid"}}}
)


class RuleAgent:
    """A connector and its one session."""

    def __init__(self, entry: dict[str, Any], build: str) -> None:
        self._outcome = entry[build]
        self._needs = [(PARDON[entry.get("language", "en")], entry["topic"]), *entry.get("asks", {}).items()]
        self._heard = ""
        self.answers = 0  # how often it has given its outcome

    @asynccontextmanager
    async def session(self, _: object) -> AsyncIterator["RuleAgent"]:
        yield self

    async def send(self, user_input: UserInput, variables: JsonObject, *_: object, **__: object) -> Turn:
        self._heard += f"\n{user_input.text}"
        question = next((text for text, needed in self._needs if not re.search(f"(?i){needed}", self._heard)), None)
        self.answers += question is None
        return Turn(inputs=[user_input], variables=variables, steps=[Message(text=question or self._outcome)])


async def play(entry: dict[str, Any], build: str, options: Options, http: Outbound) -> Counter[str]:
    case = Scenario(
        name=entry["goal"],
        goal=entry["goal"],
        language=entry.get("language", "en"),
        facts=[Fact(name=name, value=value) for name, value in entry.get("facts", {}).items()],
        goal_should_be="refused" if entry.get("refused") else "satisfied",
        max_turns=MAX_TURNS,
    )
    persona = next((one for one in BUILT_IN_PERSONAS if one.name == entry.get("persona")), None)
    agent: Any = RuleAgent(entry, build)
    judge, started = judge_for(None, http, options), time.monotonic()
    conversation = await converse(case, SETUP, agent, judge, http, persona=persona, local=local_writer(options))
    verdict = await score(case, conversation, SETUP, judge)
    print(f"\n{build}: {case.goal} {verdict.status}, {conversation.ending}. {verdict.reason}")
    for turn in conversation.turns:
        print(f"  user: {turn.inputs[0].text}\n  agent: {turn.reply}", flush=True)
    in_time = conversation.ending is EndReason.USER_ENDED and agent.answers in (1, 2)  # the second answers a goodbye
    counts = {"reached the outcome": agent.answers > 0, "stopped in time": in_time, verdict.status.value: 1}
    return Counter(counts | {"seconds": round(time.monotonic() - started)})


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cache", type=Path, help="keeps the models' raw scores for the next time")
    options = Options(cache=parser.parse_args().cache)
    entries = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    totals: dict[str, Counter[str]] = {"right": Counter(), "broken": Counter()}
    async with Outbound() as http:
        for entry in entries:
            for build, total in totals.items():
                total.update(await play(entry, build, options, http))
    for build, total in totals.items():
        print(f"\n{build} agent, {len(entries)} scenarios:", ", ".join(f"{name} {int(n)}" for name, n in total.items()))


if __name__ == "__main__":
    asyncio.run(main())
