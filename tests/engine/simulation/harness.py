"""Builds scenarios and simulations briefly, and runs them through real servers."""

from dataclasses import dataclass

from evalconsole.engine.connectors import connector_for
from evalconsole.engine.execution.runner import converse, score
from evalconsole.engine.judges import judge_for
from evalconsole.engine.schema.cases import Scenario, Simulation
from evalconsole.engine.schema.run_setup import ModelConfig
from evalconsole.engine.schema.settings import SimulatedSettings
from tests.engine.harness import Result, setup_for, with_client
from tests.support.agents.simulated import play
from tests.support.judge import SMALL_MODELS
from tests.support.servers import chat_model, data_of, task_of, webhook_agent

HONOURED = ["tool_fakes", "tool_intercepts"]


def goal(text, criteria="", **fields):
    return {"type": "goal", "goal": text, "success_criteria": criteria} | fields


def utterance(text, criteria=""):
    return {"type": "utterance", "text": text, "success_criteria": criteria}


def event(name, criteria=""):
    return {"type": "event", "event": name, "success_criteria": criteria}


def simulation(*steps, name="Renew a loan", **fields):
    return Simulation(name=name, steps=steps, **fields)


def scenario(*expectations, goal="Renew a loan", name="Renewal", **fields):
    return Scenario(name=name, goal=goal, expectations=expectations, **fields)


def setup_with(url="http://agent.invalid/", model_url="http://model.invalid/v1", *, settings=None, **options):
    setup = setup_for(url, model_url, **{"connector": {"supports": HONOURED}} | options)
    setup.user_model = ModelConfig(model="actor", url=model_url) if model_url else None
    setup.settings.simulated = SimulatedSettings(**settings or {})
    return setup


@dataclass
class Simulated(Result):
    live: list  # what `on_turn` got

    @property
    def heard(self):
        return [next(iter(body["input"].values())) for body in self.sent]

    @property
    def steps(self):
        return [step.status for step in self.conversation.steps]

    def questions(self, task):
        return [data_of(body) for body in self.asked if task_of(body) == task]


def run(case, answer="Done.", script=None, *, persona=None, **options):
    """`answer` is a script for `webhook_agent`, or the one reply that it always gives."""
    live = []

    async def on_turn(conversation):
        live.append(conversation)

    async def work(http):
        judge = judge_for(setup.judge, http, SMALL_MODELS)
        held = await converse(case, setup, connector_for(setup, http), judge, http, persona=persona, on_turn=on_turn)
        stored = type(held).model_validate_json(held.model_dump_json())
        return stored, await score(case, stored, setup, judge)

    reply = answer if callable(answer) else lambda _: answer
    with webhook_agent(reply, HONOURED) as agent, chat_model(script or play()) as model:
        setup = setup_with(agent.url, model.url, **options)
        return Simulated(*with_client(work), agent.bodies, model.bodies, live)
