from datetime import timedelta

import pytest
from django.db.models.functions import Now
from django.utils import timezone

from apps.cases.expectations import expectation_create
from apps.conversations.models import Source
from apps.conversations.services import conversation_store, conversations_mask, redaction_save
from apps.core import jobs
from apps.core.errors import RefusedError
from apps.core.models import Job
from apps.history import worker
from apps.history.configuring import history_settings_of
from apps.history.models import Score, Topic
from apps.history.retention import old_conversations_delete
from apps.history.scoring import conversation_review, conversations_score, scoring_stop, waiting
from apps.runs.models import Result, Run
from evalconsole.engine.redaction import Rules
from evalconsole.engine.schema.cases import JudgedExpectation
from evalconsole.formats.logs.reading import read_conversation
from tests.apps.chatting import whole_database
from tests.apps.factories import make_agent
from tests.apps.history.logs import BAD, GOOD, add, configure, record, score_all, statuses, work
from tests.support.servers import Response, approve


@pytest.fixture
def agent():
    return make_agent()


def expect_politeness(agent):
    expectation_create(agent=agent, definition=JudgedExpectation(name="Polite", prompt="The agent is polite."))
    configure(agent, agent.shared_expectations.all())


def store(agent, said):
    conversation = read_conversation(record("live", said))
    return conversation_store(agent=agent, conversation=conversation, source=Source.TRACE, created_by="admin")


def test_scoring_gives_verdicts_and_leaves_no_run_or_job(agent):
    add(agent, record("good"), record("bad", BAD))
    assert score_all(agent) == 2
    assert statuses(agent) == {"good": "pass", "bad": "fail"}
    assert Score.objects.get(conversation__status="fail").reason == "Turn 2, user gave up: The user said “Forget it”"
    assert [model.objects.count() for model in (Run, Result, Job)] == [0, 0, 0]


def test_only_a_change_of_criteria_or_an_error_asks_the_judge_again(agent, default_model):
    add(agent, record("good"))
    expect_politeness(agent)
    default_model.script = lambda body: "No verdict."
    score_all(agent)
    assert statuses(agent) == {"good": "error"}

    default_model.script = approve
    assert [score_all(agent), score_all(agent), score_all(agent, again=True)] == [1, 0, 1]
    assert statuses(agent) == {"good": "pass"}
    configure(agent)
    assert score_all(agent) == 1


def test_a_refused_key_pauses_the_scoring_until_it_is_asked_for_again(agent, default_model):
    add(agent, record("good"))
    expect_politeness(agent)
    default_model.script = lambda body: Response(b"{}", 401)
    score_all(agent)
    assert (statuses(agent), waiting(agent).count()) == ({"good": ""}, 1)
    assert "401" in history_settings_of(agent).pause_reason

    default_model.script = approve
    conversations_score(agent=agent, conversations=agent.conversations.none())
    work()
    assert statuses(agent) == {"good": "pass"}


def test_the_job_of_a_lost_worker_is_taken_over_when_its_lease_ends(agent):
    add(agent, record("good"))
    conversations_score(agent=agent, conversations=agent.conversations.all())
    options = {"title": "Lost", "return_to": "", "user_id": None, "quick": False}
    jobs.job_start(worker.score_due, {"scored_agent_id": agent.pk}, **options)
    Job.objects.update(state="running", attempt=1, lease_ends_at=Now() + timedelta(minutes=1))
    worker.work()
    assert statuses(agent) == {"good": ""}
    Job.objects.update(lease_ends_at=Now() - timedelta(seconds=1))
    worker.work()
    assert statuses(agent) == {"good": "pass"}


def test_a_sample_of_new_conversations_is_scored_and_stopping_empties_the_queue(agent):
    add(agent, record("before"))
    configure(agent, sample_percent=50)
    add(agent, *(record(f"call-{number}") for number in range(200)))
    assert 60 < waiting(agent).count() < 140
    assert not waiting(agent).filter(conversation__conversation_id="before").exists()
    scoring_stop(agent=agent)
    assert not worker.has_work()


def test_a_conversation_that_goes_on_loses_its_verdict_and_waits_to_settle(agent, default_model):
    row = store(agent, GOOD[:2])
    expect_politeness(agent)
    default_model.script = lambda body: store(agent, GOOD[:2] + BAD) and approve(body)  # while it is being judged
    score_all(agent)
    assert (statuses(agent), waiting(agent).count(), worker.has_work()) == ({"live": ""}, 1, False)

    default_model.script = approve
    Score.objects.filter(pk=row.pk).update(due_at=timezone.now())
    work()
    assert statuses(agent) == {"live": "fail"}


def test_a_review_outlasts_scoring_and_can_be_withdrawn(agent, admin):
    add(agent, record("bad", BAD))
    row = agent.conversations.get()
    with pytest.raises(RefusedError, match="Score it first"):
        conversation_review(conversation=row, status="pass", user=admin)
    score_all(agent)
    conversation_review(conversation=row, status="pass", user=admin)
    score_all(agent, again=True)
    assert statuses(agent) == {"bad": "pass"}
    conversation_review(conversation=row, status=None, user=admin)
    assert statuses(agent) == {"bad": "fail"}


def test_masking_reaches_what_a_verdict_quotes(agent):
    redaction_save(agent=agent, enabled=False, chats=False, rules=Rules(), revision=0)
    add(agent, record("bad", ("Mail the bill to ida@mail.org", "We open at 9.") * 2))
    score_all(agent)
    assert "ida@mail.org" in Score.objects.get().reason
    redaction_save(agent=agent, enabled=True, chats=False, rules=Rules(), revision=1)
    conversations_mask(agent=agent)
    assert "ida@mail.org" not in whole_database()
    work()
    assert "[EMAIL_1]" in Score.objects.get().reason


def test_retention_counts_from_storing_and_takes_the_shorter_period(agent, settings):
    other = make_agent(name="other")
    for one in (agent, other):
        add(one, record("old log", time="2001-01-01"), record("stale", BAD))
        score_all(one)
        one.conversations.filter(conversation_id="stale").update(updated_at=timezone.now() - timedelta(days=31))
    configure(agent, retention_days=30)
    old_conversations_delete()
    assert (set(statuses(agent)), len(statuses(other)), Topic.objects.filter(agent=agent).count()) == (
        {"old log"},
        2,
        1,
    )
    configure(other, retention_days=365)
    settings.HISTORY_RETENTION_DAYS = 30
    old_conversations_delete()
    assert set(statuses(other)) == {"old log"}
