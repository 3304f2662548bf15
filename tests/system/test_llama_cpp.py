"""The wire, against a real llama.cpp server. The model is far too small to say anything about quality."""

import jsonschema
import pytest

from evalconsole.engine.common.faults import Party
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.llm import chat_model_for
from evalconsole.engine.llm.base import OutputSchema, UserMessage
from evalconsole.engine.llm.text import json_object
from evalconsole.engine.schema.agents import AgentSpec, HostedConfig
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.model_config import ModelConfig
from evalconsole.engine.schema.run_setup import AgentSetup
from evalconsole.engine.schema.usage import metering
from tests.engine.harness import with_client

for package in ("xllamacpp", "gguf", "ml_dtypes"):
    pytest.importorskip(package)


@pytest.fixture(scope="module")
def config():
    from tests.support.llama_cpp import llama_server

    with llama_server() as url:
        yield ModelConfig(model="smollm2", url=url, input_price=1, output_price=2)


def test_a_hosted_agent_holds_a_conversation(config):
    agent = AgentSpec(name="guide", connector=HostedConfig(), instructions="Answer in one short sentence.", timeout=180)
    first, second = {}, {}

    async def talk(http):
        async with connector_for(AgentSetup(agent=agent, agent_model=config), http).session(SessionStart()) as session:
            with metering(first):
                answer = await session.send(UserInput(text="What is the capital of France?"), {})
            with metering(second):
                return answer, await session.send(UserInput(text="Which country is that city in?"), {})

    answer, follow_up = with_client(talk)
    assert "Paris" in answer.reply
    assert "France" in follow_up.reply  # which only the first turn names
    before, after = first["agent"], second["agent"]
    assert 0 < before.output_tokens < before.input_tokens + before.output_tokens < after.input_tokens
    assert after.cost == pytest.approx((after.input_tokens + 2 * after.output_tokens) / 1e6)


def test_a_schema_constrains_the_reply(config):
    """The prompt says nothing of JSON, so only the schema on the wire can give the reply its shape."""
    properties = {"verdict": {"type": "string", "enum": ["met", "unmet"]}, "score": {"enum": [0, 1, 2, 3, 4]}}
    schema = {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}

    def ask(http):
        model = chat_model_for(config, http, Party.JUDGE)
        return model.complete("", [UserMessage("How was your day?")], output=OutputSchema("verdict", schema))

    jsonschema.validate(json_object(with_client(ask).text), schema)
