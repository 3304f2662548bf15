import re

import pytest

from evalconsole.engine.analysis.recording import golden_from
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.schema.conversation import Conversation
from tests.engine.harness import replay, score
from tests.engine.hosted.harness import canned, library, setup_with, talk
from tests.support.agents.hosted import calls, hands_off, last_user_text, system_text, tool_results
from tests.support.servers import approve, call, chat_model, hand_off, say

AGENT = library(
    main_agent="desk",
    tools=[canned("get_fine", {"euros": 3}, sets={"owed": "euros"})],
    sub_agents=[{"name": "fines", "tools": ["get_fine"]}],
)
HI = {"type": "user", "text": "Hi"}


def sent_for(*history):
    return talk(AGENT, ["Fine."], opening={"history": history}).asked[0]["messages"][1:]


def test_every_injected_call_gets_a_fresh_short_id_and_its_own_answer():
    one, other = call("a tool that is gone", {"loan": 1}, "first"), call("get_fine", {}, "second")
    unanswered, orphan = call("scan")[0], {"type": "tool_result", "id": "lost", "result": "stray"}
    messages = sent_for(HI, one[0], other[0], one[1], other[1], orphan, unanswered)
    assert [message["role"] for message in messages] == ["user", *["assistant", "tool"] * 3, "user"]
    made, answers = [message["tool_calls"][0] for message in messages[1:-1:2]], messages[2::2]
    assert [one["id"] for one in made] == [answer["tool_call_id"] for answer in answers]
    assert len({one["id"] for one in made if re.fullmatch(r"[a-z0-9]{9}", one["id"])}) == 3
    assert re.fullmatch(r"\w+", made[0]["function"]["name"])
    assert [answer["content"] for answer in answers[:2]] == ["first", "second"]
    assert "No result" in answers[2]["content"]


def test_roles_alternate_and_begin_with_the_user():
    messages = sent_for(say("Welcome."), say("Ask away."), HI)
    assert [(message["role"], message["content"]) for message in messages] == [
        ("user", "[The conversation begins.]"),
        ("assistant", "Welcome.\nAsk away."),
        ("user", "Hi\n\nHello"),
    ]


@pytest.mark.parametrize(
    ("history", "start", "speaker"),
    [
        ([], "fines", "fines"),
        ([], "library", "desk"),
        ([HI, hand_off("fines")], None, "fines"),
        ([HI, say("Hello", "fines")], None, "fines"),
        ([HI, hand_off("fines"), say("I will pass you on.", "desk")], None, "fines"),
        ([HI, hand_off("desk")], "fines", "desk"),
        ([HI, hand_off("fines"), HI, hand_off("removed")], None, "fines"),
    ],
)
def test_the_active_agent_follows_the_start_and_the_history(history, start, speaker):
    opening = {"history": history, "start": start and {"type": "agent", "name": start}}
    assert talk(AGENT, ["Fine."], opening=opening).turn.messages[0].agent == speaker


def test_a_start_that_does_not_exist_is_the_tests_fault():
    with pytest.raises(FaultError, match="start in “loans”, but the agent has only “desk” and “fines”") as raised:
        talk(AGENT, ["Fine."], opening={"start": {"type": "agent", "name": "loans"}})
    assert raised.value.fault.party is Party.TEST


def librarian(body):
    if "person" in last_user_text(body):
        return hands_off("human", "A colleague will help.")
    if '"fines"' not in system_text(body):
        return hands_off("fines")
    return f"You owe €{results[0]['euros']}." if (results := tool_results(body)) else calls("get_fine")


@pytest.mark.parametrize("method", ["stable", "naive"])
@pytest.mark.parametrize("tool_fakes", [False, True])
def test_a_chat_saved_as_a_golden_passes(method, tool_fakes):
    chat = talk(AGENT, librarian, "What do I owe?", "How much?", "A person, please")
    case = golden_from(Conversation(turns=chat.turns), name="Fine")
    settings = {"goldens": {"replay": method, "tool_fakes": tool_fakes, "check_variables": True}}
    with chat_model(librarian) as model, chat_model(approve) as judge:
        setup = setup_with(AGENT, model, settings=settings, judge={"model": "scripted", "url": judge.url})
        verdict = score(case, replay(case, setup), setup)
    assert verdict.status == "pass", verdict.reason
