import asyncio
import threading
import time

import pytest

from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.llm import chat_model_for
from evalconsole.engine.llm.base import AssistantMessage, OutputSchema, ToolMessage, Usage, UserMessage
from evalconsole.engine.schema.agents import Tool
from evalconsole.engine.schema.conversation import Image
from evalconsole.engine.schema.run_setup import ModelConfig
from evalconsole.engine.schema.usage import Spent, metering
from tests.engine.harness import with_client
from tests.support.servers import Response, chat_model, completion, in_order

HI = [UserMessage("Hi")]


def model_at(http, server, **config):
    return chat_model_for(ModelConfig(model="small-1", **{"url": server.url} | config), http, Party.SIMULATED_USER)


def complete(server, messages=HI, config=None, **options):
    return with_client(lambda http: model_at(http, server, **(config or {})).complete("Be brief.", messages, **options))


def calling(arguments, **fields):
    return completion(
        None, "tool_calls", tool_calls=[{"id": "c1", "function": {"name": "find", "arguments": arguments}} | fields]
    )


def test_a_request_has_one_system_message_the_key_and_no_tuning():
    with chat_model(in_order("Hello")) as server:
        assert complete(server, config={"key": "k-123", "url": f"{server.url}/?api-version=1"}).text == "Hello"
    [request] = server.requests
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions?api-version=1", "Bearer k-123")
    assert request.json == {
        "model": "small-1",
        "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}],
    }


def test_a_call_goes_back_with_its_signature_and_its_result():
    signature = {"google": {"thought_signature": "abc"}}
    with chat_model(in_order(calling('{"title": "Dune"}', extra_content=signature), "Found")) as server:
        [made] = complete(server, tools=[Tool(name="find", fakes=[{"response": 1}])]).calls
        complete(server, [*HI, AssistantMessage(calls=[made]), ToolMessage(made.id, {"shelf": 2})])
    declared = {"name": "find", "description": "", "parameters": {"type": "object"}}
    assert server.bodies[0]["tools"] == [{"type": "function", "function": declared}]
    *_, asked, answered = server.bodies[1]["messages"]
    function = {"name": "find", "arguments": '{"title": "Dune"}'}
    assert asked["tool_calls"] == [{"id": "c1", "type": "function", "function": function, "extra_content": signature}]
    assert answered == {"role": "tool", "tool_call_id": "c1", "content": '{"shelf": 2}'}


@pytest.mark.parametrize(
    ("arguments", "args", "broken"),
    [({"id": 1}, {"id": 1}, None), ("", {}, None), ('{"id": ', {}, '{"id": '), ("[1]", {}, "[1]")],
)
def test_arguments_that_are_no_json_object_are_kept_as_written(arguments, args, broken):
    with chat_model(in_order(calling(arguments))) as server:
        [made] = complete(server).calls
    assert (made.args, made.broken_args) == (args, broken)


def test_text_may_come_in_parts_and_usage_is_read():
    parts = [{"type": "thinking", "text": "Hmm"}, {"type": "text", "text": "Hello"}]
    body = completion(parts, reasoning_content="Hmm").body | {"usage": {"prompt_tokens": 9, "completion_tokens": 2}}
    with chat_model(in_order(Response(body))) as server:
        answer = complete(server)
    assert (answer.text, answer.usage) == ("Hello", Usage(9, 2))


@pytest.mark.parametrize("hiccup", [Response(b"", 503), Response(b"", 529), Response({"choices": []})])
def test_a_hiccup_is_retried(hiccup):
    with chat_model(in_order(hiccup, "Hello")) as server:
        assert complete(server).text == "Hello"


@pytest.mark.parametrize(
    ("answer", "message", "calls"),
    [
        (Response(b"", 500), "HTTP 500", 3),
        (Response({"error": {"message": "no such model for k-123"}}, 404), "no such model", 1),
        (Response({"choices": []}), "no answer", 2),
        (Response({"error": {"message": "overloaded"}}), "overloaded", 1),
        (Response({"choices": "many"}), "no chat completion", 1),
    ],
)
def test_a_lasting_failure_is_the_fault_of_the_part_that_the_model_plays(answer, message, calls):
    with chat_model(in_order(answer)) as server, pytest.raises(FaultError, match=message) as caught:
        complete(server, config={"key": "k-123"})
    assert (caught.value.fault.party, len(server.requests)) == (Party.SIMULATED_USER, calls)
    assert "k-123" not in str(caught.value)


@pytest.mark.parametrize("status", [200, 400, 429])
def test_an_exhausted_quota_blocks_under_any_status(status):
    answer = Response({"error": {"code": "credit_balance_exhausted"}}, status)
    with chat_model(in_order(answer)) as server, pytest.raises(BlockedError, match="small-1” has used up its quota"):
        complete(server)


def test_a_filtered_request_is_a_refusal_to_show():
    with chat_model(in_order(Response({"error": {"code": "content_filter"}}, 400))) as server:
        assert "content filter" in complete(server).refusal


def test_a_server_that_refuses_schemas_is_asked_without_one_from_then_on():
    async def twice(http):
        model = model_at(http, server)
        return [(await model.complete("", HI, output=OutputSchema("empty", {}))).text for _ in range(2)]

    refusal = Response({"error": {"message": "response_format is not supported"}}, 400)
    with chat_model(lambda body: refusal if "response_format" in body else "{}") as server:
        assert with_client(twice) == ["{}", "{}"]
    assert len(server.requests) == 3


def test_concurrency_is_bounded_across_all_users_of_a_model():
    pair, open_calls, peaks = threading.Barrier(2, timeout=10), [], []

    def answer(body):
        open_calls.append(body)
        pair.wait()
        time.sleep(0.02)
        peaks.append(len(open_calls))
        open_calls.pop()
        return "Hello"

    async def six(http):
        await asyncio.gather(*(model_at(http, server, concurrency=2).complete("", HI) for _ in range(6)))

    with chat_model(answer) as server:
        with_client(six)
    assert max(peaks) == 2


def test_azure_takes_a_pasted_target_address_and_its_own_key_header():
    with chat_model(in_order("Hello")) as server:
        url = f"{server.url}/chat/completions?api-version=1"
        complete(server, config={"key": "k-123", "key_header": "api-key", "url": url})
    [request] = server.requests
    assert request.path == "/v1/chat/completions?api-version=1"
    assert (request.headers["api-key"], request.headers["Authorization"]) == ("k-123", None)


def test_an_image_goes_as_a_part_of_the_message():
    with chat_model(in_order("A cat")) as server:
        complete(server, [UserMessage("Who?", [Image(mime_type="image/png", data="Y2F0")])])
    assert server.bodies[0]["messages"][1]["content"] == [
        {"type": "text", "text": "Who?"},
        {"type": "image_url", "image_url": {"url": "data:image/png;base64,Y2F0"}},
    ]


@pytest.mark.parametrize(
    ("party", "named", "role"),
    [
        (Party.CONNECTION, None, "agent"),
        (Party.SIMULATED_USER, None, "user"),
        (Party.JUDGE, None, "judge"),
        (Party.JUDGE, "helper", "helper"),
    ],
)
def test_tokens_are_counted_for_the_role_and_cost_nothing_known_without_prices(party, named, role):
    answer = Response(completion("Hello").body | {"usage": {"prompt_tokens": 9, "completion_tokens": 2}})
    spending = {}
    with chat_model(in_order(answer)) as server, metering(spending):
        config = ModelConfig(model="small-1", url=server.url)
        with_client(lambda http: chat_model_for(config, http, party, role=named).complete("", HI))
    assert spending == {role: Spent(input_tokens=9, output_tokens=2, cost=None)}
