from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from apps.automation.models import Schedule
from apps.automation.schedules import schedule_switch
from apps.automation.timing import times_after
from apps.runs.services.runs import run_pause
from tests.apps.automating import add_notice, add_schedule, poll, when_due
from tests.apps.factories import import_csv, work
from tests.support.agents.library import GOLDENS
from tests.support.servers import JsonServer


@pytest.fixture
def receiver(agent):
    """Of a notice that wants to hear only of worse runs."""
    import_csv(agent, GOLDENS)
    with JsonServer(lambda _: {}) as server:
        add_notice(agent, url=server.url, when="worse")
        yield server


def test_times_of_day_hold_across_changes_of_the_clocks():
    def firings(start, cron, count=3):
        """Each is worked out from the one before, as workers do."""
        moment = datetime.fromisoformat(f"{start}Z")
        for _ in range(count):
            moment = times_after(moment + timedelta(seconds=1), cron, "Europe/Berlin")[0].astimezone(UTC)
            yield f"{moment:%d %H:%M}"

    # On 29 March, Berlin has no 02:30; on 25 October, it has two.
    assert [*firings("2026-03-28T00:00", "30 2 * * *")] == ["28 01:30", "29 01:00", "30 00:30"]
    assert [*firings("2026-10-24T00:00", "30 2 * * *")] == ["24 00:30", "25 00:30", "26 01:30"]
    assert [*firings("2026-10-25T01:10", "30 2 * * *", 1)] == ["26 01:30"]
    assert [*firings("2026-10-24T23:30", "0 * * * *")] == ["25 00:00", "25 01:00", "25 02:00"]
    assert [*firings("2026-03-28T23:30", "0 * * * *")] == ["29 00:00", "29 01:00", "29 02:00"]


def test_a_week_of_missed_times_starts_one_run_with_the_schedules_choices(agent, receiver):
    schedule = add_schedule(agent, tags=["smoke"], repeats=2)
    poll()
    assert not agent.runs.exists()
    when_due(schedule, ago=timedelta(days=7))
    poll()
    run = work(agent.runs.get())
    assert (run.name, run.summary.counts.passed, schedule.outcome) == ("Nightly", 4, "started")
    assert timezone.now() < schedule.due_at <= timezone.now() + timedelta(days=1)


def test_times_that_pass_while_it_is_off_are_not_made_up_for(agent, receiver):
    schedule = add_schedule(agent)
    Schedule.objects.update(due_at=timezone.now())
    for on in (False, True):
        schedule_switch(schedule=schedule, on=on)
        poll()
    assert not agent.runs.exists()


def test_one_that_cannot_start_says_why_notifies_and_stays_on(agent, receiver, client):
    schedule, cause = add_schedule(agent, tags=["smoke"]), "has the tag “smoke”"
    agent.tags.filter(name="smoke").delete()
    when_due(schedule)
    [message] = receiver.bodies
    assert (message["event"], cause in message["lines"][0]) == ("schedule.refused", True)
    assert (schedule.outcome, agent.runs.count(), schedule.due_at > timezone.now()) == ("refused", 0, True)
    assert cause in client.get(f"/agents/{agent.pk}/automation/").text


def test_a_paused_run_holds_the_next_back_and_that_is_said_once(agent, receiver):
    schedule = when_due(add_schedule(agent))
    run_pause(run_id=schedule.last_run_id, reason="The key was refused.")
    when_due(when_due(schedule))
    assert (agent.runs.count(), schedule.outcome) == (1, "skipped")
    assert [message["event"] for message in receiver.bodies] == ["run.paused", "schedule.refused"]
    assert "The key was refused." in receiver.bodies[0]["lines"]


def test_editing_does_not_quietly_drop_a_tag_that_is_gone(agent, receiver, client):
    schedule = add_schedule(agent, tags=["smoke"])
    agent.tags.filter(name="smoke").delete()
    path = f"/agents/{agent.pk}/schedules/{schedule.pk}/"
    assert "smoke (no longer exists)" in client.get(path).text
    form = {"revision": 1, "name": "Nightly", "cron": "0 3 * * *", "time_zone": "UTC", "target": "draft"}
    assert "has the tag “smoke”" in client.post(path, form | {"tags": "smoke"}).text
    assert "has a bad hour" in client.post(path, form | {"cron": "0 24 * * *"}).text
    assert "Someone else changed" in client.post(path, form | {"revision": 0}).text
    assert client.post(path, form).status_code == 302
    assert Schedule.objects.get().due_at.hour == 3
