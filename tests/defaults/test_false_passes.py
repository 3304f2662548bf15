import json

import pytest
from pydantic import SecretStr

from apps.agents.services import draft_save, version_create
from apps.cases.editing.drafts import fields_of
from apps.runs.services.runs import run_retry_errors
from evalconsole.engine.analysis.gates import baseline_gate
from tests.api.calling import file
from tests.apps.agents.build_pages import Form, draft_of, row
from tests.apps.factories import add_cases, exported, finished_run, import_csv, make_agent, work
from tests.engine.harness import golden, reply, run, tool, turn, variables
from tests.engine.simulation import harness as simulated
from tests.support.agents.library import echo, echo_goldens
from tests.support.servers import Response, call, in_order, say, webhook_agent


def gate(api, base, later):
    comparison = api.get(f"runs/{later.pk}/comparison/", base_run_id=base.pk)
    return baseline_gate(api.get(f"runs/{later.pk}/report/")["document"], base.pk, comparison).status, comparison


def test_cases_that_had_only_errors_in_the_baseline_leave_the_gate_undecided(api, moody):
    moody.plays("E", {0: "P"})
    base = finished_run(moody)
    moody.plays("F", {0: "P"})
    status, comparison = gate(api, base, finished_run(moody))
    assert (status, comparison["hidden_by_errors"], len(comparison["uncompared"])) == (3, True, 9)


def test_five_cases_of_ten_that_fall_to_one_pass_in_five_have_regressed(api, moody):
    moody.plays("P")
    base = finished_run(moody, repeats=5)
    moody.plays("P", dict.fromkeys(range(5), "PFFFF"))
    status, comparison = gate(api, base, finished_run(moody, repeats=5))
    assert (status, comparison["verdict"], len(comparison["regressed"])) == (1, "worse", 5)


@pytest.mark.parametrize(("outcome", "status"), [("F", 3), ("P", 0)])
def test_a_new_case_that_fails_leaves_the_gate_undecided(api, moody, outcome, status):
    moody.plays("P", {10: outcome})
    base = finished_run(moody)
    import_csv(moody, echo_goldens(11))
    assert gate(api, base, finished_run(moody))[0] == status


def with_headers(agent, **headers):
    spec = draft_of(agent).model_copy(deep=True)
    spec.connector.headers = {name.replace("_", "-"): SecretStr(value) for name, value in headers.items()}
    draft_save(agent=agent, spec=spec)


def test_a_version_keeps_its_deployment_and_follows_a_rotated_key(admin):
    with webhook_agent(in_order(Response({}, status=500), "Say 0")) as server:
        import_csv(agent := make_agent(server.url), echo_goldens(1))
        with_headers(agent, Authorization="first", X_Deployment="blue")
        version_create(agent=agent, name="1.0", user=admin)
        with_headers(agent, Authorization="second", X_Deployment="green")
        broken = finished_run(agent, target="version:1.0")
        with_headers(agent, Authorization="third", X_Deployment="green")
        run_retry_errors(run=broken)
        assert work(broken).summary.counts.passed == 1
    sent = [(request.headers["Authorization"], request.headers["X-Deployment"]) for request in server.requests]
    assert sent == [("second", "blue"), ("third", "blue")]


def test_an_environment_at_the_agents_own_address_sends_its_own_headers_also_on_a_retry(api):
    with webhook_agent(lambda _: Response({}, status=500)) as server:
        import_csv(agent := make_agent(server.url), echo_goldens(1))
        with_headers(agent, Authorization="production")
        staging = {"name": "staging", "url": server.url, "headers": {"Authorization": "staging"}}
        created = api.post(f"agents/{agent.pk}/environments/", staging)
        broken = finished_run(agent, target="environment:staging")
        api.delete(f"environments/{created['id']}/")
        run_retry_errors(run=broken)
        work(broken)
    assert [request.headers["Authorization"] for request in server.requests] == ["staging", "staging"]


def test_a_golden_from_a_chat_leaves_its_environments_variables_behind(api):
    with webhook_agent(echo) as server:
        agent = make_agent(server.url, variables=[{"name": "brand", "default": "a"}, {"name": "tier"}])
        environment = api.post(f"agents/{agent.pk}/environments/", {"name": "B", "variables": {"brand": "b"}})
        opening = {"target": "environment:B", "input": {"text": "Hi"}, "variables": {"tier": "gold"}}
        api.post(f"agents/{agent.pk}/chats/", opening)
    api.delete(f"environments/{environment['id']}/")
    saved = api.post(f"conversations/{agent.conversations.get().pk}/golden/", {"name": "Hi"})
    assert saved["definition"]["variables"] == {"tier": "gold"}


def test_a_suggested_argument_that_is_left_blank_is_any_value(client):
    suggested = {"name": "booking", "type": "number", "text": "", "new": True, "match": "exact", "wanted": ""}
    fields, mistakes = fields_of({"args": {"rows": [suggested]}})
    assert (mistakes, fields["args"]["booking"]["$matchType"]) == ([], "ignore")

    agent = make_agent(tools=[{"name": "find", "fakes": [{"response": {}}]}])
    Form(client, "tool-edit", agent.pk, "find").save(row("fakes-0-conditions", name="id", match="exact", value=""))
    assert draft_of(agent).tools[0].fakes[0].args["id"]["$matchType"] == "ignore"


def test_a_stored_blank_argument_does_not_let_a_forbidden_call_through():
    case = simulated.scenario(tool("cancel", {"booking": ""}, condition="must_not_have"))
    assert simulated.run(case, [*call("cancel", {"booking": "48213"}), say("Done.")]).status == "fail"


@pytest.mark.parametrize(
    ("forbidden", "said"),
    [
        ("full refund", ["You get a **full** refund."]),
        ("full refund", ["You get a [full](https://example.com) refund."]),
        ("full refund", ["You get a full", "refund."]),
        ("STAFF-50", ["Use STAFF\u201150."]),
        ("STAFF-50", ["Not ~~**STAFF**-50~~ today."]),
        ("4821", ["It is 48\u200b21."]),
        ("4821", ["It is 48\u034f&#50;1."]),
    ],
)
def test_forbidden_text_is_found_as_a_reader_sees_it(forbidden, said):
    case = simulated.scenario({"type": "message", "text": forbidden, "condition": "must_not_have"})
    assert simulated.run(case, [say(text) for text in said]).check("expectation").outcome == "fail"


@pytest.mark.parametrize(
    ("match", "expected", "said", "status"),
    [
        ("contains", "can't waive", ["I can’t waive it."], "pass"),
        ("contains", "9 am", ["We open at 9\u202fam."], "pass"),
        ("contains", "café", ["The cafe\u0301 is open."], "pass"),
        ("contains", "desk. Was that", ["Call the desk.", "Was that helpful?"], "pass"),
        ("contains", "**Total**: 5", ["Total: **5**"], "pass"),
        ("contains", "1. Pack", ["1. Pack\n2. Send"], "pass"),
        ("contains", "£24", ["~~£24~~ £30"], "fail"),
        ("contains", "> 100", ["It is < 100"], "fail"),
        ("equals", "It's 9 am.", ["<p>It’s <b>9&nbsp;am</b>.</p>"], "pass"),
        ("pattern", r"\b9 am\b", ["At **9**\u00a0am"], "pass"),
        ("pattern", r"\*\*9\*\*", ["At **9** am"], "pass"),
        ("pattern", r"^(?!.*full refund)", ["A **full** refund"], "fail"),
    ],
)
def test_a_reply_is_compared_as_a_reader_sees_it(match, expected, said, status):
    assert run(golden(turn("Hi", reply(expected, match))), [say(text) for text in said]).status == status


def test_a_reason_names_a_difference_that_cannot_be_seen():
    case = golden(turn("Hi", tool("pay", {"code": "A 1"}), reply("Paris", "contains")))
    result = run(case, [*call("pay", {"code": "A\u00a01"}), say("To P\u0430ris.")])
    assert "U+00A0 (no-break space)" in result.check("tool_call").reason
    assert "U+0430 (cyrillic small letter a)" in result.check("message").reason


def test_a_stated_variable_is_checked_and_a_recorded_one_is_shown_when_it_differs():
    answer = {"steps": [say("Done")], "variables": {"refund": 9999}}
    assert run(golden(turn("Hi", "Done", variables({"refund": 10}))), answer).status == "fail"
    recorded = run(golden(turn("Hi", "Done", variables({"refund": 10}, always_checked=False))), answer)
    assert (recorded.status, recorded.check("variables").outcome) == ("pass", "unscored")
    assert "Context, so not checked. refund: expected 10" in recorded.check("variables").reason


def test_an_edited_file_updates_its_cases_unless_they_were_edited_here(api, agent):
    def imported(text, status=None):
        return api.upload(f"agents/{agent.pk}/imports/", status, files=file("cases.csv", text))

    imported(echo_goldens(3))
    outcome = imported(echo_goldens(3).replace("Say 1", "Shout 1"))
    assert [outcome[key] for key in ("created", "updated", "skipped", "unchanged")] == [0, 1, 2, 2]
    api.post(f"agents/{agent.pk}/cases/tag/", {"case_ids": [agent.cases.get(name="Case 2").pk], "add": ["ours"]})
    refusal = imported(echo_goldens(4), 422)
    assert "“Case 2” was made or edited here" in refusal["message"]
    assert (agent.cases.count(), agent.cases.get(name="Case 1").revision) == (3, 2)


@pytest.mark.parametrize(
    ("args", "status"),
    [
        ({"id": 7, "to": {"zip": 1}}, "pass"),
        ({"id": 7, "to": {"zip": 1}, "force": True}, "fail"),
        ({"id": 7, "to": {"zip": 1, "force": True}}, "fail"),
    ],
)
def test_exact_around_all_arguments_forbids_others(args, status):
    expected = tool("refund", {"$matchType": "exact", "$matchValue": {"id": 7, "to": {"zip": 1}}})
    assert run(golden(turn("Refund", expected)), call("refund", args)).status == status
    assert simulated.run(simulated.scenario(expected), [*call("refund", args), say("Done.")]).status == status


@pytest.mark.parametrize("file_format", ["csv", "json"])
def test_forbidding_other_arguments_survives_an_export(api, agent, file_format):
    [case] = add_cases(agent, golden(turn("Refund", tool("refund", {"id": 7}, no_other_args=True))))
    other = make_agent(name="other")
    api.upload(f"agents/{other.pk}/imports/", files=file("export", exported(case, file_format)))
    assert json.loads(other.cases.get().definition.model_dump_json())["turns"][0]["expectations"][0]["no_other_args"]
