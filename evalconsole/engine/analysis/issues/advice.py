"""A language model's account of why a group fails, and what would mend it."""

import asyncio
from collections.abc import Sequence

from evalconsole.engine.analysis.issues import briefing
from evalconsole.engine.analysis.issues.briefing import (
    ABOUT_EDITS,
    DATA_ONLY,
    EDITS,
    TEXT,
    object_of,
    read_edits,
    read_text,
)
from evalconsole.engine.analysis.issues.grouping import SAMPLES
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.common.values import show
from evalconsole.engine.llm.base import ChatModel, OutputSchema
from evalconsole.engine.llm.structured import ask_for_object
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.reports.loss_report import Advice, Edit, Group

MOST_ADVISED = 20
_MOST_SHOWN = 8

_EXPLAIN = f"""You find out why a conversational agent fails its tests. {DATA_ONLY}

`failures` describes one group of failures with the same evidence.
cause: why it happens, in one or two sentences. Say so if the examples do not show why.
blame: "test" only if the examples show that the agent did right and the test expects the wrong thing; else "agent".
fix: what to change, in words, with the wording to use.
{ABOUT_EDITS} Give none if the test is to blame."""
_BLAME: JsonObject = {"type": "string", "enum": ["agent", "test"]}
_EXPLANATION = OutputSchema("advice", object_of({"cause": TEXT, "blame": _BLAME, "fix": TEXT, "edits": EDITS}))

_IMPROVE = f"""You improve a conversational agent, one step at a time. {DATA_ONLY}

`failures` lists its groups of failures. `rejected` lists earlier changes that did not help: try something else.
fix: what you change and why, in one or two sentences.
{ABOUT_EDITS} Give none if no change of these texts would help."""
_IMPROVEMENT = OutputSchema("improvement", object_of({"fix": TEXT, "edits": EDITS}))


async def advise(groups: Sequence[Group], agent: AgentSpec, model: ChatModel) -> None:
    """Add advice, or the reason why there is none, to the largest groups of the agent's faults."""

    async def explain(group: Group) -> None:
        def read(answer: JsonObject) -> tuple[Advice, bool]:
            faulty_test = answer.get("blame") == "test"
            edits = [] if faulty_test else read_edits(answer, agent)
            return Advice(cause=read_text(answer, "cause"), fix=read_text(answer, "fix"), edits=edits), faulty_test

        data: JsonObject = {"agent": briefing.agent_brief(agent, [group])}
        data["failures"] = briefing.group_brief(group, SAMPLES)
        try:
            group.advice, faulty_test = await ask_for_object(model, _EXPLAIN, show(data), _EXPLANATION, read)
            group.blame = "test" if faulty_test else "agent"
        except (FaultError, BlockedError) as error:
            group.advice_error = str(error)

    faults = [group for group in groups if group.blame == "agent"]
    for group in faults[MOST_ADVISED:]:
        group.advice_error = f"Only the {MOST_ADVISED} largest groups get advice."
    await asyncio.gather(*map(explain, faults[:MOST_ADVISED]))


async def next_change(
    groups: Sequence[Group], agent: AgentSpec, rejected: Sequence[str], model: ChatModel
) -> tuple[str, list[Edit]]:
    """One change for all the groups, in words and as edits. Raises `FaultError` or `BlockedError`."""
    shown = groups[:_MOST_SHOWN]
    data: JsonObject = {
        "agent": briefing.agent_brief(agent, shown),
        "failures": briefing.within([briefing.group_brief(group, 2) for group in shown], 11_000),
        "rejected": [text[:300] for text in rejected[-5:]],
    }
    return await ask_for_object(
        model, _IMPROVE, show(data), _IMPROVEMENT, lambda answer: (read_text(answer, "fix"), read_edits(answer, agent))
    )
