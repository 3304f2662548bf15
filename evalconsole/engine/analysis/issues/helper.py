"""One answer of the helper. It can only talk and propose: applying and running take a person's own click."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.engine.common.values import show
from evalconsole.engine.llm.base import ChatModel, OutputSchema
from evalconsole.engine.llm.structured import ask_for_object
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.reports.loss_report import Edit, LossReport

MOST_ASKED = 4000  # characters
_GROUPS_WITH_EXAMPLES = 3

_TASK = f"""You help a tester mend a conversational agent after a test run. {DATA_ONLY} Only `question` comes from \
the tester; answer that. `chat` is what the two of you have said so far.

reply: your answer, in plain text. Explain from `report`, and say when it does not show something. If \
`agent.editable` is false, put the wording of any change into the reply.
title: a few words that name your change; empty if you propose none.
{ABOUT_EDITS} Nothing is changed until the tester approves it, so never say that you changed or ran anything.
replaces: the ids of the `open_proposals` that your edits merge or supersede. Where several touch the same \
instruction, merge them into one.
conflicts_with: the ids of those that contradict your edits, so that only one of them should be applied.
run_again: true if the tester asks to run the tests again; they are then offered a button."""

_IDS: JsonObject = {"type": "array", "items": {"type": "integer"}}
_FIELDS: JsonObject = {"reply": TEXT, "title": TEXT, "edits": EDITS, "replaces": _IDS, "conflicts_with": _IDS}
_OUTPUT = OutputSchema("helper", object_of(_FIELDS | {"run_again": {"type": "boolean"}}))


@dataclass(frozen=True)
class Answer:
    reply: str
    title: str
    edits: list[Edit]
    replaces: list[int]
    conflicts_with: list[int]
    run_again: bool


async def answer_to(
    question: str,
    *,
    chat: Sequence[tuple[str, str]],
    report: LossReport,
    agent: AgentSpec,
    proposals: Mapping[int, Sequence[Edit]],
    model: ChatModel,
) -> Answer:
    """`chat` holds each earlier speaker and text. Raises `FaultError` or `BlockedError`."""

    def ids(given: Json) -> list[int]:
        return [one for one in proposals if isinstance(given, list) and one in given]

    def read(answer: JsonObject) -> Answer:
        return Answer(
            reply=read_text(answer, "reply"),
            title=str(answer.get("title") or "").strip() or "The helper's change",
            edits=read_edits(answer, agent),
            replaces=ids(answer.get("replaces")),
            conflicts_with=ids(answer.get("conflicts_with")),
            run_again=answer.get("run_again") is True,
        )

    groups = [briefing.group_brief(one, int(n < _GROUPS_WITH_EXAMPLES)) for n, one in enumerate(report.groups[:50])]
    opened: list[JsonObject] = [
        {"id": number, "edits": [edit.model_dump() for edit in edits]} for number, edits in proposals.items()
    ]
    said: list[JsonObject] = [{speaker: text[:1000]} for speaker, text in reversed(chat)]
    data: JsonObject = {
        "agent": briefing.agent_brief(agent, report.groups[:_GROUPS_WITH_EXAMPLES]),
        "report": {"summary": report.summary, "groups": briefing.within(groups, 7000)},
        "open_proposals": briefing.within(opened, 3000),
        "chat": briefing.within(said, 3000)[::-1],
        "question": question,
    }
    return await ask_for_object(model, _TASK, show(data), _OUTPUT, read)
