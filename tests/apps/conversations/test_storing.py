from datetime import UTC, datetime

import pytest

from apps.accounts.services import first_admin
from apps.conversations.models import Source
from apps.conversations.services import conversation_store, conversations_import, conversations_mask, redaction_save
from evalconsole.engine.redaction import Rules
from evalconsole.formats.logs.reading import read_conversation
from tests.apps.factories import make_agent

pytestmark = pytest.mark.django_db


def logged(*said, **fields):
    messages = [{"role": ("user", "assistant")[index % 2], "content": text} for index, text in enumerate(said)]
    return read_conversation({"id": "call-1", "messages": messages} | fields)


def store(agent, conversation):
    row = conversation_store(agent=agent, conversation=conversation, source=Source.TRACE, created_by="admin")
    return agent.conversations.get(pk=row.pk)


def attributes(row):
    return sorted(row.attributes.values_list("name", "value"))


def test_a_conversation_keeps_its_own_time_and_its_other_fields_masked():
    agent = make_agent()
    fields = {"rating": 4.0, "metadata": {"user": {"email": "ana@mail.org"}}, "tags": ["a", "b"], "time": "2024-05-06"}

    conversations_import(agent=agent, conversations=[logged("I am ana@mail.org", "Hi", **fields)], user=first_admin())

    row = agent.conversations.get()
    assert (row.started_at, row.has_own_time) == (datetime(2024, 5, 6, tzinfo=UTC), True)
    assert attributes(row) == [("rating", "4"), ("tags", "a"), ("tags", "b"), ("user.email", "[EMAIL_1]")]
    assert "ana@" not in row.transcript.model_dump_json()


def test_storing_an_id_again_replaces_the_conversation():
    agent = make_agent()
    first = store(agent, logged("Hello", "Hi", channel="web"))

    second = store(agent, logged("Hello", "Hi", "Write to ana@mail.org", "Done", channel="phone"))

    assert (second.pk, second.turn_count, second.started_at) == (first.pk, 2, first.started_at)
    assert second.transcript.turns[1].inputs[0].text == "Write to [EMAIL_1]"
    assert attributes(second) == [("channel", "phone")]


def test_masking_what_is_stored_reaches_the_attributes():
    agent = make_agent()
    redaction_save(agent=agent, enabled=False, chats=False, rules=Rules(), revision=0)
    row = store(agent, logged("Hello", "Hi", user="ana@mail.org"))
    redaction_save(agent=agent, enabled=True, chats=False, rules=Rules(), revision=1)

    assert conversations_mask(agent=agent) == 1
    assert attributes(row) == [("user", "[EMAIL_1]")]
