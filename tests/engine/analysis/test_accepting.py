import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evalconsole.engine.analysis.accepting.golden import Played, UnacceptableError, accept
from evalconsole.engine.common.faults import Fault, Party
from evalconsole.engine.schema.conversation import Conversation, Turn
from evalconsole.engine.schema.matchers import build_matcher
from tests.engine.harness import golden, handoff, reply, run, score, setup_for, tool, turn, variables
from tests.formats.strategies import seeded
from tests.support.servers import approve, call, chat_model, hand_off, say, task_of


def strict(body):
    """A judge to whom only identical texts, which it is never asked about, mean the same."""
    wrong = {"semantic_match": {"score": 0}, "same_value": {"verdict": "different"}}
    return approve(body) | wrong.get(task_of(body), {})


def played(case, answer, judge=strict, **options):
    result = run(case, answer, judge, **options)
    return Played(case, result.conversation, result.verdict)


def accepted(case, answer, judge=strict, **options):
    """The accepted golden, which must pass against the same behaviour."""
    new = accept(played(case, answer, judge, **options), case).golden
    again = run(new, answer, judge, **options)
    assert again.status == "pass", again.verdict.reason
    return new


def test_what_still_holds_is_kept_and_the_rest_replaced():
    kept = {"title": build_matcher("contains", "atlas"), "token": build_matcher("ignore")}
    before = {"to": {"city": build_matcher("regexp", "^Os"), "zip": "0150"}, "why": build_matcher("semantic", "gift")}
    after = {"to": {"city": build_matcher("regexp", "^Os"), "zip": 150}, "why": build_matcher("semantic", "study")}
    rest = {"tags": ["loans"], "notes": "Mine", "overrides": {"semantic_match": 4}}

    def case(args, response, text):
        send = tool("send", kept | args, response, note="Once")
        return golden(turn("Send", send, reply(text, note="Polite"), reply("Sent", "contains")), **rest)

    args = {"title": "An atlas", "to": {"city": "Oslo", "zip": 150}, "why": "study", "unlisted": 1}
    answer = [*call("send", args, {"days": 2}), say("Sent in 2 days.")]
    assert accepted(case(before, {"days": 1}, "Sent today."), answer) == case(after, {"days": 2}, "Sent in 2 days.")


def test_a_reply_that_means_the_same_is_not_replaced():
    case = golden(turn("Hi", "Hello."))
    assert accepted(case, "Good day.", judge=approve) == case


def test_new_steps_take_their_place_in_the_order():
    case = golden(turn("Hi", tool("old"), handoff("desk"), reply("Done.", "equals")))
    answer = [*call("new", {"n": 1}, "ok"), hand_off("loans"), say("Finished.")]
    expected = turn("Hi", tool("new", {"n": 1}, "ok"), handoff("loans"), reply("Finished.", "equals"))
    assert accepted(case, answer) == golden(expected)


def test_a_renamed_argument_is_followed():
    new = accepted(golden(turn("Hi", tool("find", {"name": "atlas"}))), call("find", {"title": "atlas"}))
    assert new.turns[0].expectations[0].args == {"title": "atlas"}


def test_what_must_occur_and_no_longer_does_is_dropped():
    parts = [{"type": "tool", "name": name} for name in ("find", "gone")]
    new = accepted(golden(turn("Hi", "Done."), must_occur=parts), [*call("find"), say("Done.")])
    assert new == golden(turn("Hi", "Done."), must_occur=parts[:1])


def test_turns_after_the_agent_hung_up_are_dropped():
    case = golden(turn("Hi", "Hello."), turn("More", "Sure."))
    new = accepted(case, {"steps": [say("Bye.")], "ended": True}, replay="naive")
    assert new == golden(turn("Hi", "Bye.", tool("end_session")))


def test_one_turn_at_a_time_comes_to_the_same_and_keeps_later_edits():
    case = golden(turn("One", "A"), turn("Two", "B"))
    result = played(case, "C")
    first = accept(result, case.model_copy(update={"notes": "Edited"}), 1).golden
    assert first == golden(turn("One", "C"), turn("Two", "B"), notes="Edited")
    assert accept(result, first, 2).golden == accept(result, first).golden
    assert accept(result, first).golden == golden(turn("One", "C"), turn("Two", "C"), notes="Edited")


@pytest.mark.parametrize(
    "turns", [[turn("One", "A")], [turn("One", "A"), turn("Two", "Mine")], [turn("Other", "A"), turn("Two", "B")]]
)
def test_a_turn_edited_since_the_run_is_refused(turns):
    with pytest.raises(UnacceptableError, match="edited since this run"):
        accept(played(golden(turn("One", "A"), turn("Two", "B")), "C"), golden(*turns), 2)


def test_a_turn_with_a_fault_is_refused_but_its_neighbour_is_not():
    case = golden(turn("One", "A"), turn("Two", "B"))
    result = played(case, "C")
    result.conversation.turns[1].fault = Fault(party=Party.CONNECTION, message="Down")
    for number in (None, 2):
        with pytest.raises(UnacceptableError, match="Turn 2 ended in an error"):
            accept(result, case, number)
    assert accept(result, case, 1).golden == golden(turn("One", "C"), turn("Two", "B"))


def test_a_hallucination_cannot_be_accepted_away():
    def judge(body):
        return approve(body) | ({"verdict": "unsupported"} if task_of(body) == "grounding" else {})

    case = golden(turn("Hi", tool("find"), "Found."))
    [caveat] = accept(played(case, [*call("find"), say("Found six.")], judge), case).caveats
    assert caveat.startswith("Turn 1 will still fail")


words = st.sampled_from(["a", "b", "a\nb", " a"])
names = st.sampled_from(["x", "y"])
values = words | st.sampled_from([1, True, None, {"x": 1}, {"y": [1]}, ["a"], {"$matchType": "ignore"}])
matchers = st.builds(build_matcher, st.sampled_from(["contains", "regexp", "semantic"]), words)
wanted = st.dictionaries(names, values | matchers, max_size=2)
given_values = st.dictionaries(names, values, max_size=2)
expectations = st.one_of(
    st.builds(reply, words, st.sampled_from(["semantic", "equals", "contains", "pattern"])),
    st.builds(tool, names, wanted, context_only=st.sampled_from([False, False, True])),
    st.builds(handoff, names),
    st.builds(variables, wanted, always_checked=st.booleans()),
    st.just({"type": "no_tool_calls"}),
)
steps = st.one_of(
    st.builds(say, words),
    st.builds(hand_off, names),
    st.fixed_dictionaries({"type": st.just("tool_call"), "name": names, "args": given_values}),
)


def test_whatever_the_agent_did_passes_once_accepted():
    with chat_model(strict) as model:
        setup = setup_for(model_url=model.url)

        @settings(seeded, max_examples=120)
        @given(st.lists(expectations, max_size=4), st.lists(steps, max_size=4), given_values)
        def passes(expected, done, changes):
            case = golden(turn("Hi", *expected), turn("Bye", "Bye"))
            turns = [
                Turn(inputs=case.turns[0].inputs, steps=done, variable_changes=changes),
                Turn(inputs=case.turns[1].inputs, steps=[say("Bye")]),
            ]
            conversation = Conversation(turns=turns)
            new = accept(Played(case, conversation, score(case, conversation, setup)), case).golden
            verdict = score(new, conversation, setup)
            assert verdict.status == "pass", verdict.reason
            assert accept(Played(new, conversation, verdict), new).golden == new

        passes()
