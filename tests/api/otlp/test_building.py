"""From spans to conversations."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest

from apps.accounts.models import AuditEntry
from apps.conversations.models import StoredSpan
from apps.conversations.services import conversations_delete
from evalconsole.engine.common import limits
from tests.api.otlp.exporting import BEGINNING, assistant, calls, chat, invocation, pairs, returned, span, tool, user

RENEW = [user("Renew 4 and 5"), calls("renew", {"loan": 4}, {"loan": 5}), returned("May", "June"), assistant("Done.")]
# Only the agent's span names the conversation, and a tool asks another agent, in a conversation of its own.
TWO_TURNS = [
    invocation("1.1", (0, 9), more={"evalconsole.channel": "web"}),
    chat("1.2", (1, 2), RENEW[:1], RENEW[1], conversation=None, parent=1),
    tool("1.3", (3, 6), "renew", {"loan": 5}, "June", parent=1),
    tool("1.4", (3, 7), "renew", {"loan": 4}, "May", parent=1),
    chat("1.5", (4, 5), [user("Is loan 5 reserved?")], assistant("No."), conversation="inner", parent=3),
    chat("1.6", (8, 9), RENEW[:3], RENEW[3], conversation=None, parent=1),
    chat("2.1", (20, 21), [*RENEW, user("Thanks")], assistant("Bye.")),
]
BUILT = [
    ["> Renew 4 and 5", 'renew({"loan": 4})', '= "May"', 'renew({"loan": 5})', '= "June"', "< Done."],
    ["> Thanks", "< Bye."],
]


def test_spans_become_a_conversation_with_its_own_time_and_attributes(exporter):
    assert exporter.send(*TWO_TURNS, span("1.9", (0, 1), {"db.statement": "SELECT"}, parent=1)) == {}

    row = exporter.agent.conversations.get()
    assert exporter.conversations == {"c1": BUILT}
    assert (row.source, row.started_at) == ("trace", datetime.fromtimestamp(BEGINNING + 1, UTC))
    assert row.transcript.attributes == {"service": "desk", "channel": "web"}
    first = row.transcript.turns[0]
    assert [first.result_of(call).result for call in first.tool_calls] == ["May", "June"]
    assert [turn.latency for turn in row.transcript.turns] == [8, 1]
    assert "SELECT" not in exporter.kept
    assert "reserved" not in exporter.kept
    assert exporter.kept.count("Done.") == 1


@pytest.mark.parametrize("seed", range(6))
def test_any_order_and_any_repeats_give_the_same_conversation(exporter, seed):
    exporter.one_by_one(random.Random(seed).sample(TWO_TURNS * 2, len(TWO_TURNS) * 2))

    assert exporter.conversations == {"c1": BUILT}
    assert StoredSpan.objects.count() == len(TWO_TURNS)


def test_a_batch_that_is_sent_again_changes_nothing_and_is_logged_once(exporter):
    exporter.send(*TWO_TURNS)
    before = exporter.agent.conversations.values_list("pk", "updated_at").get()
    exporter.send(*TWO_TURNS)

    assert exporter.agent.conversations.values_list("pk", "updated_at").get() == before
    assert [*AuditEntry.objects.filter(action="Sent traces").values_list("who", "subject")] == [
        ("admin", "Agent “library”")
    ]


def test_turns_from_before_tracing_began_come_from_what_the_model_was_given(exporter):
    exporter.send(TWO_TURNS[-1])

    [turns] = exporter.conversations.values()
    assert [sorted(turn) for turn in turns] == [sorted(turn) for turn in BUILT]


def test_a_user_who_returns_weeks_later_goes_on_with_the_conversation_and_only_strays_expire(exporter):
    exporter.send(*TWO_TURNS[:-1], tool("7.1", (0, 1), "lost", {}))
    StoredSpan.objects.update(received_at=datetime.now(UTC) - timedelta(days=30))
    AuditEntry.objects.all().delete()
    exporter.send(chat("2.1", (20, 21), [user("Thanks")], assistant("Bye.")))
    exporter.send(chat("3.1", (30, 31), [user("Thanks")], assistant("Bye.")))

    assert exporter.conversations == {"c1": [*BUILT, BUILT[1]]}
    assert "lost" not in exporter.kept


def test_without_an_id_each_trace_is_a_conversation_unless_a_span_around_it_has_a_session(exporter):
    exporter.one_by_one(chat(f"{n}.2", (n, n), [user(f"{n}")], conversation=None, parent=1) for n in (10, 11, 12))
    exporter.send(*(span(f"{n}.1", (n, n), {"session.id": "s"}) for n in (10, 11)))

    assert exporter.conversations == {"s": [["> 10"], ["> 11"]], f"{12:032x}": [["> 12"]]}


def test_a_session_that_is_named_on_every_query_does_not_use_up_the_conversations_spans(exporter):
    queries = [span(f"1.{n}", (1, 2), {"session.id": "s"}, parent=1) for n in range(3, 50)]
    exporter.send(span("1.1", (0, 9), {"session.id": "s"}), *queries)
    exporter.send(chat("1.2", (3, 4), [user("Hi")], conversation=None, parent=1))

    assert (exporter.conversations, StoredSpan.objects.count()) == ({"s": [["> Hi"]]}, 2)


def test_one_trace_can_hold_several_conversations_and_several_equal_turns(exporter):
    yes = [user("Yes"), assistant("Sure?"), user("Yes")]
    exporter.send(
        chat("1.1", (0, 1), yes[:1], yes[1]),
        chat("1.2", (2, 3), yes, assistant("Done.")),
        chat("1.3", (1, 2), [user("Hi")], assistant("Hello."), conversation="c2"),
    )

    assert exporter.conversations == {"c1": [["> Yes", "< Sure?"], ["> Yes", "< Done."]], "c2": [["> Hi", "< Hello."]]}


def test_failures_are_kept_and_a_retry_that_succeeds_is_none(exporter):
    exporter.send(
        chat("1.1", (0, 1), [user("Hi")], error="overloaded"),
        chat("1.2", (2, 3), [user("Hi")], assistant("Hello.")),
        chat("2.1", (4, 5), [user("Hi"), assistant("Hello."), user("Fines?")], error="timed out"),
        invocation("3.1", (6, 9), error="no database"),
        chat("3.2", (6, 7), [assistant("Hello."), user("Fines?"), user("Well?")], calls("fines", {}), parent=1),
        tool("3.3", (7, 8), "fines", {}, parent=1, error="no database"),
    )

    assert exporter.conversations["c1"] == [
        ["> Hi", "< Hello."],
        ["> Fines?", "! timed out"],
        ["> Well?", "fines({})", '= {"error": "no database"}', "! no database"],
    ]


def test_an_agents_own_messages_outrank_the_prompts_that_it_uses_within(exporter):
    exporter.send(
        invocation("1.1", (0, 9), [user("Renew 4")], assistant("Renewed.")),
        chat("1.2", (1, 2), [user("Classify: Renew 4")], assistant("RENEWAL"), parent=1),
        tool("1.3", (3, 4), "renew", {"loan": 4}, "May", parent=1),
        chat("1.4", (5, 6), [user("Word this nicely: May")], assistant("A draft."), parent=1),
    )

    assert exporter.conversations["c1"] == [["> Renew 4", 'renew({"loan": 4})', '= "May"', "< Renewed."]]


def test_a_tools_model_call_is_left_out_even_behind_a_span_that_is_not_kept(exporter):
    inner = chat("1.5", (4, 5), [user("Is loan 5 reserved?")], assistant("No."), parent=99)
    exporter.one_by_one([inner, *TWO_TURNS[:4], *TWO_TURNS[5:]])

    assert exporter.conversations == {"c1": BUILT}


NUMBERED = {
    "llm.request.type": "chat",
    "gen_ai.prompt.0.role": "system",
    "gen_ai.prompt.0.content": "Be kind.",
    "gen_ai.prompt.1.role": "user",
    "gen_ai.prompt.1.content": "Renew 4",
    "gen_ai.completion.0.role": "assistant",
    "gen_ai.completion.0.tool_calls.0.name": "renew",
    "gen_ai.completion.0.tool_calls.0.arguments": '{"loan": 4}',
}
MESSAGES = {"gen_ai.input.messages": [user("Renew 4")], "gen_ai.output.messages": [calls("renew", {"loan": 4})]}
EVENT = {"name": "gen_ai.client.inference.operation.details", "attributes": pairs(MESSAGES)}


@pytest.mark.parametrize(
    "one",
    [
        span("1.1", (0, 1), NUMBERED),
        span("1.1", (0, 1), {"gen_ai.operation.name": "chat"} | MESSAGES),
        span("1.1", (0, 1), {"gen_ai.operation.name": "chat"}) | {"events": [EVENT]},
    ],
    ids=["numbered", "structured", "event"],
)
def test_other_ways_to_write_messages(exporter, one):
    exporter.send(one)

    assert [*exporter.conversations.values()] == [[["> Renew 4", 'renew({"loan": 4})']]]


def test_spans_that_cannot_be_used_are_reported_and_the_rest_is_stored(exporter):
    cut = {"gen_ai.input.messages": json.dumps([user("private words")])[:-9]}
    reply = exporter.send(TWO_TURNS[-1], chat("5.1", (0, 1), None), chat("6.1", (0, 1), None, more=cut))

    said = reply["partialSuccess"]["errorMessage"]
    assert reply["partialSuccess"]["rejectedSpans"] == "2"
    assert "CAPTURE_MESSAGE_CONTENT" in said
    assert "gen_ai.input.messages is not valid" in said
    assert "private" not in said
    assert AuditEntry.objects.get(action="Sent traces").details == said
    assert [*exporter.conversations] == ["c1"]


def test_a_conversation_without_end_is_cut_off_and_others_go_on(exporter, monkeypatch):
    exporter.send(*TWO_TURNS)
    monkeypatch.setattr(limits, "SPANS_PER_CONVERSATION", 6)
    reply = exporter.send(chat("3.1", (30, 31), [user("More")]), chat("4.1", (0, 1), [user("Hi")], conversation="c2"))

    assert reply["partialSuccess"]["rejectedSpans"] == "1"
    assert exporter.conversations == {"c1": BUILT, "c2": [["> Hi"]]}


def test_a_trace_never_replaces_an_upload_and_goes_with_its_conversation(exporter, api):
    history = [{"type": "user", "text": "Uploaded"}]
    api.post(f"agents/{exporter.agent.pk}/conversations/", {"conversations": [{"id": "c1", "history": history}]})
    exporter.send(*TWO_TURNS)
    conversations_delete(agent=exporter.agent, conversations=exporter.agent.conversations.filter(source="trace"))

    assert exporter.conversations == {"c1": [["> Uploaded"]]}
    assert "Renew" not in exporter.kept
