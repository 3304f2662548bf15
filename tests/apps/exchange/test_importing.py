"""The import wizard, and files that go out and come back."""

import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from apps.agents.models import Agent
from apps.core import jobs
from apps.core.errors import RefusedError
from apps.core.models import Job
from apps.exchange import uploads
from apps.exchange.models import Upload
from apps.runs.models import Result, State
from apps.runs.records import result_records, run_record
from apps.runs.services.judging_again import run_judge_again
from apps.runs.services.runs import run_retry_errors
from apps.runs.services.triage import result_review
from evalconsole.engine.common import limits
from evalconsole.engine.schema.cases import ExpectedMessage, Golden, GoldenTurn
from evalconsole.engine.schema.conversation import UserInput
from tests.apps.chatting import new_tab, save_golden
from tests.apps.factories import add_cases, exported, finished_run, import_csv, make_agent, queue_run, work
from tests.formats import samples
from tests.support.agents.library import GOLDENS, echo, echo_goldens
from tests.support.agents.simulated import play
from tests.support.servers import Response, webhook_agent

HEADER = "display_name,turn_index,action_type,text_content\n"


def upload(client, agent, content, name="cases.csv"):
    file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    return client.post(reverse("upload", args=[agent.pk]), {"files": file}, follow=True)


def confirm(client, **choices):
    return client.post(Upload.objects.last().get_absolute_url(), choices, follow=True)


def said(agent):
    return {case.name: case.definition.turns[0].inputs[0].text for case in agent.cases.all()}


def test_a_spreadsheets_csv_and_a_huge_cell_arrive_whole(client, agent):
    rows = f"Price;;;\r\n;1;INPUT_TEXT;12,50 €\r\nLong;;;\r\n;1;INPUT_TEXT;{'x' * 200_000}\r\n"
    upload(client, agent, "\ufeff" + HEADER.replace(",", ";") + rows)
    confirm(client)
    assert said(agent) == {"Price": "12,50 €", "Long": "x" * 200_000}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(HEADER + 'A,,,\n,1,INPUT_TEXT,"open\n', "quot"), (HEADER.strip() + ",text_content\nA,,,,\n", "text_content")],
)
def test_a_file_with_nothing_importable_keeps_nothing(client, agent, content, cause):
    response = upload(client, agent, content)
    assert (response.status_code, Upload.objects.count(), agent.cases.count()) == (422, 0, 0)
    assert cause in response.context["findings"].errors[0].message


def test_an_oversized_file_is_refused_by_name(client, agent, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    [problem] = upload(client, agent, GOLDENS, "big.csv").context["findings"].errors
    assert (problem.file, "larger than the limit" in problem.message) == ("big.csv", True)


def test_valid_cases_beside_an_error_are_imported_only_on_request(client, agent):
    upload(client, agent, GOLDENS.replace("EXPECTATION_TEXT", "EXPECTATON_TEXT", 1))
    assert ("This upload has problems" in confirm(client).text, agent.cases.count()) == (True, 0)
    confirm(client, only_valid="on")
    assert set(said(agent)) == {"Renew a book", "Reserve a book"}


def test_a_choice_for_one_conflict_survives_paging(client, agent):
    import_csv(agent, echo_goldens(60))
    preview = upload(client, agent, echo_goldens(60).replace("Say 5", "Shout 5"))
    assert "60 of them already (49 identical)" in preview.text
    waiting = Upload.objects.get()
    row = waiting.cases.get(name="Case 55")
    assert "<ins>Shout</ins>" in client.get(reverse("upload-case", args=[agent.pk, waiting.pk, row.pk])).text
    client.post(reverse("upload-choices", args=[agent.pk, waiting.pk]), {f"choice-{row.pk}": "overwrite"})
    assert "1 updated, 49 unchanged, 10 skipped" in confirm(client, on_conflict="skip").text
    assert (said(agent)["Case 55"], said(agent)["Case 56"]) == ("Shout 55", "Say 56")


def test_a_large_upload_is_read_by_a_worker_and_a_double_click_imports_once(client, agent, monkeypatch):
    monkeypatch.setattr(uploads, "QUICK_BYTES", 10)
    assert "Waiting for a worker" in upload(client, agent, GOLDENS).text
    jobs.work_off()
    assert not Upload.objects.get().files.exists()
    address = Upload.objects.get().get_absolute_url()
    first, second = (client.post(address, {"on_conflict": "duplicate"}).url for _ in range(2))
    jobs.work_off()
    assert first == second == client.post(address, {"on_conflict": "duplicate"}).url
    assert agent.cases.count() == 3


def test_chosen_columns_are_remembered_and_can_be_changed(client, agent):
    table = "Wunsch,Soll\nHallo,Guten Tag\n"
    [form] = upload(client, agent, table).context["tables"]
    arguments = [agent.pk, Upload.objects.get().pk]
    client.post(reverse("upload-columns", args=arguments), {f"{form.prefix}-user_text": "1"})
    assert client.post(reverse("upload-columns-again", args=arguments), follow=True).context["tables"]
    client.post(reverse("upload-columns", args=arguments), {f"{form.prefix}-user_text": "0"})
    confirm(client)
    upload(client, agent, table.replace("Hallo", "Danke"))
    confirm(client)
    assert sorted(said(agent).values()) == ["Danke", "Hallo"]


@pytest.mark.parametrize("file_format", ["json", "yaml", "csv", "dialogflow-csv"])
def test_awkward_values_come_back_unchanged(client, agent, file_format):
    variables = {"tier": "gold", "cart": ["a", "b"], "id": 107505301260286111, "zip": "00123", "country": "NO"}
    turn = GoldenTurn(inputs=[UserInput(text="=退款 שלום Größe")], expectations=[ExpectedMessage(text="00123")])
    [case] = add_cases(agent, Golden(name="Odd", variables=variables, turns=[turn]))
    other = make_agent(name="other")
    upload(client, other, exported(case, file_format), "export")
    confirm(client)
    back = other.cases.get().definition
    assert (back.variables | back.turns[0].variables, back.turns[0].inputs) == (variables, turn.inputs)


def test_awkward_values_reach_the_agent_and_the_runs_export_unchanged(client):
    variables = {"cart": ["a", "b", "c"], "id": 107505301260286111, "zip": "00123", "country": "NO"}
    text = """
        conversation: Odd
        session_parameters: {cart: [a, b, c], id: 107505301260286111, zip: 00123, country: NO}
        turns: [{user: 00123, agent: 00123}]
    """
    with webhook_agent(echo) as server:
        upload(client, agent := make_agent(server.url), text, "odd.yaml")
        confirm(client, declare_missing="on")
        run = finished_run(agent)
    assert [request.json["variables"] for request in server.requests] == [variables]
    [(_, [result])] = samples.read(exported(run, "yaml")).runs
    assert (result.conversation.turns[0].variables, result.conversation.turns[0].reply) == (variables, "00123")


@pytest.mark.parametrize("file_format", ["json", "csv"])
def test_a_chat_saved_as_a_golden_still_starts_with_its_variables_on_return(client, file_format):
    with webhook_agent(echo) as server:
        agent, other = make_agent(server.url), make_agent(name="other")
        new_tab(client, agent).send("Hi", [("tier", "string", "gold")])
    save_golden(client, agent)
    upload(client, other, exported(agent.cases.get(), file_format), "export")
    confirm(client)
    assert other.cases.get().definition.variables == {"tier": "gold"}


def test_an_unclosed_quote_is_refused_on_its_line_and_nothing_is_stored(client, agent):
    text = echo_goldens(3).replace("EXPECTATION_TEXT,Say 1", 'EXPECTATION_TEXT,"Say 1')
    [error] = upload(client, agent, text).context["findings"].errors
    assert (error.line, "not closed" in error.message) == (7, True)
    assert ("This upload has problems" in confirm(client).text, agent.cases.count()) == (True, 0)


def test_a_filtered_and_sorted_selection_exports_exactly_its_rows(client, agent):
    import_csv(agent, GOLDENS)
    client.post(
        reverse("cases-export", args=[agent.pk]), {"all": "1", "filter": "tag=loans&sort=-name", "format": "csv"}
    )
    text = client.get(reverse("job-file", args=[Job.objects.get().pk])).getvalue().decode()
    assert [name in text for name in ("Opening hours", "Renew a book", "Reserve a book")] == [False, True, True]


def test_impossible_formats_are_refused(agent):
    import_csv(agent, GOLDENS)
    with pytest.raises(RefusedError, match="only for runs"):
        exported(agent.cases.first(), "html")
    with pytest.raises(RefusedError, match="only for test cases"):
        exported(queue_run(agent), "dialogflow-csv")


def stored(run):
    own = {"id", "run_id", "run_case_id", "case_id", "attempt", "lease_ends_at"}
    rows = [{key: row[key] for key in row.keys() - own} for row in Result.whole.filter(run=run).order_by("pk").values()]
    results = [result.model_dump(exclude={"id"}) for result in result_records(run)]
    return run_record(run).model_dump(mode="json", exclude={"id", "name"}), results, rows


@pytest.mark.parametrize("file_format", ["json", "yaml"])
def test_a_run_comes_back_with_the_same_records_and_only_once(client, admin, agent, file_format):
    other = make_agent(name="other")
    for each in (agent, other):
        import_csv(each, GOLDENS)
    run = finished_run(agent, repeats=2)
    result_review(result=run.results.filter(state=State.FAIL).first(), status="pass", user=admin, comment="Fine")
    run.refresh_from_db()
    for _ in range(2):
        upload(client, other, exported(run, file_format), "run.zip")
        confirm(client)
    restored = other.runs.get()
    assert stored(restored) == stored(run)
    assert (restored.name, restored.results.filter(case__agent=other).count()) == (f"{run} (imported)", 6)
    assert client.get(restored.get_absolute_url()).status_code == 200
    assert b"Reserve a book" in exported(restored, "html")
    assert exported(restored, "xlsx").startswith(b"PK")


def test_unfinished_results_come_back_as_cancelled(client, agent):
    import_csv(agent, GOLDENS)
    other = make_agent(name="other")
    upload(client, other, exported(queue_run(agent)), "run.zip")
    confirm(client)
    assert (other.runs.get().state, other.runs.get().summary.counts.cancelled) == ("cancelled", 3)


def test_the_address_in_an_imported_run_is_never_called(client, admin):
    with webhook_agent(lambda _: Response(status=400)) as in_file, webhook_agent(echo) as own:
        agent, other = make_agent(in_file.url), make_agent(own.url, name="other")
        for each in (agent, other):
            import_csv(each, echo_goldens(1))
        upload(client, other, exported(finished_run(agent)), "run.zip")
        confirm(client)
        in_file.requests.clear()
        imported = other.runs.get()
        judged_again = work(run_judge_again(run=imported, settings=imported.setup.settings, user=admin))
        for run in (imported, judged_again):
            assert run.summary.counts.error == 1
            with pytest.raises(RefusedError, match="comes from an imported file"):
                run_retry_errors(run=run)
        client.post(
            reverse("run-again", args=[other.pk, imported.pk]), {"target": "draft", "repeats": 1, "replay": "stable"}
        )
        work(imported)
    assert (len(in_file.requests), len(own.requests)) == (0, 1)


@pytest.mark.parametrize("file_format", ["json", "yaml"])
def test_scenario_and_simulation_results_come_back_with_the_same_records(client, default_model, file_format):
    default_model.script, supports = play(["Where is order 7?", "Thanks."]), ["history", "tool_intercepts"]
    with webhook_agent(echo, supports) as server:
        agent, other = make_agent(server.url, supports=supports), make_agent(name="other")
        add_cases(agent, samples.scenario(), samples.simulation())
        run = finished_run(agent, repeats=2)
    assert (run.summary.counts.passed, run.summary.counts.failed) == (2, 2)
    upload(client, other, exported(run, file_format), "run.zip")
    confirm(client)
    assert stored(other.runs.get()) == stored(run)
    assert {client.get(result.get_absolute_url()).status_code for result in other.runs.get().results.all()} == {200}


def test_a_long_reply_is_exported_whole():
    with webhook_agent(echo) as server:
        agent = make_agent(server.url)
        import_csv(agent, echo_goldens(1).replace("Say 0", "x" * 5000))
        assert b"x" * 5000 in exported(finished_run(agent), "csv")


def test_an_app_export_brings_its_agent_personas_and_evaluations(client):
    personas = [{"displayName": "Hurried", "personality": "Has a train to catch."}]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(
            "app.json", json.dumps({"displayName": "Desk", "rootAgent": "Main", "evaluationPersonas": personas})
        )
        archive.writestr("agents/Main/Main.json", json.dumps({"displayName": "Main", "instruction": "Help."}))
        archive.writestr("evaluations/goldens.csv", GOLDENS)
    response = client.post(reverse("agent-import"), {"file": SimpleUploadedFile("app.zip", file.getvalue())})
    assert "“Desk” was created. 3 test cases created, 1 persona added." in response.text
    assert Agent.objects.get().cases.count() == 3


def test_reading_again_after_a_crash_keeps_what_was_read(client, agent, monkeypatch):
    monkeypatch.setattr(uploads, "QUICK_BYTES", 10)
    upload(client, agent, GOLDENS)
    jobs.work_off()
    Job.objects.update(state="queued")
    jobs.work_off()
    assert Upload.objects.get().cases.count() == 3


def test_expectations_indented_under_parameters_are_an_error(client, agent):
    text = "- name: Pay\n  steps: [{goal: Pay a fee}]\n  session_parameters:\n    expectations: [Is polite]\n"
    errors = upload(client, agent, text, "simulations.yaml").context["findings"].errors
    assert [error.line for error in errors if "expectations" in error.message] == [4]


def test_an_import_names_every_tool_that_it_declares(client, agent):
    calls = "".join(f",1,EXPECTATION_TOOL_CALL,,tool_{number}\n" for number in range(12))
    upload(client, agent, f"{HEADER.strip()},tool_name\nBusy,,,,\n,1,INPUT_TEXT,Hi,\n{calls}")
    page = confirm(client, declare_missing="on").text
    assert [number for number in range(12) if f"“tool_{number}”" not in page] == []
