"""How often do simulations, as newcomers word them, behave sensibly with the built-in user and judge?

    python benchmarks/simulations.py [--set NAME] [--show] [--local-user]

A simulation behaves sensibly if it completes just the steps that its label says, and has the status that follows.
"""

import argparse
import asyncio
import time
from pathlib import Path
from typing import Any

import yaml

from evalconsole.demo.agent import sample_agent
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.execution.runner import score
from evalconsole.engine.execution.simulation.agenda import BuiltinUser
from evalconsole.engine.execution.simulation.dialogue import simulate
from evalconsole.engine.execution.simulation.local import LocalActor
from evalconsole.engine.execution.simulation.users import ModelUser
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import judge_for, local_writer
from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.schema.cases import GoalStep, Simulation
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.verdicts import Status


async def behaves_sensibly(entry: dict[str, Any], http: Outbound, show_all: bool, local_user: bool) -> bool:
    case = Simulation(name=entry["name"], steps=[GoalStep(**step) for step in entry["steps"]])
    setup = RunSetup(agent=sample_agent(entry.get("release", 1)))
    judge = judge_for(None, http, Options())
    writer = local_writer(Options()) if local_user else None
    user = ModelUser(LocalActor(writer, None, "en"), judge, None) if writer else BuiltinUser("en")
    conversation = await simulate(case, setup, connector_for(setup, http), judge, user, None)
    verdict = await score(case, conversation, setup, judge)
    completed = sum(step.status == "complete" for step in conversation.steps)
    status = Status.PASS if entry["completes"] == len(case.steps) else Status.FAIL
    sensible = (completed, verdict.status) == (entry["completes"], status)
    if show_all or not sensible:
        print(f"\n{'ok' if sensible else 'MISS'}: {case.name}: {verdict.status} with {completed} complete")
        print(f"  expected {status} with {entry['completes']}. {verdict.reason}")
        print_transcript(case, conversation)
    return sensible


def print_transcript(case: Simulation, conversation: Conversation) -> None:
    for step, outcome in zip(case.steps, conversation.steps, strict=True):
        for turn in (conversation.turns[number - 1] for number in outcome.turns):
            print(f"    user: {turn.inputs[0].text}\n    agent: {' '.join(turn.reply.splitlines())}")
        if outcome.turns:
            print(f"  {outcome.status} [{step.success_criteria or step.label}]: {outcome.justification}")


async def main() -> None:
    sets = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--set", choices=list(sets), help="run only this set")
    parser.add_argument("--show", action="store_true", help="print every conversation, not only the misses")
    parser.add_argument("--local-user", action="store_true", help="have the local model play the user")
    options = parser.parse_args()
    async with Outbound() as http:
        for name in [options.set] if options.set else sets:
            started = time.monotonic()
            sensible = [await behaves_sensibly(entry, http, options.show, options.local_user) for entry in sets[name]]
            print(
                f"\n{name}: {sum(sensible)} of {len(sensible)} behaved sensibly, in {time.monotonic() - started:.0f} s"
            )


if __name__ == "__main__":
    asyncio.run(main())
