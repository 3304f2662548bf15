"""The sample test cases. Of a golden only the user's side is written; it expects what release 1 really does."""

from importlib.resources import files
from typing import Any

import yaml

from evalconsole.demo.agent import sample_agent
from evalconsole.engine.analysis.recording import golden_from
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.connectors.base import Connector, SessionStart
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.cases import Golden, Scenario, Simulation
from evalconsole.engine.schema.conversation import Conversation, UserInput
from evalconsole.engine.schema.run_setup import AgentSetup


async def sample_goldens() -> list[Golden]:
    agent = sample_agent(1)
    scripts = yaml.safe_load(files("evalconsole.demo").joinpath("goldens.yaml").read_bytes())
    async with Outbound() as http:
        connector = connector_for(AgentSetup(agent=agent), http)
        return [await _record(script, connector, agent.defaults) for script in scripts]


async def _record(script: dict[str, Any], connector: Connector, defaults: JsonObject) -> Golden:
    conversation, variables = Conversation(), defaults | script.get("variables", {})
    async with connector.session(SessionStart()) as session:
        for line in script["turns"]:
            user_input = UserInput(text=line) if isinstance(line, str) else UserInput(**line)
            turn = await session.send(user_input, variables)
            conversation.turns.append(turn)
            variables = turn.variables_after
    golden = golden_from(conversation, name=script["name"], defaults=defaults)
    return golden.model_copy(update={"notes": script["notes"], "tags": script["tags"]})


def sample_tables() -> list[Golden]:
    return list(
        map(Golden.model_validate, yaml.safe_load(files("evalconsole.demo").joinpath("tables.yaml").read_bytes()))
    )


def sample_simulations() -> list[Simulation]:
    return [Simulation.model_validate(case) for case in _cases("simulations")]


def sample_scenarios() -> list[Scenario]:
    return [Scenario.model_validate(case) for case in _cases("scenarios")]


def _cases(kind: str) -> Any:
    return yaml.safe_load(files("evalconsole.demo").joinpath("simulated.yaml").read_bytes())[kind]
