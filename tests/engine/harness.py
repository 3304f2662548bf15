"""Builds goldens briefly, and runs them through real servers."""

import asyncio
from dataclasses import dataclass

from evalconsole.engine.checks import score_golden
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.execution.replay import replay_golden
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import judge_for
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Golden
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.run_setup import ModelConfig, RunSetup
from evalconsole.engine.schema.verdicts import Verdict
from tests.support.judge import SMALL_MODELS
from tests.support.servers import approve, chat_model, data_of, task_of, webhook_agent

EVERYTHING = ["history", "tool_fakes", "start_agent"]
NEVER_CALLED = "http://agent.invalid/"


def turn(text, *expectations, **fields):
    """An expectation given as text is a reply to match by meaning."""
    expected = [reply(one) if isinstance(one, str) else one for one in expectations]
    return {"inputs": [{"text": text}] if text else [], "expectations": expected} | fields


def reply(text, match="semantic", **fields):
    return {"type": "message", "text": text, "match": match} | fields


def tool(name, args=None, response=None, **fields):
    return {"type": "tool_call", "name": name, "args": args or {}, "response": response} | fields


def handoff(target, **fields):
    return {"type": "handoff", "target": target} | fields


def variables(values, **fields):
    return {"type": "variables", "values": values} | fields


def golden(*turns, name="Case", **fields):
    return Golden(name=name, turns=turns, **fields)


def setup_for(url=NEVER_CALLED, model_url=None, *, connector=None, agent=None, run=None, **settings):
    config = {"type": "webhook", "url": url, "supports": EVERYTHING} | (connector or {})
    return RunSetup(
        agent=AgentSpec(name="library", connector=config, **(agent or {})),
        settings={"goldens": settings},
        judge=ModelConfig(model="scripted", url=model_url) if model_url else None,
        **(run or {}),
    )


def with_client(work, allowed_hosts=()):
    async def main():
        async with Outbound(allowed_hosts) as http:
            return await work(http)

    return asyncio.run(main())


def replay(case, setup):
    return with_client(lambda http: replay_golden(case, setup, connector_for(setup, http)))


def score(case, conversation, setup):
    return with_client(lambda http: score_golden(case, conversation, setup, judge_for(setup.judge, http, SMALL_MODELS)))


@dataclass
class Result:
    conversation: Conversation
    verdict: Verdict
    sent: list  # the bodies that the agent got
    asked: list  # and those that the judge got

    @property
    def status(self):
        return self.verdict.status

    def asked_for(self, task):
        return [data_of(body) for body in self.asked if task_of(body) == task]

    def checks(self, kind):
        return [check for check in self.verdict.checks if check.kind == kind]

    def check(self, kind):
        [only] = self.checks(kind)
        return only


def run(case, answer, judge=approve, **options):
    """`answer` is a script for `webhook_agent`, or the one reply that it always gives."""
    with webhook_agent(answer if callable(answer) else lambda _: answer) as agent, chat_model(judge) as model:
        setup = setup_for(agent.url, model.url, **options)
        conversation = replay(case, setup)
        return Result(conversation, score(case, conversation, setup), agent.bodies, model.bodies)
