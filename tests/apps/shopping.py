"""Red runs of `tests.support.agents.shop`, in this process."""

from apps.agents.services import agent_create
from apps.core import jobs
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Golden
from tests.apps.factories import add_cases, finished_run
from tests.support.agents.shop import SHOP, courier_case, shop_model


def shop(cases=4):
    agent = agent_create(spec=AgentSpec(**SHOP))
    add_cases(agent, *(Golden(**courier_case(number)) for number in range(cases)))
    return agent


def reported(run):
    jobs.work_off()
    return run


def red_run(model, cases=4, find_issues=True, **answers):
    model.script = shop_model(**answers)
    return reported(finished_run(shop(cases), find_issues=find_issues))
