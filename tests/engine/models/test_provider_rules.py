"""Each server here refuses what its provider's documentation says that it refuses."""

import asyncio
import json

import pytest

from evalconsole.engine.common.faults import BlockedError
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.llm.base import AssistantMessage, ModelCall, ToolMessage
from evalconsole.engine.schema.conversation import Message, ToolCall, ToolResult, UserInput
from evalconsole.engine.schema.model_config import ModelConfig
from evalconsole.engine.schema.run_setup import AgentSetup
from tests.connectors.contract import talk
from tests.engine.hosted.harness import canned, library
from tests.engine.models.test_providers import FIND, HI, complete, each_provider, refusal
from tests.support.agents.hosted import calls
from tests.support.providers import KEY, PROVIDERS, Says, machine_credentials, provider
from tests.support.servers import JsonServer, Response, chat_model, completion, in_order

FINDER = library(tools=[canned("find", {"shelf": 2})])


def replies(agent, config, *inputs, **options):
    return [turn.reply for turn in talk(AgentSetup(agent=agent, agent_model=config), *inputs, **options)]


@pytest.mark.filterwarnings("error::UserWarning")
def test_claude_carries_on_after_a_hand_off_has_changed_what_its_reasoning_was_bound_to():
    def bound(request):
        body, first = request.json, server.bodies[0]
        changed = (body["system"], body["tools"]) != (first["system"], first["tools"])
        drops = body.get("thinking", {}).get("block_binding") == {"prefix_mismatch_behavior": "drop_block"}
        drops = drops and "thinking-binding-controls" in request.headers.get("anthropic-beta", "")
        if changed and "signature" in json.dumps(body["messages"]) and not drops:
            return refusal(400, type="invalid_request_error", message="The block is bound to a different conversation.")
        return script(request)

    team = library(sub_agents=[{"name": "fines"}])
    with provider("anthropic", Says(call=("hand_off", {"target": "fines"})), Says("You owe €3.")) as server:
        script, server.answer = server.answer, bound
        assert replies(team, server.config, "My fine?", "Again?") == ["You owe €3."] * 2


@pytest.mark.parametrize(
    ("address", "model"), [("/v1", "desk-gpt"), ("/deployments/desk-gpt/chat/completions?api-version=1", "gpt")]
)
def test_azure_gets_tools_through_responses(address, model):
    write = PROVIDERS["openai"][0]
    script = in_order(write(Says(call=("find", {}))), write(Says("Shelf 2")))

    def azure(request):
        if "/chat/completions" in request.path:
            return refusal(400, message="Function tools with reasoning_effort are not supported. Use /v1/responses.")
        body = request.json
        if (request.path, body["model"], request.headers["api-key"]) != ("/openai/v1/responses", "desk-gpt", KEY):
            return refusal(404, code="DeploymentNotFound")
        if any(item.get("type") == "reasoning" and not item.get("encrypted_content") for item in body["input"]):
            return refusal(404, message="No such item is stored.")
        return script(request)

    with JsonServer(azure, f"/openai{address}") as server:
        config = ModelConfig(model=model, url=server.url, key=KEY, key_header="api-key")
        assert replies(FINDER, config, "Dune?") == ["Shelf 2"]
    assert [body.get("store") for body in server.bodies] == [None, False, False]


def deepseek(*answers):
    script = in_order(*answers)

    def answer(body):
        if any(one["role"] == "assistant" and "reasoning_content" not in one for one in body["messages"]):
            return refusal(400, message="The `reasoning_content` in the thinking mode must be passed back to the API.")
        return script(body)

    return chat_model(answer)


def test_deepseek_gets_its_reasoning_back_in_every_later_request():
    asks = calls("find")
    asks.body["choices"][0]["message"]["reasoning_content"] = "A tool knows."
    with deepseek(asks, completion("Shelf 2", reasoning_content="It said 2."), "Bye") as server:
        assert replies(FINDER, ModelConfig(model="deep", url=server.url), "Dune?", "Thanks") == ["Shelf 2", "Bye"]
    sent = [one["reasoning_content"] for one in server.bodies[-1]["messages"] if one["role"] == "assistant"]
    assert (sent, len(server.requests)) == (["A tool knows.", "It said 2."], 3)


def test_deepseek_takes_a_history_that_it_did_not_write():
    history = [UserInput(text="Dune?"), ToolCall(id="a", name="find"), ToolResult(id="a", result=2), Message(text="2")]
    with deepseek("Bye") as server:
        config = ModelConfig(model="deep", url=server.url)
        assert replies(FINDER, config, "Thanks", opening=SessionStart(history=history)) == ["Bye"]


def result_as_read(name, body):
    if name == "openai":
        return body["input"][-1]["output"]
    if name == "anthropic":
        content = body["messages"][-1]["content"][0]["content"]
        assert all(block["text"].strip() for block in content), "Anthropic refuses a blank block"
        return "".join(block["text"] for block in content)
    output = body["contents"][-1]["parts"][0]["functionResponse"]["response"]
    output = output.get("output", output)
    return output if isinstance(output, str) else json.dumps(output)


@each_provider
def test_an_empty_result_or_a_list_reaches_the_model_as_it_is(name):
    results = [[], "", None, {}, 0, False, ["a"], [1, 2]]
    with provider(name, Says("None")) as server:
        for result in results:
            called = [AssistantMessage(calls=[ModelCall("a1", "find")]), ToolMessage("a1", result)]
            complete(server, [*HI, *called], tools=[FIND])
    read = [result_as_read(name, body) for body in server.bodies]
    assert read == ["[]", "", "null", "{}", "0", "false", '["a"]', "[1, 2]"]


@pytest.fixture
def waits(monkeypatch):
    """Noted, and not sat through."""
    noted, sleep = [], asyncio.sleep

    async def note(seconds):
        noted.append(seconds)
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", note)
    return noted


@pytest.mark.parametrize(("status", "headers"), [(529, {"Retry-After": 5}), (503, {"Retry-After": 5}), (529, {})])
def test_an_overload_is_waited_out(status, headers, waits):
    with provider("anthropic", Says("Hello")) as server:
        script = server.answer
        server.answer = lambda request: script(request) if sum(waits) > 3 else refusal(status, headers)
        assert complete(server).text == "Hello"
    assert len(server.requests) == 2 or not headers


@pytest.mark.parametrize(("seconds", "message"), [(5, r"HTTP 529\) for 8 attempts"), (600, "next 10 minutes")])
def test_a_lasting_overload_pauses_the_run(seconds, message, waits):
    overloaded = Response(b"", 529, {"Retry-After": seconds})
    with provider("anthropic", overloaded) as server, pytest.raises(BlockedError, match=message):
        complete(server)


def test_vertex_is_told_the_quota_project_of_the_servers_own_credentials(monkeypatch):
    machine_credentials(monkeypatch, KEY, "billed")
    with provider("vertex", Says("Hello")) as server:
        script = server.answer
        server.answer = lambda one: script(one) if one.headers["x-goog-user-project"] == "billed" else refusal(403)
        server.config = server.config.model_copy(update={"default_credentials": True})
        assert complete(server).text == "Hello"
