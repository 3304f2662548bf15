"""Versions and environments."""

import pytest
from django.urls import reverse

from apps.agents.comparison import compare
from apps.agents.services import draft_save, version_create
from apps.agents.targets import Target
from evalconsole.engine.schema.agents import AgentSpec
from tests.apps.agents.build_pages import Form, draft_of, row
from tests.apps.factories import make_agent

ADDRESS, STAGING = "http://127.0.0.1:9/", "http://127.0.0.1:9/staging"


@pytest.fixture
def desk():
    return make_agent(
        connector={"type": "webhook", "url": ADDRESS, "headers": {"X-Key": "first-secret"}},
        instructions="Greet.\nBe brief.\nSay goodbye.",
        variables=[{"name": "nights", "type": "integer"}, {"name": "vip", "type": "boolean"}],
        tools=[{"name": "find"}, {"name": "pay"}],
    )


@pytest.fixture
def first(desk, admin):
    return version_create(agent=desk, name="1.9", user=admin)


def change(agent, **fields):
    draft_save(agent=agent, spec=AgentSpec(**dict(agent.draft) | fields))


def variable_field(form, name):
    return next(field.name for field in form.page.context["form"].variable_fields if field.label == name)


def test_the_suggested_name_follows_the_latest(client, desk, first):
    form = Form(client, "version-save", desk.pk)
    assert form.values["name"] == ["1.10"]
    assert "already" in form.refused(name="1.9")


def test_a_comparison_marks_what_differs_part_by_part(desk, first):
    change(
        desk, name="renamed", instructions="Greet.\nBe <kind>.\nSay goodbye.", tools=[{"name": "pay"}, {"name": "ship"}]
    )
    changed = {(one.name or one.kind): one for one in compare(first.spec, desk.draft) if one.change}
    assert {name: one.change for name, one in changed.items()} == {
        "Main agent": "changed",
        "find": "removed",
        "ship": "added",
    }
    assert [(block.before, block.after) for block in dict(changed["Main agent"].facts)["Instructions"]] == [
        ("Greet.", "Greet."),
        ("Be <del>brief</del>.", "Be <ins>&lt;kind&gt;</ins>."),
        ("Say goodbye.", "Say goodbye."),
    ]


def test_parameters_are_compared_in_words_down_to_keywords_that_rows_do_not_show(desk):
    def with_minimum(minimum):
        schema = {"type": "object", "properties": {"id": {"type": "integer", "minimum": minimum}}, "required": ["id"]}
        return AgentSpec(**dict(desk.draft) | {"tools": [{"name": "find", "parameters": schema}]})

    [tool] = [section for section in compare(with_minimum(1), with_minimum(2)) if section.change]
    [block] = dict(tool.facts)["Parameters"]
    assert block.after == "id (whole number, required) {&quot;minimum&quot;: <ins>2</ins>}"


def test_a_changed_secret_is_reported_but_not_shown(client, desk, first):
    change(desk, connector={"type": "webhook", "url": ADDRESS, "headers": {"X-Key": "second-secret"}})
    compared = client.get(reverse("version-compare", args=[desk.pk]), {"before": first.pk, "after": "draft"}).text
    assert "another value" in compared
    assert "-secret" not in compared + Form(client, "version", desk.pk, first.pk).page.text


def test_restoring_keeps_the_name_and_offers_to_save_a_draft_that_no_version_holds(client, desk, first):
    assert "save_first" not in Form(client, "version-restore", desk.pk, first.pk).values
    change(desk, name="renamed", instructions="New")
    Form(client, "version-restore", desk.pk, first.pk).save()
    assert draft_of(desk) == first.spec.model_copy(update={"name": "renamed"})
    assert desk.versions.get(name="1.10").spec.instructions == "New"


def test_restoring_over_an_unseen_change_is_refused_and_stores_nothing(client, desk, first):
    form = Form(client, "version-restore", desk.pk, first.pk)
    change(desk, instructions="Theirs")
    assert "Someone else" in form.refused(save_first="on")
    assert (draft_of(desk).instructions, desk.versions.count()) == ("Theirs", 1)


def test_a_version_is_deleted_only_once_no_environment_uses_it(client, desk, first):
    environment = desk.environments.create(name="staging", version=first)
    form = Form(client, "version-delete", desk.pk, first.pk)
    assert "“staging” first" in form.refused()
    Form(client, "environment-delete", desk.pk, environment.pk).save()
    form.save()
    assert not desk.versions.exists()


def test_an_environment_reaches_its_version_at_its_address_with_typed_values(client, desk, first):
    change(desk, instructions="New")
    form = Form(client, "environment-new", desk.pk)
    nights, vip = variable_field(form, "nights"), variable_field(form, "vip")
    assert "a whole number" in form.refused({nights: "two", vip: "false"}, name="staging", version=first.pk)
    form.save({nights: "2"} | row("headers", name="X-Stage", value="stage-secret"), url=STAGING, channel="API")
    setup = Target.of(desk, "environment:staging").setup()
    assert (setup.variables, setup.channel) == ({"nights": 2, "vip": False}, "API")
    assert (setup.agent.instructions, setup.agent.connector.url) == (first.spec.instructions, STAGING)
    assert list(setup.agent.connector.headers) == ["X-Stage"]
    desk.environments.create(name="phone", modality="audio")
    listed = client.get(reverse("build-environments", args=[desk.pk])).text
    assert (listed.count("<td>Text</td>"), listed.count("<td>Audio</td>")) == (2, 1)


def test_editing_an_environment_keeps_its_secrets_and_values_and_guards_against_overwrites(client, desk):
    values = {"nights": 2, "undeclared": [1]}
    headers = desk.draft.connector.headers
    environment = desk.environments.create(name="staging", url=STAGING, headers=headers, variables=values)
    first, second = (Form(client, "environment-edit", desk.pk, environment.pk) for _ in range(2))
    assert "first-secret" not in first.page.text
    first.save(channel="API")
    environment.refresh_from_db()
    assert (environment.headers, environment.variables) == (headers, values)
    assert "Someone else" in second.refused(channel="WEB_UI")
    assert "The address has changed" in second.refused(url=f"{STAGING}2")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"name": "draft"}, "default environment"),
        ({"name": "staging"}, "already"),
        ({"name": "new", "url": "staging"}, "starts with http://"),
    ],
)
def test_an_environment_that_could_not_work_is_refused(client, desk, typed, reason):
    desk.environments.create(name="staging")
    assert reason in Form(client, "environment-new", desk.pk).refused(typed)


def test_the_fields_of_an_environment_follow_its_version(client, desk, first):
    change(desk, connector={"type": "hosted"}, variables=[])
    form = Form(client, "environment-new", desk.pk)
    assert form.values.keys() & {"model", "url"} == {"model"}
    assert form.send(version=first.pk, refresh="1").status_code == 200
    assert form.values.keys() & {"model", "url"} == {"url"}
    assert variable_field(form, "nights") in form.values
    assert not desk.environments.exists()
