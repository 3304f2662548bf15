"""Runs, from the plan to the stored results."""

import itertools
import json
import threading

import pytest
from django.db import connection

from apps.agents.services import draft_save, version_create
from apps.cases.services import case_save, cases_delete, settings_save
from apps.core.errors import RefusedError
from apps.runs.models import Result, Run, RunState, State
from apps.runs.services.runs import run_cancel, run_resume, run_retry_errors
from apps.runs.worker import loop
from evalconsole.engine.schema.agents import WebhookConfig
from evalconsole.engine.schema.settings import Settings
from tests.apps.factories import add_cases, finished_run, import_csv, make_agent, queue_run, work
from tests.engine.harness import golden, reply, turn
from tests.support.agents.library import GOLDENS, echo, echo_goldens
from tests.support.servers import JsonServer, Response, approve, completion, data_of, in_order, say, webhook_agent
from tests.support.services import wait_until


def states(run):
    return [State(state) for state in run.results.order_by("pk").values_list("state", flat=True)]


def test_a_run_stores_verdicts_reasons_and_metrics(agent):
    import_csv(agent, GOLDENS)
    run = finished_run(agent)
    assert run.state == RunState.COMPLETED
    assert states(run) == [State.PASS, State.PASS, State.FAIL]
    failed = run.results.get(state=State.FAIL)
    assert failed.reason_turn == 2
    assert 'expected 2 (number), got "2" (string)' in failed.reason
    assert (failed.call_tool_correctness, failed.turn_tool_correctness) == (0.5, 1)
    assert [row.state for row in failed.turns.all()] == [State.PASS, State.FAIL]
    assert (run.summary.counts.passed, run.summary.counts.failed, run.summary.latency.turns) == (2, 1, 4)


def test_every_repeat_really_calls_the_agent(client):
    answers = itertools.cycle(["Yes.", "No."])
    with webhook_agent(lambda _: next(answers)) as server:
        agent = make_agent(server.url)
        add_cases(agent, golden(turn("Open?", reply("Yes.", "equals"))))
        run = finished_run(agent, repeats=4)
    assert len({body["conversation_id"] for body in server.bodies}) == 4
    assert sorted(states(run)) == [State.FAIL, State.FAIL, State.PASS, State.PASS]
    assert (run.summary.reliability.pass_rate, run.summary.reliability.flaky_cases) == (0.5, 1)
    assert len(client.get(f"{run.get_absolute_url()}?only=flaky").context["page"]) == 4


def test_a_result_outlives_edits_to_its_case_agent_and_settings(agent, admin, client):
    import_csv(agent, GOLDENS)
    result = finished_run(agent).results.get(state=State.FAIL)
    case_save(case=result.case, definition=golden(turn("Hi", "Hello")), revision=1, user=admin, origin="Edited")
    settings_save(agent=agent, values=Settings(goldens={"call_tool_correctness": 0}), revision=0)
    draft_save(agent=agent, spec=agent.draft.model_copy(update={"tools": []}))
    cases_delete(agent=agent, cases=agent.cases.all())

    result = Result.objects.get(pk=result.pk)
    assert result.run_case.definition.name == "Reserve a book"
    assert result.run.setup.settings.goldens.call_tool_correctness == 1
    assert len(result.run.setup.agent.tools) == 2
    assert "since deleted" in client.get(result.get_absolute_url()).text


def test_a_version_runs_as_it_was_saved(admin):
    with webhook_agent(echo) as old, webhook_agent(echo) as new:
        agent = make_agent(old.url)
        import_csv(agent, echo_goldens(1))
        version_create(agent=agent, name="1.0", user=admin)
        draft_save(agent=agent, spec=agent.draft.model_copy(update={"connector": WebhookConfig(url=new.url)}))
        run = finished_run(agent, target="version:1.0")
    assert (run.version_name, len(old.requests), len(new.requests)) == ("1.0", 1, 0)


def test_variables_of_the_case_win_over_the_dialog_and_those_over_the_environment_and_defaults():
    with webhook_agent(echo) as server:
        agent = make_agent(server.url, variables=[{"name": name, "default": "default"} for name in "abcd"])
        agent.environments.create(name="Staging", variables=dict.fromkeys("bcd", "environment"))
        add_cases(agent, golden(turn("Hi", "Hi"), variables={"d": "case"}))
        finished_run(agent, target="environment:Staging", variables=dict.fromkeys("cd", "dialog"))
    assert server.bodies[0]["variables"] == {"a": "default", "b": "environment", "c": "dialog", "d": "case"}


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"repeats": 40_000}, "100,000 at most"),
        ({"tool_fakes": True, "replay": "naive"}, "cannot enforce"),
        ({"replay": "stable"}, "Choose naive replay"),
        ({"target": "version:9"}, "no version named “9”"),
    ],
)
def test_an_impossible_run_is_refused_and_stores_nothing(choices, cause):
    agent = make_agent(supports=[])
    import_csv(agent, GOLDENS)
    with pytest.raises(RefusedError, match=cause):
        queue_run(agent, **choices)
    assert not Run.objects.exists()


def test_unobservable_checks_refuse_the_run_unless_skipped_and_the_pass_says_so(client):
    with webhook_agent(echo) as server:
        agent = make_agent(server.url)
        [case] = add_cases(agent, golden(turn("Hi", "Hi", {"type": "flow", "name": "Greeting"})))
        with pytest.raises(RefusedError, match="does not report the active flow"):
            queue_run(agent)
        run = finished_run(agent, skip_unobservable=True)
    for page in (agent, case, run, run.results.get()):
        assert "Passed, 1 check skipped" in client.get(page.get_absolute_url()).text


def test_judge_errors_are_judged_again_without_the_agent(default_model):
    def prose_for_two(body):
        return "It looks fine to me." if data_of(body)["expected_reply"] in {"Say 3", "Say 7"} else approve(body)

    default_model.script = prose_for_two
    with webhook_agent(lambda request: f"Well: {echo(request)}") as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(10))
        run = finished_run(agent)
        assert (run.summary.counts.passed, run.summary.counts.failed, run.summary.counts.error) == (8, 0, 2)
        assert all("judge error" in result.reason for result in run.results.filter(state=State.ERROR))

        default_model.script = approve
        assert run_retry_errors(run=run) == 2
        assert work(run).summary.counts.passed == 10
    assert len(server.requests) == 10


def test_retrying_an_error_of_the_agent_holds_a_new_conversation():
    with webhook_agent(in_order(Response(b"Down", 500), "Say 0")) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(1))
        run = finished_run(agent)
        assert states(run) == [State.ERROR]
        run_retry_errors(run=run)
        assert states(work(run)) == [State.PASS]
    assert run.results.get().conversation.turns[0].fault is None
    with pytest.raises(RefusedError, match="no errors"):
        run_retry_errors(run=run)


def test_a_refused_key_pauses_the_run_once_and_it_resumes_with_the_new_key():
    def guarded(request):
        if request.headers["Authorization"] != "new":
            return Response({"error": "bad key"}, 401)
        return {"steps": [say(echo(request.json))]}

    with JsonServer(guarded) as server:
        connector = {"type": "webhook", "url": server.url, "headers": {"Authorization": "old"}}
        agent = make_agent(connector=connector, concurrency=2)
        import_csv(agent, echo_goldens(10))
        run = finished_run(agent)
        assert (run.state, set(states(run))) == (RunState.PAUSED, {State.QUEUED})
        assert "401" in run.pause_reason
        assert len(server.requests) <= 4

        mended = WebhookConfig(url=server.url, headers={"Authorization": "new"})
        draft_save(agent=agent, spec=agent.draft.model_copy(update={"connector": mended}))
        run_resume(run=run)
        assert work(run).summary.counts.passed == 10


def test_cancelling_drops_the_calls_in_flight_and_starts_no_more():
    release = threading.Event()
    with webhook_agent(lambda request: release.wait(60) and echo(request)) as server:
        agent = make_agent(server.url, concurrency=2)
        import_csv(agent, echo_goldens(6))
        run = queue_run(agent)
        worker = threading.Thread(target=loop.work_off)
        worker.start()
        wait_until(lambda: len(server.requests) == 2)
        run_cancel(run=run)
        worker.join(30)
        assert not worker.is_alive()
        release.set()
    run.refresh_from_db()
    assert (run.state, run.summary.counts.cancelled, len(server.requests)) == (RunState.CANCELLED, 6, 2)


def test_a_reply_with_nul_and_markup_is_stored_whole_and_shown_as_text(client):
    text = "<script>alert(1)</script> \0 退款"
    with webhook_agent(lambda _: text) as server:
        agent = make_agent(server.url)
        add_cases(agent, golden(turn("<b>Hi</b>", reply("<i>Hello</i>", "equals")), name="<u>Name</u>"))
        run = finished_run(agent)
    result = run.results.get()
    assert result.conversation.turns[0].reply == text
    for url in (result.get_absolute_url(), run.get_absolute_url(), f"{run.get_absolute_url()}?show=turns"):
        page = client.get(url).text
        assert "&lt;u&gt;Name" in page
        assert not any(markup in page for markup in ("<script>alert", "<b>Hi", "<i>", "<u>"))


def test_secrets_are_encrypted_in_agents_and_runs(settings, default_model):
    settings.DEFAULT_MODEL_KEY = "model-key-4711"
    agent = make_agent(connector={"type": "webhook", "url": "http://agent.invalid/", "headers": {"X-Key": "key-0815"}})
    import_csv(agent, echo_goldens(1))
    run = Run.objects.get(pk=queue_run(agent).pk)
    assert run.setup.judge.key.get_secret_value() == ""
    with connection.cursor() as cursor:
        cursor.execute("SELECT draft FROM agents_agent UNION ALL SELECT setup FROM runs_run")
        stored = str(cursor.fetchall())
    assert "X-Key" in stored
    assert "key-0815" not in stored
    assert "model-key-4711" not in stored


def test_a_run_adds_up_its_tokens_by_role(default_model):
    def metered(body):
        response = completion(json.dumps(approve(body)))
        response.body["usage"] = {"prompt_tokens": 900, "completion_tokens": 20}
        return response

    default_model.script = metered
    with webhook_agent(lambda request: f"Well: {echo(request)}") as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(3))
        spent = finished_run(agent).summary.spending
    assert {role: (one.input_tokens, one.output_tokens) for role, one in spent.items()} == {"judge": (5400, 120)}


def test_a_turns_raw_request_and_reply_are_kept_without_secrets(client):
    with webhook_agent(lambda _: Response(b"<h1>Bad gateway</h1>", 502)) as server:
        agent = make_agent(connector={"type": "webhook", "url": server.url, "headers": {"X-Key": "key-0815"}})
        import_csv(agent, echo_goldens(1))
        result = finished_run(agent).results.get()
    page = client.get(f"{result.get_absolute_url()}turns/1/raw/").text
    assert all(part in page for part in ("Say 0", "X-Key", "HTTP 502", "&lt;h1&gt;Bad gateway"))
    assert "key-0815" not in page
