"""However large the run and the agent, what a model is shown stays small."""

import pytest

from evalconsole.engine.analysis.issues.advice import MOST_ADVISED, advise, next_change
from evalconsole.engine.analysis.issues.edits import EditError, edited
from evalconsole.engine.analysis.issues.grouping import groups_of
from evalconsole.engine.analysis.issues.helper import MOST_ASKED, answer_to
from evalconsole.engine.common.faults import Party
from evalconsole.engine.llm import chat_model_for
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.model_config import ModelConfig
from evalconsole.engine.schema.reports.loss_report import Edit, LossReport
from evalconsole.engine.schema.reports.records import ResultRecord
from tests.engine.harness import golden, replay, reply, score, setup_for, tool, turn, with_client
from tests.support.agents.shop import shop_model
from tests.support.servers import chat_model, webhook_agent

LONG = "word " * 20_000
TEAM = AgentSpec(
    name="shop",
    connector={"type": "hosted"},
    instructions="Greet. Greet again.",
    sub_agents=[{"name": "billing", "description": "Money", "instructions": "Refund nothing."}],
    tools=[{"name": "refund", "description": "Refunds"}],
)


def thousands_of_failures():
    with webhook_agent(lambda _: LONG) as agent:
        setup = setup_for(agent.url)
        cases = [golden(turn(LONG, tool(f"tool_{n}", {"text": LONG}), reply(LONG + "!", "equals"))) for n in range(60)]
        conversation = replay(cases[0], setup)
    verdicts = [score(case, conversation, setup) for case in cases]
    results = (
        ResultRecord(
            id=n,
            case=cases[n % 60].model_copy(update={"name": f"Case {n}"}),
            case_revision=1,
            repeat=1,
            status="fail",
            conversation=conversation,
            verdict=verdicts[n % 60],
        )
        for n in range(3000)
    )
    return groups_of(results, setup)


def test_every_request_stays_small_on_a_run_with_thousands_of_failures():
    groups = thousands_of_failures()
    many = [{"name": f"part{n}", "description": LONG, "instructions": LONG} for n in range(30)]
    agent = AgentSpec(name="shop", connector={"type": "hosted"}, instructions=LONG, sub_agents=many)
    nothing = {"fix": "None", "edits": []}

    async def consult(http):
        model = chat_model_for(ModelConfig(model="scripted", url=server.url), http, Party.JUDGE)
        await advise(groups, agent, model)
        await next_change(groups, agent, [LONG] * 20, model)
        await answer_to(
            "?" * MOST_ASKED,
            chat=[("tester", LONG)] * 200,
            report=LossReport(summary="", groups=groups),
            agent=agent,
            proposals={n: [Edit(part="instructions", replace="Be kind. " * 50)] for n in range(200)},
            model=model,
        )

    with chat_model(shop_model(improvement=nothing, helper={"reply": "No"})) as server:
        with_client(consult)
    assert sum(len(group.examples) for group in groups) == 3000
    assert [bool(group.advice) for group in groups] == [True] * MOST_ADVISED + [False] * (60 - MOST_ADVISED)
    sizes = [sum(len(message["content"]) for message in body["messages"]) for body in server.bodies]
    assert (len(sizes), max(sizes) < 33_000) == (MOST_ADVISED + 2, True), max(sizes)


def test_edits_reach_any_sub_agent_and_tool():
    edits = [
        Edit(part="instructions", name="billing", find="nothing", replace="late orders"),
        Edit(part="tool_description", name="refund", replace="Needs the order's id."),
    ]
    changed = edited(TEAM, edits + edits)
    assert changed.sub_agents[0].instructions == "Refund late orders."
    assert changed.tools[0].description == "Refunds\n\nNeeds the order's id."
    assert TEAM.tools[0].description == "Refunds"


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"find": "Greet"}, "occurs more than once"),
        ({"name": "shipping"}, "no sub-agent “shipping”"),
        ({"replace": "{% if tier %}"}, "it would break the instructions"),
    ],
)
def test_an_edit_that_does_not_fit_is_refused(edit, cause):
    with pytest.raises(EditError, match=cause):
        edited(TEAM, [Edit(**{"part": "instructions", "replace": "Hello"} | edit)])
