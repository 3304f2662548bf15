"""The contract, for the connectors whose servers are small enough to write here."""

import pytest

from evalconsole.engine.schema.run_setup import ModelConfig
from tests.connectors import stubs
from tests.connectors.contract import HEADERS, SECRET, Contract, setup_of


def served_by(make):
    @pytest.fixture
    def url(self):
        with make() as server:
            yield server.url

    return url


class TestWebhook(Contract):
    url = served_by(stubs.webhook)

    @staticmethod
    def setup_at(url):
        supports = ["history", "tool_fakes", "tool_intercepts", "start_agent"]
        return setup_of({"type": "webhook", "url": url, "headers": HEADERS, "supports": supports})


class TestWebhookThatSupportsNothing(Contract):
    url = served_by(stubs.webhook)

    @staticmethod
    def setup_at(url):
        return setup_of({"type": "webhook", "url": url, "headers": HEADERS})


class TestHosted(Contract):
    url = served_by(stubs.model)
    # A model keeps nothing and runs no tool, so it may be asked again.
    test_a_server_error_is_not_sent_again = None

    @staticmethod
    def setup_at(url):
        renew = {"name": "renew_loan", "action": {"type": "http", "url": url}, "sets": {"last_loan": "renewed"}}
        setup = setup_of(
            {"type": "hosted"},
            instructions="<<desk|{{branch}}>>",
            variables=[{"name": "branch"}, {"name": "last_loan", "type": "integer"}],
            tools=[renew, {"name": "locate"}],
            sub_agents=[{"name": "fines", "instructions": "<<fines|>>"}],
        )
        setup.agent_model = ModelConfig(model="scripted", url=url, key=SECRET)
        return setup


class TestHttpThatKeepsItsConversations(Contract):
    url = served_by(stubs.own_format)

    @staticmethod
    def setup_at(url):
        said = {"say": "{{text}}", "signal": "{{event}}", "keys": "{{dtmf}}"}
        return setup_of(
            {
                "type": "http",
                "url": url,
                "headers": HEADERS,
                "body": said | {"chat": "{{conversation_id}}", "context": "{{variables}}"},
                "reply_path": "out.bubbles[*].text",
                "conversation_id_path": "chat",
                "tool_calls_path": "trace",
                "tool_name_path": "fn",
                "tool_args_path": "in",
                "tool_result_path": "out",
                "variables_path": "out.context",
                "handoff_path": '"route-to"',
            }
        )


class TestHttpThatIsSentThePast(Contract):
    url = served_by(stubs.own_format)

    @staticmethod
    def setup_at(url):
        body = {"say": "{{text}}", "past": "{{history}}"}
        fields = {"headers": HEADERS, "body": body, "reply_path": "out.bubbles[0].text", "event_text": "<{{event}}>"}
        return setup_of({"type": "http", "url": url} | fields)


class TestOpenAi(Contract):
    url = served_by(stubs.finished_agent)
    streams = True

    @staticmethod
    def setup_at(url):
        return setup_of({"type": "openai", "url": url, "model": "library", "key": SECRET, "event_text": "<{{event}}>"})
