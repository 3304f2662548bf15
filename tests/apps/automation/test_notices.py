import json
from pathlib import Path

import pytest
from django.db import connection

from apps.automation.delivering import notice_try
from apps.automation.models import Delivery
from apps.automation.notices import notice_switch
from apps.runs.services.runs import run_cancel
from apps.runs.services.triage import baseline_pin
from tests.apps.automating import SECRET, add_notice, poll, when_due
from tests.apps.factories import finished_run, import_csv, make_agent, queue_run, work
from tests.support.agents.library import echo, echo_goldens
from tests.support.mail import MailServer
from tests.support.servers import HANG_UP, JsonServer, Response, call, in_order, webhook_agent

SLACK_PATH = "/services/T0/B0/slacktoken"


@pytest.fixture
def agent():
    """Passes its two goldens, until its `instead` is set to another reply."""
    with webhook_agent(lambda request: agent.instead or echo(request)) as server:
        agent = make_agent(server.url)
        agent.instead = None
        import_csv(agent, echo_goldens(2))
        yield agent


@pytest.fixture
def receiver():
    with JsonServer(lambda _: {}, SLACK_PATH) as server:
        yield server


@pytest.fixture
def mail(settings):
    with MailServer() as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


def announced(agent, **options):
    run = finished_run(agent, **options)
    poll()
    return run


def test_a_webhook_is_signed_and_shaped_as_the_manual_says(agent, receiver, settings):
    settings.PUBLIC_URL = "https://evals.example"
    add_notice(agent, url=receiver.url)
    run = announced(agent)
    [request] = receiver.requests
    manual, recipe = (Path(__file__).parents[3] / "docs/automation.md").read_text("utf-8"), {}
    exec(manual.partition("```python")[2].partition("```")[0], recipe)
    assert recipe["is_authentic"](request.headers, request.raw, SECRET)
    assert not recipe["is_authentic"](request.headers, request.raw + b" ", SECRET)
    assert not recipe["is_authentic"]({}, request.raw, SECRET)
    example = json.loads(manual.partition("```json")[2].partition("```")[0])
    assert (example.keys(), example["run"]["counts"].keys()) == (
        request.json.keys(),
        request.json["run"]["counts"].keys(),
    )
    body = request.json
    assert (body["event"], body["url"]) == ("run.completed", f"https://evals.example/agents/{agent.pk}/runs/{run.pk}/")
    assert (body["run"]["counts"]["passed"], body["worse"]) == (2, False)


def test_the_title_counts_the_failures_and_names_the_first(agent, receiver):
    add_notice(agent, url=receiver.url)
    first, second = agent.cases.order_by("pk").values_list("name", flat=True)
    runs = [announced(agent)]
    for instead in (Response(b"", 500), call("shrug"), call("shrug")):
        agent.instead = instead
        runs.append(announced(agent))
    runs.append(announced(agent, only=second))

    assert [
        body["title"].removeprefix(f"library: run {run.pk} ") for body, run in zip(receiver.bodies, runs, strict=True)
    ] == [
        "has ended",
        f"got worse, with 2 errors, first “{first}”",
        f"got worse, with 2 failures, first “{first}”",
        f"has 2 failures, first “{first}”",
        f"has 1 failure: “{second}”",
    ]


def test_worse_means_regressed_or_only_errors_since_the_run_before_or_the_baseline(agent, receiver):
    add_notice(agent, url=receiver.url, when="worse")
    add_notice(agent, url=receiver.url, name="Nights", scheduled_only=True)
    good = announced(agent)
    agent.instead = call("shrug")
    announced(agent)
    announced(agent)  # as bad as the one before
    baseline_pin(run=good)
    agent.instead = Response(status=500)
    announced(agent)
    first, second = (body["comparison"] for body in receiver.bodies)
    assert (first["base_run"], first["regressed"]) == (good.pk, ["Case 0", "Case 1"])
    assert (second["base_run"], second["only_errors"]) == (good.pk, ["Case 0", "Case 1"])


def test_a_trial_of_improve_is_neither_announced_nor_compared_with(agent, receiver):
    good = announced(agent)
    add_notice(agent, url=receiver.url)
    agent.instead = call("shrug")
    trial = queue_run(agent)
    good.improvements.create(most_rounds=1, most_tokens=1, held_out=[], ending="Over.").rounds.create(
        number=0, run=trial
    )
    work(trial)
    announced(agent)
    assert [(body["worse"], body["comparison"]["base_run"]) for body in receiver.bodies] == [(True, good.pk)]


def test_a_cancelled_run_is_announced_but_not_to_a_notice_that_is_off(agent, receiver):
    add_notice(agent, url=receiver.url)
    notice_switch(notice=add_notice(agent, url=receiver.url, name="Off"), on=False)
    run_cancel(run=queue_run(agent))
    poll()
    assert [body["event"] for body in receiver.bodies] == ["run.cancelled"]


@pytest.mark.parametrize(
    ("answers", "state", "attempts"),
    [
        ([Response(status=503), HANG_UP, Response(status=429), {}], "delivered", 4),
        ([Response(status=500)], "failed", 4),
        ([Response(status=404)], "failed", 1),
    ],
)
def test_only_passing_trouble_is_retried_and_always_under_one_id(agent, receiver, answers, state, attempts):
    receiver.answer = in_order(*answers)
    add_notice(agent, url=receiver.url)
    announced(agent)
    poll()
    assert len(receiver.requests) == 1
    delivery = Delivery.objects.get()
    for _ in range(5):
        when_due(delivery)
    assert (delivery.state, [body["id"] for body in receiver.bodies]) == (state, [str(delivery.key)] * attempts)


def test_a_name_cannot_mention_anyone_in_slack(agent, receiver):
    add_notice(agent, channel="slack", slack_url=receiver.url)
    announced(agent, name="<!channel> *now*")
    [request] = receiver.requests
    assert b"<!channel>" not in request.raw
    assert {block["text"]["type"] for block in request.json["blocks"]} == {"plain_text"}
    assert "&lt;!channel&gt; *now*" in request.json["text"]


def test_secrets_are_in_no_row_page_or_problem(agent, receiver, client):
    receiver.answer = lambda request: Response(f"Cannot POST {request.path}".encode(), status=404)
    slack = add_notice(agent, channel="slack", slack_url=receiver.url, name="Slack")
    hook = add_notice(agent, url="http://receiver.invalid/")
    assert "HTTP 404" in notice_try(notice=slack).problem
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM automation_notice, automation_delivery")
        seen = str(cursor.fetchall())
    for path in ("automation", f"notices/{slack.pk}", f"notices/{hook.pk}"):
        seen += client.get(f"/agents/{agent.pk}/{path}/").text
    assert (SECRET in seen, "slacktoken" in seen, "Leave it empty to keep it" in seen) == (False, False, True)


def test_the_allow_list_of_hosts_holds_for_notices(agent, receiver, settings):
    settings.OUTBOUND_HOSTS = ["nowhere.invalid"]
    assert "not an allowed host" in notice_try(notice=add_notice(agent, url=receiver.url)).problem
    assert not receiver.requests


def test_a_letter_waits_out_a_busy_server_and_a_name_adds_no_header(agent, mail):
    mail.refusing["qa@example.com"] = "451 Try later"
    add_notice(agent, channel="email", recipients=["qa@example.com"])
    announced(agent, name="Größe\r\nBcc: x@example.com")
    mail.refusing.clear()
    assert when_due(Delivery.objects.get()).state == "delivered"
    [(recipients, letter)] = mail.letters
    assert (recipients, letter["Bcc"]) == (["qa@example.com"], None)
    assert "“Größe Bcc: x@example.com”" in letter["Subject"]
    assert "2 passed, 0 failed" in letter.get_content()


def test_one_refused_recipient_is_named_and_the_others_get_one_letter(agent, mail):
    mail.refusing["gone@example.com"] = "550 No such user"
    add_notice(agent, channel="email", recipients=["qa@example.com", "gone@example.com"])
    announced(agent)
    assert when_due(Delivery.objects.get()).problem == "The mail server refused “gone@example.com”. The others got it."
    assert len(mail.letters) == 1
