"""Improve: candidates are versions, and some cases stay hidden from the proposer."""

import json

import pytest

from apps.core import jobs
from apps.runs.worker import loop
from tests.api.calling import Api
from tests.apps.shopping import red_run
from tests.support.agents import hosted
from tests.support.agents.shop import MEND, SHOP
from tests.support.servers import Response, data_of, in_order, task_of

USELESS = {"fix": "Be polite.", "edits": [{"part": "instructions", "name": "", "find": "", "replace": "Be polite."}]}


@pytest.fixture
def api(admin):
    return Api(admin)


def improved(api, run, **budget):
    started = api.post(f"runs/{run.pk}/improvements/", budget)
    for _ in range(started["most_rounds"] + 1):
        loop.work_off()
        jobs.work_off()
    return api.get(f"improvements/{started['id']}/")


def proposer_was_shown(model):
    return [
        data_of(body) for body in model.bodies if not hosted.is_agent_request(body) and task_of(body) == "improvement"
    ]


def test_it_rejects_what_does_not_help_keeps_what_does_and_touches_neither_draft_nor_tests(api, default_model):
    run = red_run(default_model, cases=6, improvement=in_order(USELESS, {"fix": "Name Heron.", "edits": [MEND]}))
    improvement = improved(api, run)
    scores = [(one["kept"], one["seen"]["passed"], one["held_out"]["passed"]) for one in improvement["rounds"]]
    assert scores == [(True, 0, 0), (False, 0, 0), (True, 4, 2)]
    assert "fails through the agent's fault any more" in improvement["ending"]
    best = run.agent.versions.get(pk=improvement["rounds"][2]["version_id"]).spec.instructions
    assert ("Heron" in best, "polite" in best) == (True, False)
    run.agent.refresh_from_db()
    assert run.agent.draft.instructions == SHOP["instructions"]
    assert set(run.agent.cases.values_list("revision", flat=True)) == {1}

    shown = proposer_was_shown(default_model)
    hidden = run.agent.cases.filter(pk__in=improvement["held_out_case_ids"])
    assert (len(hidden), shown[1]["rejected"], shown[0]["failures"][0]["tests"]) == (2, ["Be polite."], 4)
    assert not any(case.name.lower() in json.dumps(shown).lower() for case in hidden)


def test_it_ends_when_its_rounds_are_used(api, default_model):
    improvement = improved(api, red_run(default_model, improvement=USELESS), most_rounds=2)
    assert (len(improvement["rounds"]), improvement["ending"]) == (3, "All its rounds are used.")


def test_no_round_begins_that_would_go_over_the_tokens(api, default_model):
    run = red_run(default_model, improvement=USELESS)
    answer = default_model.answer

    def costing_a_hundred(request):
        return Response(answer(request).body | {"usage": {"prompt_tokens": 90, "completion_tokens": 10}})

    default_model.answer = costing_a_hundred
    improvement = improved(api, run, most_rounds=9, most_tokens=2500)
    assert "budget of tokens" in improvement["ending"]
    assert len(improvement["rounds"]) > 1
    assert 1000 < improvement["tokens"] <= 2500


def test_stopping_cancels_the_round_under_way(api, default_model):
    run = red_run(default_model)
    started = api.post(f"runs/{run.pk}/improvements/", {})
    assert "still going on" in api.post(f"runs/{run.pk}/improvements/", {}, 422)["message"]
    api.post(f"improvements/{started['id']}/stop/")
    jobs.work_off()
    improvement = api.get(f"improvements/{started['id']}/")
    assert (improvement["ending"], len(improvement["rounds"])) == ("admin stopped it.", 1)
    assert api.get(f"runs/{improvement['rounds'][0]['run_id']}/")["state"] == "cancelled"
