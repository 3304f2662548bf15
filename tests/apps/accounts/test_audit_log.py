import asyncio
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from apps.accounts.audit import acting
from apps.accounts.models import AuditEntry
from apps.accounts.origins import Channel, Origin
from apps.agents.services import version_create
from apps.api.mcp.server import _call
from apps.automation.definitions import ScheduleDefinition
from apps.automation.schedules import fire_due, schedule_save
from tests.api.calling import Api, file
from tests.apps.factories import HTMX, import_csv
from tests.apps.people import PASSWORD, logged, person, signed_in
from tests.engine.harness import NEVER_CALLED
from tests.support.agents.library import GOLDENS

LIBRARY = "Agent “library”"


def test_a_pages_change_is_logged_with_names_that_outlive_their_rows(client, agent):
    import_csv(agent, GOLDENS)
    case = agent.cases.get(name="Reserve a book")
    client.post(f"/agents/{agent.pk}/cases/delete/", {"id": [case.pk]})
    assert logged("who", "channel", "address", "action", "subject", "details") == [
        ("admin", "page", "127.0.0.1", "Deleted test cases", f"{LIBRARY} · Test case “{case}”", "1 test case deleted.")
    ]


def test_reading_previews_and_invalid_forms_are_not_logged_but_a_run_is(client, agent):
    import_csv(agent, GOLDENS)
    start = f"/agents/{agent.pk}/runs/new/"
    choices = {"all": "1", "target": "draft", "repeats": "1", "replay": "stable"}
    client.get(start)
    client.post(start, choices | {"preview": "1"})
    client.post(f"/agents/{agent.pk}/rename/", {"name": ""})
    client.post("/password/set/", {"password1": "short", "password2": "short"})
    assert logged() == []
    client.post(start, choices)
    assert logged("action", "subject") == [("Started a run", f"{LIBRARY} · Run {agent.runs.get().pk}")]


def test_the_api_and_mcp_are_logged_alike(admin, agent):
    api = Api(admin)
    api.get("agents/")
    api.post(f"agents/{agent.pk}/versions/", {}, 400)
    api.post(f"agents/{agent.pk}/versions/", {"name": "v1"})
    asyncio.run(_call(admin, Origin(Channel.MCP), "save_version", {"agent_id": agent.pk, "name": "v2"}))
    assert logged("channel", "action", "subject") == [
        ("api", "Saved a version", f"{LIBRARY} · Version “v1”"),
        ("mcp", "Saved a version", f"{LIBRARY} · Version “v2”"),
    ]


def test_a_write_that_the_role_forbids_is_logged_as_refused(agent):
    viewer = person("viewer")
    signed_in(viewer).post(f"/agents/{agent.pk}/delete/")
    Api(viewer).delete(f"agents/{agent.pk}/", 403)
    assert logged("who", "details", "refused") == [
        ("the-viewer", f"POST /agents/{agent.pk}/delete/", True),
        ("the-viewer", f"DELETE /api/v1/agents/{agent.pk}/", True),
    ]


def test_a_stale_form_is_not_logged_as_forbidden(admin, agent):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(admin)
    before = logged()
    assert browser.post(f"/agents/{agent.pk}/delete/").status_code == 403
    assert logged() == before


def test_a_change_whose_entry_cannot_be_stored_is_not_made(admin, agent):
    def fail_entries(execute, sql, *arguments):
        if sql.startswith('INSERT INTO "accounts_auditentry"'):
            raise IntegrityError("The disk is full.")
        return execute(sql, *arguments)

    with connection.execute_wrapper(fail_entries), acting(admin, Origin(Channel.API)), pytest.raises(IntegrityError):
        version_create(agent=agent, name="v1", user=admin)
    assert not agent.versions.exists()


def test_a_schedules_run_is_logged_when_it_starts_and_not_when_it_is_refused(client, admin, agent):
    definition = ScheduleDefinition(name="Nightly", cron="0 2 * * *")
    schedule = schedule_save(agent=agent, definition=definition, user=admin)
    client.post(reverse("schedule-run", args=[agent.pk, schedule.pk]))
    schedule.refresh_from_db()
    assert (schedule.outcome, logged()) == ("refused", [])

    import_csv(agent, GOLDENS)
    agent.schedules.update(due_at=timezone.now() - timedelta(minutes=1))
    fire_due()
    assert logged("who", "channel", "action", "subject") == [
        ("admin", "schedule", "Started a schedule's run", f"{LIBRARY} · Schedule “Nightly” · Run {agent.runs.get().pk}")
    ]


def test_an_import_is_one_entry_whatever_it_changes(admin, agent):
    Api(admin).upload(f"agents/{agent.pk}/imports/", files=file("goldens.csv", GOLDENS))
    assert logged("action") == ["Imported test cases"]


def test_sign_ins_are_logged_and_a_mistyped_username_is_not():
    person("viewer", "sam")
    browser = Client()
    for name, password in [(PASSWORD, "sam"), ("sam", "wrong"), ("sam", PASSWORD)]:
        browser.post("/sign-in/", {"login": name, "password": password})
    browser.post("/sign-out/")
    assert logged("who", "action", "subject") == [
        ("(not signed in)", "Failed to sign in", "An unknown username"),
        ("(not signed in)", "Failed to sign in", "Person “sam”"),
        ("sam", "Signed in with a password", ""),
        ("sam", "Signed out", ""),
    ]


def test_no_secret_reaches_the_log(client, admin):
    api, sam = Api(admin), person("viewer")
    connector = {"type": "webhook", "url": NEVER_CALLED, "headers": {"X-Key": "s3cr3t"}}
    api.post("agents/", {"name": "shop", "connector": connector})
    api.post("models/", {"name": "team", "config": {"model": "m", "url": NEVER_CALLED, "key": "s3cr3t"}})
    link = api.post(f"people/{sam.pk}/password-link/")["link"]
    client.post("/tokens/", {"name": "Nightly"})
    client.post("/password/set/", {"password1": "s3cr3t passphrase", "password2": "s3cr3t passphrase"})
    assert len(logged()) == 5
    assert not any(secret in str(logged()) for secret in ["s3cr3t", "evc_", link.split("/")[-2]])


def test_a_change_of_role_says_from_what_to_what(admin):
    Api(admin).send("PATCH", f"people/{person('viewer', 'sam').pk}/", {"role": "admin"})
    assert logged("subject", "details") == [("Person “sam”", "Role: from viewer to admin.")]


def test_the_page_and_the_api_filter_and_page(client, admin, django_assert_max_num_queries):
    AuditEntry.objects.bulk_create(AuditEntry(who="sam", channel="api", action="Started a run") for _ in range(60))
    AuditEntry.objects.create(who="kim", channel="page", action="Deleted", subject="<b>100%</b>", refused=True)
    api = Api(admin)
    for query in [{"who": "kim"}, {"q": "0%"}, {"channel": "page"}, {"outcome": "refused"}]:
        assert api.listed("audit-log/", "who", **query) == ["kim"]
        page = client.get("/audit-log/", query, headers=HTMX).text
        assert ("&lt;b&gt;100%" in page, "Started a run" in page) == (True, False)
    assert [api.get("audit-log/", **{bound: "2020-01-01"})["count"] for bound in ("since", "until")] == [61, 0]
    assert "Enter a valid date" in client.get("/audit-log/?since=soon").text
    with django_assert_max_num_queries(6):
        assert client.get("/audit-log/?page=2").text.count("Started a run") == 11
