"""schemathesis on the API's own schema. TEST_FUZZ_EXAMPLES=100 looks further, with a new seed each time."""

import os
import socket

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as hypothesis_settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from apps.accounts.models import User
from apps.core import jobs
from evalconsole.engine.schema.reports.loss_report import Edit
from tests.api.test_cases import golden
from tests.api.test_conversations import TALK
from tests.apps.factories import finished_run
from tests.engine.harness import NEVER_CALLED

pytestmark = pytest.mark.slow

LONGER = int(os.environ.get("TEST_FUZZ_EXAMPLES", "0"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
# Besides, no worker takes up the runs.
CALLING_OUT = ["probe_agent", "probe_model", "start_chat", "continue_chat", "send_test_notice", "list_mcp_server_tools"]


@pytest.fixture
def ids(api, run):
    """One record of each kind, since a made-up id reaches nothing."""
    agent = f"agents/{run.agent_id}/"
    api.put(f"runs/{finished_run(run.agent).pk}/baseline/")
    [case_id] = api.post(f"{agent}cases/", {"cases": [golden("A")]})["ids"]
    api.put(f"cases/{case_id}/", {"revision": 1, "definition": golden("B")})
    slack = {"name": "Team", "channel": "slack", "slack_url": NEVER_CALLED}
    api.post(f"runs/{run.pk}/loss-report/")
    jobs.work_off()
    run.proposals.create(title="Be kind", edits=[Edit(part="instructions", replace="Be kind.")])
    climb = run.improvements.create(most_rounds=1, most_tokens=1, held_out=[case_id])
    climb.rounds.create(number=0, run=run)
    return {
        "agent_id": run.agent_id,
        "run_id": run.pk,
        "result_id": api.listed(f"runs/{run.pk}/results/", "id")[0],
        "number": 1,
        "person_id": User.objects.create_user("pat").pk,
        "invitation_id": api.post("invitations/", {"email": "sam@example.test"})["id"],
        "team_id": api.post("teams/", {"name": "Payments"})["id"],
        "case_id": case_id,
        "version_id": api.post(f"{agent}versions/", {"name": "v1"})["id"],
        "environment_id": api.post(f"{agent}environments/", {"name": "Staging"})["id"],
        "persona_id": api.post(f"{agent}personas/", {"name": "Shy"})["id"],
        "expectation_id": api.post(f"{agent}expectations/", {"name": "Polite", "prompt": "It is polite."})["id"],
        "conversation_id": api.post(f"{agent}conversations/", {"conversations": [TALK]})["ids"][0],
        "schedule_id": api.post(f"{agent}schedules/", {"name": "Nightly", "cron": "0 2 * * *"})["id"],
        "notice_id": api.post(f"{agent}notices/", slack)["id"],
        "change_id": api.post(f"{agent}cases/replace/", {"find": "cookbook", "replace": "atlas"})["id"],
        "climb_id": climb.pk,
        "job_id": api.post(f"{agent}exports/", {"format": "csv"})["id"],
        "model_id": api.post("models/", {"name": "team", "config": {"model": "m", "url": NEVER_CALLED}})["id"],
    }


@pytest.fixture
def sealed_off(ids, settings, monkeypatch):
    """No made-up address is called: the allow-list holds no real host, and no socket can be opened."""
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise OSError("This test reaches no address.")

    settings.OUTBOUND_HOSTS = ["nowhere.invalid"]
    for owner, name in [(socket, "getaddrinfo"), (socket.socket, "connect"), (socket.socket, "connect_ex")]:
        monkeypatch.setattr(owner, name, refuse)
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)  # each request is rolled back
    yield
    assert attempts == []


def test_no_request_causes_a_server_error_or_a_reply_outside_the_schema(api, ids, sealed_off, subtests):
    schema = schemathesis.openapi.from_dict(api.get("schema/"))
    schema.app = get_wsgi_application()
    for found in schema.exclude(operation_id=CALLING_OUT).get_all_operations():
        operation = found.ok()
        takes_input = bool(operation.body or operation.query)
        for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:
            with subtests.test(f"{operation.label} {mode.value}"):
                fuzz(api, operation, ids, mode, examples=(LONGER or 3) if takes_input else 1)


def fuzz(api, operation, ids, mode, examples):
    path = {parameter.name: ids[parameter.name] for parameter in operation.path_parameters}

    @hypothesis_settings(
        max_examples=examples,
        derandomize=not LONGER,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode, path_parameters=path, headers={}))
    def attempt(case):
        with transaction.atomic():
            response = send(case)
            if response.status_code == 409 and isinstance(case.body, dict):  # get past the check for stale writes
                case.body["revision"] = response.json()["error"]["revision"]
                send(case)
            transaction.set_rollback(True)

    def send(case):
        return case.call_and_validate(headers={"Authorization": f"Bearer {api.token}"}, checks=CHECKS)

    attempt()
