"""Times each bulk change through the API's operations, and measures its memory, at two sizes.

Each step is a process of its own, so its figures include starting up. Give DATABASE_URL an empty PostgreSQL database
to measure that in place of SQLite.
"""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.exchange import measured

SIZES = (1_000, 10_000)
TURNS = 7
NAMES = ["Anna", "Ben", "Chloé", "Dmitri", "Eun-ji"]
REPLACEMENT = {"find": "the depot", "replace": "our warehouse"}
STEPS = ["list", "accept", "undo", "preview", "replace", "rename", "refuse"]


def golden(number: int) -> dict[str, Any]:
    def turn(at: int) -> dict[str, Any]:
        greeting = f"Hello {NAMES[number % 5]}, welcome to Acme. " * (at == 0)
        text = f"{greeting}Parcel {number}-{at} has left the depot. It arrives tomorrow between 9 and 11."
        call = {"type": "tool_call", "name": "track", "args": {"id": f"{number}-{at}"}, "response": {"late": False}}
        expected = [call, {"type": "message", "text": text}]
        return {"inputs": [{"text": f"Where is parcel {number}-{at}?"}], "expectations": expected}

    return {"name": f"Case {number}", "tags": ["parcels"], "turns": [*map(turn, range(TURNS))]}


def fill(size: int) -> None:
    """The goldens, and a run in which each failed on a new greeting."""
    from apps.accounts.services import first_admin
    from apps.agents.services import agent_create
    from apps.cases.services import cases_create
    from apps.runs.choices import RunChoices
    from apps.runs.models import RunState, State
    from apps.runs.services.planning import run_plan
    from apps.runs.services.runs import run_close, run_start
    from apps.runs.transcripts import transcript_rows, transcripts_create
    from evalconsole.engine.schema.agents import AgentSpec
    from evalconsole.engine.schema.cases import Golden
    from evalconsole.engine.schema.conversation import Message, Turn
    from evalconsole.engine.schema.verdicts import Check, Kind, Outcome

    connector = {"type": "webhook", "url": "http://127.0.0.1:9/", "supports": ["history"]}  # it is never called
    agent = agent_create(spec=AgentSpec.model_validate({"name": f"bench {size}", "connector": connector}))
    goldens = [Golden(**golden(number)) for number in range(size)]
    goldens[-1].turns[-1].expectations[-1].text = "It arrives tomorrow between 9 and 11."  # type: ignore[union-attr]
    cases_create(agent=agent, definitions=goldens, user=first_admin(), origin="Benchmark")
    plan = run_plan(agent=agent, cases=agent.cases.all(), choices=RunChoices())
    run = run_start(plan=plan, user=first_admin(), reserved=True)
    rows = []
    for number, result_id in enumerate(run.results.order_by("pk").values_list("pk", flat=True)):
        expected = golden(number)["turns"][0]["expectations"][1]["text"]
        said = expected.replace("Hello", "Hi").replace("welcome to", "thanks for calling")
        check = Check(kind=Kind.SEMANTIC_MATCH, outcome=Outcome.FAIL, reason="", expected=expected, actual=said)
        turn = Turn(inputs=goldens[number].turns[0].inputs, steps=[Message(text=said)])
        rows.append(transcript_rows(result_id, run.pk, [turn], [[check]]))
    transcripts_create(rows)
    run.results.update(state=State.FAIL)
    run_close(run, RunState.COMPLETED)


def step(name: str, size: int) -> None:
    from django.db.models import Sum

    from apps.accounts.services import first_admin
    from apps.agents.models import Agent
    from apps.api.resources.cases import bulk_changes as api
    from apps.core.errors import RefusedError
    from evalconsole.engine.analysis.rewriting.wording import Wording

    agent, user = Agent.objects.get(name=f"bench {size}"), first_admin()
    if name == "list":
        [difference] = api.list_differences(agent.runs.get(), api.DifferenceQuery()).items
        count = difference.cases
    elif name == "accept":
        *_, edit = Wording(["Hello Al, welcome to Acme."], "Hi Al, thanks for calling Acme.").edits
        count = api.accept_differences(agent.runs.get(), api.ChosenDifferences(ids=[edit.id]), user).case_count
    elif name == "undo":
        count = api.undo_bulk_change(agent.bulk_changes.get(), api.Undoing(), user).count
    elif name == "preview":
        count = api.preview_replacement(agent, api.Replacing.model_validate(REPLACEMENT)).case_count
    elif name == "replace":
        count = api.replace_in_cases(agent, api.ConfirmedReplacing.model_validate(REPLACEMENT), user).case_count
    elif name == "rename":
        renaming = api.ConfirmedRenaming.model_validate({"renames": [{"kind": "tool", "old": "track", "new": "find"}]})
        count = api.rename_in_cases(agent, renaming, user).case_count
    else:  # this would leave the last turn of the last case with an empty reply
        before, count = agent.cases.aggregate(Sum("revision")), 0
        try:
            api.replace_in_cases(agent, api.ConfirmedReplacing(find="It arrives tomorrow between 9 and 11."), user)
        except RefusedError:
            count = size if agent.cases.aggregate(Sum("revision")) == before else 0
    if count != size:
        sys.exit(f"{name}: {count} test cases, not {size}")


def main() -> None:
    database = {"DATABASE_URL": os.environ.get("DATABASE_URL", ""), "PYTHONPATH": str(Path.cwd())}
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            for name in ("fill", *STEPS):
                figures = measured(folder, sys.executable, "-m", "benchmarks.bulk_changes", name, str(size), **database)
                if name in STEPS:
                    print(f"{name:8}{size:7,} cases: {figures}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        from evalconsole.cli.base import prepare

        prepare()
        fill(int(sys.argv[2])) if sys.argv[1] == "fill" else step(sys.argv[1], int(sys.argv[2]))
    else:
        main()
