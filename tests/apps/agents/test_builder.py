"""Creating agents, and editing their instructions, sub-agents and variables."""

import pytest
from django.urls import reverse

from apps.agents.models import Agent, Environment, Version
from apps.agents.services import agent_import, version_create
from apps.runs.services.runs import run_cancel
from evalconsole.formats.agent_file import read_agent
from tests.apps.agents.build_pages import Form, draft_of
from tests.apps.factories import import_csv, make_agent, queue_run
from tests.support.agents.library import GOLDENS

ADDRESS = "http://127.0.0.1:9/"
MARKUP = '"><img src=x>'


@pytest.fixture
def shop():
    return make_agent(
        name="shop",
        connector={"type": "hosted"},
        instructions="Use {@TOOL: find} for {{ user.id }}, not {{username}}. Else {@AGENT: billing}.",
        main_tools=["find"],
        main_handoffs=["billing"],
        variables=[{"name": "user", "type": "object"}, {"name": "username"}],
        tools=[{"name": "find", "sets": {"user": "owner"}, "fakes": [{"variables": {"user": {}}}]}, {"name": "pay"}],
        sub_agents=[{"name": "billing", "tools": ["find", "pay"], "handoffs": ["agent"]}],
    )


def test_a_new_remote_agent_needs_a_free_name_and_an_address(client, shop):
    form = Form(client, "agent-new")
    assert "starts with http://" in form.refused({"webhook-url": "example"}, name="shop", type="webhook")
    assert "named “shop” already" in form.refused({"webhook-url": ADDRESS})
    form.save(name="desk")
    assert Agent.objects.get(name="desk").draft.connector.url == ADDRESS


def test_edits_to_different_parts_are_all_kept(client, shop):
    instructions, tool = Form(client, "build", shop.pk), Form(client, "tool-edit", shop.pk, "pay")
    variable, rename = Form(client, "variable-new", shop.pk), Form(client, "agent-rename", shop.pk)
    tool.save(description="Takes money")
    variable.save(name="tier")
    rename.save(name="store")
    instructions.save(instructions="One\r\nTwo")
    draft = draft_of(shop)
    assert (draft.name, draft.instructions) == ("store", "One\nTwo")
    assert (draft.tools[1].description, draft.variables[2].name) == ("Takes money", "tier")


def test_a_second_edit_of_one_part_is_refused_once_and_keeps_its_text(client, shop):
    first, second = Form(client, "build", shop.pk), Form(client, "build", shop.pk)
    first.save(instructions="Theirs")
    assert "Someone else changed this" in second.refused(instructions="Mine")
    assert draft_of(shop).instructions == "Theirs"
    second.save()
    assert draft_of(shop).instructions == "Mine"


def test_an_edit_of_a_sub_agent_that_was_deleted_meanwhile_is_not_lost(client, shop):
    form = Form(client, "sub-agent-edit", shop.pk, "billing")
    Form(client, "sub-agent-delete", shop.pk, "billing").save()
    assert draft_of(shop).main_handoffs == []
    assert "Someone else renamed or deleted" in form.refused(instructions="Be brief")
    form.save()
    assert draft_of(shop).sub_agents[0].instructions == "Be brief"


def test_references_follow_a_rename(client, shop):
    Form(client, "tool-edit", shop.pk, "find").save(name=r"look\1")
    Form(client, "sub-agent-edit", shop.pk, "billing").save(name="accounts")
    Form(client, "variable-edit", shop.pk, "user").save(name="guest")
    Form(client, "build", shop.pk).save(main_agent="desk")
    draft = draft_of(shop)
    assert draft.instructions == r"Use {@TOOL: look\1} for {{ guest.id }}, not {{username}}. Else {@AGENT: accounts}."
    assert (draft.main_tools, draft.main_handoffs) == ([r"look\1"], ["accounts"])
    assert (draft.sub_agents[0].tools, draft.sub_agents[0].handoffs) == ([r"look\1", "pay"], ["desk"])
    assert (draft.tools[0].sets, draft.tools[0].fakes[0].variables) == ({"guest": "owner"}, {"guest": {}})


def test_a_deleted_tool_leaves_the_lists_and_its_mention_becomes_a_problem(client, shop):
    Form(client, "tool-delete", shop.pk, "find").save()
    assert (draft_of(shop).main_tools, shop.draft.sub_agents[0].tools) == ([], ["pay"])
    problems = client.get(reverse("build", args=[shop.pk])).context["problems"]
    assert any(problem.startswith("Instructions") and "“find”" in problem for problem in problems)


@pytest.mark.parametrize(
    ("view", "name", "reason"),
    [
        ("tool-new", "pay", "a tool named “pay” already"),
        ("tool-new", "end_session", "built in"),
        ("sub-agent-new", "human", "built-in hand-off"),
        ("sub-agent-new", "agent", "named “agent” already"),
        ("variable-new", "a\tb", "control codes"),
    ],
)
def test_names_that_cannot_be_used_are_refused(client, shop, view, name, reason):
    assert reason in Form(client, view, shop.pk).refused(name=name)
    assert shop.draft == draft_of(shop)


def test_a_default_has_the_type_of_its_variable(client, shop):
    form = Form(client, "variable-new", shop.pk)
    assert "a whole number" in form.refused(name="nights", type="integer", default="two")
    form.save(default="0")
    Form(client, "variable-new", shop.pk).save(name="vip", type="boolean", default_flag="false")
    Form(client, "variable-new", shop.pk).save(name="code", default="007")
    assert draft_of(shop).defaults == {"nights": 0, "vip": False, "code": "007"}


@pytest.mark.parametrize("name", ["a/b?c#d", "..", "new", "50% ~2F", "بحث", MARKUP])
def test_any_name_has_pages_on_which_it_stays_text(client, admin, name):
    named = [{"name": name, "description": MARKUP}]
    agent = make_agent(name=name, instructions=MARKUP, tools=named, variables=named, sub_agents=named)
    version = version_create(agent=agent, name=name, user=admin)
    Environment.objects.create(agent=agent, name=name, version=version, channel=name, variables={name: MARKUP})
    tabs = ["build", *(f"build-{tab}" for tab in ("sub-agents", "tools", "variables", "versions", "environments"))]
    pages = [Form(client, view, agent.pk) for view in [*tabs, "version-compare", "environment-new", "agent-delete"]]
    pages += [Form(client, f"{kind}-edit", agent.pk, name) for kind in ("tool", "variable", "sub-agent")]
    assert not any("<img src=x" in page.page.text for page in pages)
    assert [page.values["name"] for page in pages[-3:]] == [[name]] * 3


def test_an_agent_is_deleted_with_all_it_owns_but_not_during_a_run(client, admin, agent):
    import_csv(agent, GOLDENS)
    Environment.objects.create(agent=agent, name="staging", version=version_create(agent=agent, name="v1", user=admin))
    run = queue_run(agent)
    form = Form(client, "agent-delete", agent.pk)
    assert all(loss in form.page.text for loss in ("3 test cases", "1 run", "1 version", "1 environment"))
    assert "under way" in form.refused()
    run_cancel(run=run)
    form.save()
    assert not Agent.objects.exists()
    assert not Version.objects.exists()


@pytest.fixture
def guarded():
    action = {"type": "http", "url": f"{ADDRESS}tool", "headers": {"X-Key": "tool-secret"}}
    connector = {"type": "webhook", "url": ADDRESS, "headers": {"X-Key": "own-secret"}, "signing_secret": "sign-secret"}
    tool = {"name": "find", "action": action, "fakes": [{"args": {"id": None}, "response": {"found": None}}]}
    return make_agent(connector=connector, tools=[tool], instructions="One\nTwo")


def download(client, agent):
    return client.get(reverse("agent-download", args=[agent.pk])).content


def test_a_download_holds_no_secret_and_importing_it_changes_nothing(client, guarded):
    file = download(client, guarded)
    assert b"-secret" not in file
    agent, _ = agent_import(spec=read_agent(file, "agent.yaml"))
    assert (agent.draft, agent.revision) == (guarded.draft, guarded.revision)


def test_a_masked_secret_is_left_empty_for_another_address_or_agent(client, guarded):
    file = download(client, guarded)
    moved, _ = agent_import(spec=read_agent(file.replace(b"9/tool", b"9/other"), "agent.yaml"))
    assert moved.draft.tools[0].action.headers["X-Key"].get_secret_value() == ""
    assert moved.draft.connector == guarded.draft.connector
    copy, _ = agent_import(spec=read_agent(file, "agent.yaml", name="copy"))
    assert "The signing secret of the connection has no value" in Form(client, "build", copy.pk).page.text
