import base64
import json
from urllib.parse import parse_qs

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding
from pydantic import ValidationError

from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.connectors.base import SessionStart
from evalconsole.engine.llm import chat_model_for
from evalconsole.engine.llm.base import AssistantMessage, ModelCall, OutputSchema, ToolMessage, Usage, UserMessage
from evalconsole.engine.schema.agents import AgentSpec, HostedConfig, Tool
from evalconsole.engine.schema.conversation import Image, UserInput
from evalconsole.engine.schema.model_config import ModelConfig
from evalconsole.engine.schema.run_setup import AgentSetup
from evalconsole.engine.schema.usage import Spent, metering
from tests.engine.harness import with_client
from tests.support.providers import KEY, PROVIDERS, SIGNATURE, Says, private_key, provider
from tests.support.servers import Response, in_order

HI = [UserMessage("Hi")]
FIND = Tool(name="find", parameters={"type": "object", "properties": {"title": {"type": "string"}}})
each_provider = pytest.mark.parametrize("name", PROVIDERS)


def complete(server, messages=HI, allowed_hosts=(), **options):
    def ask(http):
        return chat_model_for(server.config, http, Party.JUDGE).complete("Be brief.", messages, **options)

    return with_client(ask, allowed_hosts)


def refusal(status, headers=None, **error):
    return Response({"error": error}, status, headers or {})


@pytest.mark.parametrize(
    ("name", "path", "header", "value"),
    [
        ("openai", "/v1/responses", "Authorization", f"Bearer {KEY}"),
        ("anthropic", "/v1/messages", "x-api-key", KEY),
        ("gemini", "/v1beta/models/gemini-3-flash-preview:generateContent", "x-goog-api-key", KEY),
        ("vertex", "/projects/shop-qa/locations/europe-west4/publishers/google/", "Authorization", f"Bearer {KEY}"),
    ],
)
def test_a_request_carries_the_connections_key_and_nothing_of_the_environment(name, path, header, value, monkeypatch):
    for variable in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_AUTH_TOKEN", "GOOGLE_API_KEY"):
        monkeypatch.setenv(variable, "the-operators")
    with provider(name, Says("Hello")) as server:
        completion = complete(server)
    [request] = server.requests
    assert (completion.text, completion.usage) == ("Hello", Usage(30, 7))
    assert path in request.path
    assert request.headers[header] == value
    assert "the-operators" not in str(request.headers)
    assert b"Be brief." in request.raw
    assert b"temperature" not in request.raw


def test_openai_is_told_to_store_nothing():
    with provider("openai", Says("Hello")) as server:
        complete(server)
    assert server.bodies[0]["store"] is False


def test_anthropic_gets_its_version_and_a_generous_token_limit():
    with provider("anthropic", Says("Hello")) as server:
        complete(server)
    assert server.requests[0].headers["anthropic-version"]
    assert server.bodies[0]["max_tokens"] == 16_000


@each_provider
def test_a_call_goes_back_with_its_signed_reasoning_and_its_result(name):
    with provider(name, Says(call=("find", {"title": "Dune"})), Says("Shelf 2")) as server:
        [made] = complete(server, tools=[FIND]).calls
        answered = [*HI, AssistantMessage(calls=[made]), ToolMessage(made.id, {"shelf": "B-2"})]
        assert complete(server, answered, tools=[FIND]).text == "Shelf 2"
    assert (made.name, made.args) == ("find", {"title": "Dune"})
    assert "title" in json.dumps(server.bodies[0]["tools"])
    assert all(part in server.requests[1].raw.decode() for part in (SIGNATURE, "Dune", "B-2"))


@each_provider
def test_a_hosted_agent_keeps_signatures_when_it_mends_a_repeated_id(name):
    agent = AgentSpec(name="library", connector=HostedConfig(), tools=[FIND])

    async def talk(http):
        async with connector_for(AgentSetup(agent=agent, agent_model=server.config), http).session(
            SessionStart()
        ) as chat:
            return await chat.send(UserInput(text="Dune?"), {}, fakes=[])

    with provider(name, *[Says(call=("find", {"title": "Dune"}))] * 2, Says("Not here")) as server:
        assert with_client(talk).reply == "Not here"
    assert server.requests[2].raw.decode().count(SIGNATURE) == 2


@each_provider
def test_a_model_may_finish_without_a_word(name):
    with provider(name, Says("")) as server:
        assert complete(server).text == ""


def test_gemini_gets_a_placeholder_signature_for_a_call_that_it_did_not_make():
    with provider("gemini", Says("Shelf 2")) as server:
        complete(server, [*HI, AssistantMessage(calls=[ModelCall("a1", "find")]), ToolMessage("a1", 2)], tools=[FIND])
    [part] = server.bodies[0]["contents"][1]["parts"]
    assert base64.urlsafe_b64decode(part["thoughtSignature"]) == b"skip_thought_signature_validator"


@each_provider
def test_a_schema_and_an_image_are_sent(name):
    schema = {"type": "object", "properties": {"hue": {"type": "string"}}, "required": ["hue"]}
    seen = UserMessage("Which hue?", [Image(mime_type="image/png", data="cGl4ZWxz")])
    with provider(name, Says('{"hue": "red"}')) as server:
        complete(server, [seen], output=OutputSchema("hue", schema))
    assert '"required": ["hue"]' in json.dumps(server.bodies[0])
    assert b"cGl4ZWxz" in server.requests[0].raw


@each_provider
def test_a_declined_answer_is_a_refusal_to_show(name):
    with provider(name, Says(ends="declined")) as server:
        assert complete(server).refusal
    assert len(server.requests) == 1


def test_a_prompt_that_gemini_blocks_is_a_refusal_to_show():
    with provider("gemini", {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}) as server:
        assert complete(server).refusal


@each_provider
def test_an_answer_that_was_cut_off_is_an_error_and_is_paid_for(name):
    spending = {}
    with provider(name, Says("Hel", ends="cut off")) as server, metering(spending):
        server.config = server.config.model_copy(update={"input_price": 1e6, "output_price": 2e6})
        with pytest.raises(FaultError, match="cut off"):
            complete(server)
    assert spending == {"judge": Spent(input_tokens=30, output_tokens=7, cost=44)}


def test_a_call_that_gemini_could_not_write_is_an_error():
    with provider("gemini", Says(ends="MALFORMED_FUNCTION_CALL")) as server, pytest.raises(FaultError, match="MALF"):
        complete(server)


@each_provider
def test_a_rate_limit_and_an_overload_are_waited_out(name):
    with provider(name, refusal(429, {"Retry-After": "0"}), refusal(529), Says("Hello")) as server:
        assert complete(server).text == "Hello"


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("openai", refusal(401, message=f"Incorrect key {KEY}"), "refused"),
        ("openai", refusal(429, type="insufficient_quota"), "quota"),
        ("anthropic", refusal(429, details={"error_code": "enforced_spend_limit_reached"}), "quota"),
        ("anthropic", refusal(400, message="Your credit balance is too low"), "quota"),
        ("gemini", refusal(400, details=[{"reason": "API_KEY_INVALID"}]), "refused"),
        ("gemini", refusal(429, details=[{"violations": [{"quotaId": "RequestsPerDay"}]}]), "quota"),
        ("vertex", refusal(403, message=f"{KEY} may not"), "refused"),
    ],
)
def test_a_refused_key_or_an_exhausted_quota_blocks_after_one_request(name, answer, message):
    with provider(name, answer) as server, pytest.raises(BlockedError, match=message) as blocked:
        complete(server)
    assert len(server.requests) == 1
    assert KEY not in str(blocked.value)


@each_provider
@pytest.mark.parametrize(
    ("answer", "message"),
    [(Response(b"", 307, {"Location": "/elsewhere"}), "Redirects"), ({"hello": 1}, "no answer"), ([], "no answer")],
)
def test_a_redirect_or_a_reply_of_another_shape_is_the_models_fault(name, answer, message):
    with provider(name, answer) as server, pytest.raises(FaultError, match=message) as failed:
        complete(server)
    assert failed.value.fault.party is Party.JUDGE
    assert "/elsewhere" not in [request.path for request in server.requests]


@each_provider
def test_a_host_that_is_not_allowed_gets_no_request(name):
    with provider(name, Says("Hello")) as server, pytest.raises(FaultError, match="not an allowed host"):
        complete(server, allowed_hosts=["models.example"])
    assert not server.requests + server.sign_in.requests


@each_provider
def test_a_connection_without_a_key_blocks(name):
    with provider(name, Says("Hello")) as server:
        server.config.key = None
        with pytest.raises(BlockedError, match="key"):
            complete(server)
    assert not server.requests


def test_vertex_signs_in_once_with_an_assertion_of_the_service_account():
    async def twice(http):
        for _ in range(2):
            await chat_model_for(server.config, http, Party.JUDGE).complete("", HI)

    with provider("vertex", Says("Hello")) as server:
        with_client(twice)
    [request] = server.sign_in.requests
    signed, _, signature = parse_qs(request.raw)[b"assertion"][0].rpartition(b".")
    public = private_key().public_key()
    public.verify(base64.urlsafe_b64decode(signature + b"=="), signed, padding.PKCS1v15(), hashes.SHA256())
    assert json.loads(base64.urlsafe_b64decode(signed.split(b".")[1] + b"=="))["iss"] == "qa@shop.example"


def test_a_service_account_that_google_refuses_blocks():
    with provider("vertex", Says("Hello")) as server:
        server.sign_in.answer = in_order(Response({"error": "invalid_grant"}, 400))
        with pytest.raises(BlockedError, match="invalid_grant"):
            complete(server)


def test_the_servers_own_credentials_cannot_be_pointed_at_another_address():
    given = {"provider": "vertex", "model": "m", "project": "shop-qa", "default_credentials": True}
    assert ModelConfig(**given, location="europe-west4").url == "https://europe-west4-aiplatform.googleapis.com"
    for elsewhere in ({"url": "https://models.example"}, {"location": "models.example/"}):
        with pytest.raises(ValidationError):
            ModelConfig(**given, **elsewhere)
