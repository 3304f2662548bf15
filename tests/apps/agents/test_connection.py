import pytest

from apps.agents.connector_forms import CONNECTOR_FORMS
from evalconsole.engine.schema.connectors import CONNECTOR_TYPES
from tests.apps.agents.build_pages import Form, draft_of, row
from tests.apps.factories import make_agent
from tests.support.servers import Response, webhook_agent

ADDRESS = "http://127.0.0.1:9/"
EVERYTHING = ["history", "tool_fakes", "start_agent"]


@pytest.fixture
def guarded():
    secrets = {"headers": {"X-Key": "own-secret"}, "signing_secret": "sign-secret"}
    return make_agent(connector={"type": "webhook", "url": ADDRESS, **secrets})


def test_every_connector_has_a_form():
    assert {kind: form.config for kind, form in CONNECTOR_FORMS.items()} == CONNECTOR_TYPES


def test_secrets_are_never_shown_and_are_kept_when_left_blank(client, guarded):
    connector, form = guarded.draft.connector, Form(client, "build-connection", guarded.pk)
    assert "own-secret" not in form.page.text
    assert "sign-secret" not in form.page.text
    assert "new-secret" not in form.refused({"webhook-signing_secret": "new-secret"}, timeout="0")
    form.save(timeout="2.5", concurrency="3")
    assert (draft_of(guarded).connector, guarded.draft.timeout, guarded.draft.concurrency) == (connector, 2.5, 3)


def test_saved_secrets_go_to_no_other_address_even_in_a_test(client, guarded):
    form = Form(client, "build-connection", guarded.pk)
    with webhook_agent(lambda _: "Hi") as other:
        assert "The address has changed" in form.refused({"webhook-url": other.url}, test="1")
        assert "The address has changed" in form.refused({"webhook-remove_signing_secret": "on"})
    assert other.requests == []
    form.save({"webhook-headers-0-value": "other-secret"})
    connector = draft_of(guarded).connector
    assert (connector.signing_secret, connector.headers["X-Key"].get_secret_value()) == (None, "other-secret")


def test_a_changed_secret_is_not_silently_overwritten(client, guarded):
    first, second = Form(client, "build-connection", guarded.pk), Form(client, "build-connection", guarded.pk)
    first.save({"webhook-signing_secret": "theirs"})
    assert "Someone else" in second.refused({"webhook-signing_secret": "mine"})


def test_one_turn_tests_the_unsaved_form_and_tells_what_was_confirmed(client):
    agent = make_agent()
    with webhook_agent(lambda _: "<b>Hi</b> typed-secret", applied=["tool_fakes"]) as server:
        typed = {"webhook-url": server.url, "webhook-supports": EVERYTHING}
        header = row("webhook-headers", name="X-Key", value="typed-secret")
        page = Form(client, "build-connection", agent.pk).send(typed | header, test="1")
    [request] = server.requests
    assert (request.headers["X-Key"], request.json["tool_fakes"]) == ("typed-secret", [])
    assert "&lt;b&gt;Hi&lt;/b&gt; ********" in page.text
    probe = page.context["probe"]
    assert dict(probe.honoured) == {"History": "unconfirmed", "Tool fakes": "confirmed", "Start agent": "unconfirmed"}
    assert (dict(probe.observed)["tool calls"], dict(probe.observed)["the active flow"]) == (True, False)
    assert agent.draft == draft_of(agent)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Response(b"", 401), "credentials"),
        (Response(b"", 500), "HTTP 500"),
        (Response(b"", 429, {"Retry-After": 0}), "answered with HTTP 429"),
        (Response({"text": "Hi"}), "contract"),
    ],
)
def test_a_failed_test_names_the_cause_and_confirms_nothing(client, answer, reason):
    with webhook_agent(lambda _: answer) as server:
        probe = Form(client, "build-connection", make_agent(server.url).pk).send(test="1").context["probe"]
    assert reason in probe.failure
    assert dict(probe.honoured) == {"History": "untested", "Tool fakes": "untested", "Start agent": "absent"}


def test_a_hosted_agent_is_tested_on_its_model(client, default_model):
    default_model.script = lambda _: "Welcome"
    agent = make_agent(connector={"type": "hosted"})
    assert Form(client, "build-connection", agent.pk).send(test="1").context["probe"].reply == "Welcome"


def test_a_hosted_agent_without_a_model_is_pointed_to_models(client):
    form = Form(client, "build-connection", make_agent(connector={"type": "hosted"}).pk)
    assert "No model connection has been added yet" in form.page.text
    assert "none is connected" in form.refused(test="1")


def test_only_the_sample_agent_can_choose_the_sample_connector(client):
    sample = make_agent(name="sample", connector={"type": "sample"})
    Form(client, "build-connection", sample.pk).save({"sample-release": "2"})
    assert draft_of(sample).connector.release == 2
    form = Form(client, "build-connection", make_agent().pk)
    assert "valid choice" in form.refused({"sample-release": "1"}, type="sample")
