import pytest

from evalconsole.engine.analysis.recording import golden_from
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.run_setup import RunSetup
from tests.engine.harness import golden, replay, run, turn
from tests.support.servers import Response, call, hand_off, say

DECLARED = {"variables": [{"name": "tier", "default": "basic"}, {"name": "branch", "default": "Oslo"}]}
SCRIPT = golden(turn("Hi"), turn("Renew it", variables={"branch": "Bergen"}), turn("Bye"), variables={"tier": "gold"})


def librarian(body):
    seen = body["variables"].get("seen", 0)
    summary = f"{len(body['history'])} items, {body['variables']['tier']}, {body['variables']['branch']}, {seen}"
    steps = [
        *call("note", {"seen": seen, "odd": {"$matchType": "x"}}, {"ok": seen}),
        hand_off("loans"),
        say(summary, "loans"),
    ]
    return {"steps": steps, "variables": {"seen": seen + 1}, "ended": body["input"]["text"] == "Bye"}


def recorded():
    conversation = run(SCRIPT, librarian, replay="naive", agent=DECLARED).conversation
    return golden_from(conversation, name="Recorded", defaults={"tier": "basic", "branch": "Oslo"})


def test_a_recording_keeps_what_the_user_set_and_what_the_agent_did():
    case = recorded()
    assert case.variables == {"tier": "gold"}
    assert [one.variables for one in case.turns] == [{}, {"branch": "Bergen"}, {}]
    note, handed, said, ended, changed = case.turns[2].expectations
    assert (note.response, handed.target, said.agent) == ({"ok": 2}, "loans", "loans")
    assert (ended.name, changed.values) == ("end_session", {"seen": 3})


@pytest.mark.parametrize("method", ["stable", "naive"])
def test_a_recording_passes_against_the_same_agent_word_for_word(method):
    result = run(recorded(), librarian, replay=method, agent=DECLARED, check_variables=True)
    assert result.status == "pass"
    assert [check.judge for check in result.checks("semantic_match")] == [None] * 3


def test_a_broken_or_empty_conversation_cannot_be_recorded():
    with pytest.raises(ValueError, match="Turn 1 ended in an error"):
        golden_from(run(SCRIPT, Response(b"", 500)).conversation, name="Broken")
    with pytest.raises(ValueError, match="without turns"):
        golden_from(Conversation(), name="Empty")


def test_the_sample_agent_answers_without_a_server():
    setup = RunSetup(
        agent=AgentSpec(name="hotel", connector={"type": "sample"}), settings={"goldens": {"tool_fakes": True}}
    )
    conversation = replay(golden(turn("Hello", "Welcome"), turn("I would like a room")), setup)
    assert [(one.fault, bool(one.reply)) for one in conversation.turns] == [(None, True)] * 2
