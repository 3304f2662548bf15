"""One change to many test cases: what counts as the same difference, and what a rewrite leaves alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalconsole.engine.analysis.rewriting.edits import RewriteError
from evalconsole.engine.analysis.rewriting.renaming import Rename, renames_between
from evalconsole.engine.analysis.rewriting.replacing import Replacement
from evalconsole.engine.analysis.rewriting.wording import Wording
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Golden, Scenario


def ids(expected, said, **options):
    return {edit.id for edit in Wording([expected], said, **options).edits}


@pytest.mark.parametrize(
    ("learned", "expected", "said", "accepted"),
    [
        (
            ("Hello Anna, welcome to Acme. It ships today.", "Hi Anna, thanks for calling Acme! It ships today."),
            "Hello Ben Ode, welcome to Acme. The fee is $50.",
            "Hi Ben Ode, thanks for calling Acme! The fee is $60.",
            "Hi Ben Ode, thanks for calling Acme! The fee is $50.",
        ),
        (
            ("It ships today.", "**Welcome to Acme!**\n\nIt ships today."),
            "Your rooms:\n- 12\n- 14",
            "**Welcome to Acme!**\n\nYour rooms:\n- 12\n- 15",
            "**Welcome to Acme!**\n\nYour rooms:\n- 12\n- 14",
        ),
        (
            ("Done. Have a nice day.", "Done."),
            "It is confirmed. Have a nice day.",
            "It is not confirmed.",
            "It is confirmed.",
        ),
        (
            ("Good morning! It ships today.", "Welcome to Nova Bank. Your parcel leaves today."),
            "Good morning! The fee is $50.",
            "Welcome to Nova Bank. We charge a fee of $50.",
            "Welcome to Nova Bank. The fee is $50.",
        ),
        (
            ("こんにちは。明日届きます。", "いらっしゃいませ。明日届きます。"),
            "こんにちは。料金は500円です。",
            "いらっしゃいませ。料金は600円です。",
            "いらっしゃいませ。料金は500円です。",
        ),
    ],
)
def test_a_new_greeting_is_taken_over_without_what_else_changed(learned, expected, said, accepted):
    assert Wording([expected], said).accepting(ids(*learned)) == [accepted]


@pytest.mark.parametrize(
    ("intended", "regression"),
    [
        (("We open at 9 am.", "We open at 10 am."), ("Your taxi comes at 9 am.", "Your taxi comes at 10 am.")),
        (("Room 12 costs $50.", "Room 12 costs $60."), ("Room 14 costs $50.", "Room 14 costs $60.")),
        (("The car park is free.", "The car park is not free."), ("The pool is free.", "The pool is not free.")),
        (("Hello Anna.", "Hi Anna."), ("Hello Anna.", "Hi Ben.")),
        (("Hello, it costs $50.", "Hi, it costs $50."), ("Hello, it costs $50.", "Hi, it costs $5.")),
    ],
)
def test_a_regression_is_never_the_same_difference_as_a_change_that_looks_like_it(intended, regression):
    assert ids(*regression)
    assert ids(*intended).isdisjoint(ids(*regression))


def test_a_placeholder_stays_and_a_wrong_value_for_it_cannot_be_accepted():
    values, expected = {"name": "Ana María", "fee": "50"}, "Hello {{ name }}. The fee is {{fee}}."
    wording = Wording([expected], "Hi Ana María. The fee is 60.", values)
    assert {edit.id for edit in wording.edits} == ids("Hello Ben.", "Hi Ben.")
    assert wording.accepting(ids("Hello Ben.", "Hi Ben.")) == ["Hi {{ name }}. The fee is {{fee}}."]


def test_a_text_that_must_only_occur_takes_nothing_from_around_it():
    wording = Wording(["welcome to Acme"], "Sure. Anna, welcome to the Acme help desk. It costs $60.", is_part=True)
    assert wording.accepting({edit.id for edit in wording.edits}) == ["welcome to the Acme"]


_TEXTS = st.lists(
    st.sampled_from(["Hello", "fee", "50", ". ", "!", ", ", " ", "\n", "- ", "予約", "👋"]), max_size=14
).map("".join)


@given(_TEXTS.filter(str.strip), _TEXTS.filter(str.strip))
def test_all_differences_together_give_the_reply_and_none_give_the_golden(expected, said):
    wording = Wording([expected], said)
    assert wording.accepting(()) == [expected]
    [accepted] = wording.accepting({edit.id for edit in wording.edits})
    assert "".join(accepted.split()) == "".join(said.split())


def dumped(*expectations, said="Hi", **fields):
    turns = [{"inputs": [{"text": said}], "expectations": expectations}]
    return Golden(name="Acme", turns=turns, **fields).model_dump(mode="json")


def reply(text, **fields):
    return {"type": "message", "text": text, **fields}


def call(name="book", **args):
    return {"type": "tool_call", "name": name, "args": args}


def rewritten(rewrite, case):
    rewrite.rewrite(case)
    return case


def test_replacing_reaches_every_text_and_keeps_patterns_working():
    def case(text, pattern):
        message = reply(text, alternatives=[text], points=[text], must_not_contain=[text], must_not_match=[pattern])
        matcher = {"$matchType": "regexp", "$matchValue": pattern}
        return dumped(message, reply(pattern, match="pattern"), call(Acme=[text], at=matcher), said=text, notes="Acme")

    new = rewritten(Replacement(find="Acme", replace="A+ (UK)"), case("To Acme.", r"^Acme \d+"))
    assert new == case("To A+ (UK).", r"^A\+ \(UK\) \d+")


@pytest.mark.parametrize(
    ("options", "text", "wanted"),
    [
        ({"find": "ÜBER", "replace": "unter", "match_case": False}, "über Über", "unter unter"),
        ({"find": "cat", "replace": "dog", "whole_words": True}, "cat, cats, écat", "dog, cats, écat"),
        ({"find": "予約", "replace": "注文", "whole_words": True}, "ご予約です", "ご注文です"),
        ({"find": "a.c", "replace": r"\1$&"}, "a.c abc", r"\1$& abc"),
        ({"find": r"(\d+) EUR", "replace": r"€\1", "is_pattern": True}, "5 EUR", "€5"),
        ({"find": "x*", "replace": "y", "is_pattern": True}, "ab", "ab"),
        ({"find": "name", "replace": "title"}, "The name is {{name}}", "The title is {{name}}"),
    ],
)
def test_ways_to_find(options, text, wanted):
    assert rewritten(Replacement(**options), dumped(reply(text))) == dumped(reply(wanted))


def test_a_number_is_replaced_only_as_a_whole_and_stays_a_number():
    new = rewritten(Replacement(find="48", replace="52"), dumped(call(a=48, b=4800, c="48", d=True)))
    assert new == dumped(call(a=52, b=4800, c="52", d=True))


def test_a_slow_pattern_and_a_missing_group_are_refused():
    with pytest.raises(RewriteError, match="Simplify"):
        Replacement(find="(a|aa)+$", is_pattern=True).rewrite(dumped(reply("a" * 60 + "b")))
    with pytest.raises(RewriteError, match="does not fit"):
        Replacement(find="a", replace=r"\2", is_pattern=True).rewrite(dumped(reply("a")))


@pytest.mark.parametrize("kind", ["tool", "argument", "variable", "sub-agent"])
def test_a_rename_reaches_its_own_kind_everywhere_and_nothing_else_of_that_name(kind):
    def cases(renamed):
        tool, argument, variable, agent = (
            "y" if renamed == one else "x" for one in ("tool", "argument", "variable", "sub-agent")
        )
        expected = [
            call(tool, **{argument: "x", "z": 1}),
            call("other", x=1),
            {"type": "tool_response", "name": tool},
            {"type": "handoff", "target": agent},
            {"type": "variables", "values": {variable: "x"}},
            {"type": "intent", "name": "x"},
            reply("x", agent=agent),
        ]
        turn = {"variables": {variable: 1}, "inputs": [{"tool_result": {"name": tool}}], "expectations": expected}
        parts = [{"type": "tool", "name": tool}, {"type": "playbook", "name": agent}, {"type": "flow", "name": "x"}]
        golden = Golden(name="x", turns=[turn], must_occur=parts, start={"type": "agent", "name": agent})
        expected = [call(tool, **{argument: 1}) | {"after_tool": tool}, {"type": "variable", "name": variable}]
        scenario = Scenario(name="x", goal="x", variables={variable: 1}, expectations=expected)
        return [case.model_dump(mode="json") for case in (golden, scenario)]

    assert [rewritten(Rename(kind=kind, old="x", new="y", tool="x"), case) for case in cases(None)] == cases(kind)


def test_renames_are_told_from_additions():
    def spec(tool, *arguments):
        parameters = {"type": "object", "properties": {name: {} for name in arguments}}
        return AgentSpec(name="a", connector={"type": "hosted"}, tools=[{"name": tool, "parameters": parameters}])

    found = renames_between(spec("book", "city", "day"), spec("reserve", "town", "day", "guests"))
    assert [(one.kind, one.old, one.new, one.tool) for one in found] == [
        ("argument", "city", "town", "book"),
        ("tool", "book", "reserve", None),
    ]
    assert not list(renames_between(spec("book", "city"), spec("book", "guests", "city")))


def test_a_name_without_a_capital_is_known_from_the_cases_variables():
    one, other = (ids(f"مرحبا {name}", f"أهلا {name}", names=name) for name in ("أحمد", "ليلى"))
    assert one == other != set()
