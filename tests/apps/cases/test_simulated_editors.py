"""The editors of scenarios and simulations, and what they share."""

from django.urls import reverse
from hypothesis import given

from apps.cases.editing.drafts import draft_of
from apps.cases.editing.editor import Known
from apps.cases.editing.scenario import SCENARIO_EDITOR
from apps.cases.editing.simulation import SIMULATION_EDITOR
from apps.cases.personas import persona_save
from evalconsole.engine.schema.cases import GoalStep, JudgedExpectation, Scenario, Simulation
from evalconsole.engine.schema.personas import Persona
from tests.apps.cases.test_golden_editor import BARE, through_javascript
from tests.apps.factories import HTMX, add_cases, make_agent
from tests.formats.strategies import instances, seeded
from tests.support.servers import Response


@seeded
@given(instances(Scenario) | instances(Simulation))
def test_any_case_is_saved_as_it_was_opened(case):
    editor = SCENARIO_EDITOR if case.type == "scenario" else SIMULATION_EDITOR
    edited = editor.read_draft(through_javascript(draft_of(case)), Known(BARE, [], built_in_judge=True), case)
    assert edited.finished.model_dump_json() == case.model_dump_json()


def test_a_gap_in_coverage_begins_a_golden_that_expects_it(client):
    agent = make_agent(tools=[{"name": "renew"}], sub_agents=[{"name": "loans"}])

    def begun(query):
        return client.get(f"{reverse('case-new', args=[agent.pk, 'golden'])}?{query}").context["setup"]["draft"]

    assert begun("tool=renew")["turns"][0]["expectations"][0]["name"] == "renew"
    assert begun("handoff=human&start=loans")["start"] == {"type": "agent", "name": "loans"}
    assert begun("tool=gone")["turns"][0]["expectations"] == []


def test_deleting_a_shared_expectation_takes_it_out_of_its_cases(client, agent):
    polite = JudgedExpectation(name="Polite", prompt="The agent is polite.")
    [case] = add_cases(agent, Simulation(name="Hi", steps=[GoalStep(goal="Greet")], judged_expectations=[polite]))
    again = {"name": "Other", "prompt": " the agent is POLITE.", "revision": 0}
    assert "has this prompt already" in client.post(reverse("expectation-new", args=[agent.pk]), again).text
    client.post(reverse("expectation-delete", args=[agent.pk, agent.shared_expectations.get().pk]))
    case.refresh_from_db()
    assert (case.revision, case.definition.judged_expectations) == (2, [])


def test_two_people_cannot_silently_overwrite_a_persona(client, agent):
    persona_save(agent=agent, persona=Persona(name="Owl"))
    url = reverse("persona-edit", args=[agent.pk, agent.personas.get().pk])
    client.post(url, {"name": "Owl", "personality": "Wise", "revision": 1})
    refused = client.post(url, {"name": "Owl", "personality": "Sleepy", "revision": 1}, headers=HTMX)
    assert "Someone else changed" in refused.text
    assert "Sleepy" in refused.text
    assert agent.personas.get().definition.personality == "Wise"


def test_suggestions_say_why_there_are_none(client, agent, default_model, settings):
    url = reverse("scenario-suggestions", args=[agent.pk])
    default_model.script = lambda body: Response({"error": {"message": "Bad key"}}, 401)
    assert "Bad key" in client.post(url, {"suggest": "1"}).text
    settings.DEFAULT_MODEL = settings.DEFAULT_MODEL_URL = ""
    assert "Connect a language model" in client.get(url).text
