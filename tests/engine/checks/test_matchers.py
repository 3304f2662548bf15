import pytest

from evalconsole.engine.schema.matchers import Matcher, build_matcher, concrete, matcher_problems, parse_matcher


@pytest.mark.parametrize(
    ("fields", "value"),
    [
        ({"$matchValue": "a", "$originalValue": "b", "value": "c"}, "a"),
        ({"$matchValue": "", "$originalValue": "b", "value": "c"}, "b"),
        ({"$matchValue": None, "value": "c"}, "c"),
        ({"$matchValue": 0, "$originalValue": 1}, 0),
        ({"$matchValue": "", "$originalValue": False}, False),
        ({"$matchValue": ""}, ""),
    ],
)
def test_the_value_is_the_first_that_is_not_empty(fields, value):
    assert parse_matcher({"$matchType": "exact"} | fields).value == value


def test_a_built_matcher_parses_back_and_a_plain_value_is_none():
    assert parse_matcher(build_matcher("regexp", r"\d+", "42")) == Matcher("regexp", r"\d+", "42")
    assert parse_matcher({"value": 1}) is None


@pytest.mark.parametrize(("typo", "nearest"), [("regex", "regexp"), ("fuzzy", "semantic"), ("CONTAINS", "contains")])
def test_an_unknown_type_is_named_with_its_path_and_the_nearest(typo, nearest):
    [problem] = matcher_problems({"items": [{"id": {"$matchType": typo, "value": "a"}}]})
    assert problem.startswith(f"items[0].id: “{typo}” is not a match type; the nearest is “{nearest}”")


@pytest.mark.parametrize("pattern", ["(", "a{2,1}", "(?au)a", "(?V0V1)a", "(" * 5000])
def test_an_invalid_pattern_is_a_problem(pattern):
    [problem] = matcher_problems({"id": build_matcher("regexp", pattern)})
    assert "is not valid" in problem


@pytest.mark.parametrize("pattern", ["a{200000}", "(a{500}){500}", "((a{70})[)]{1,}(b{70}){70}){70}"])
def test_a_pattern_that_would_fill_the_memory_is_a_problem(pattern):
    [problem] = matcher_problems({"id": build_matcher("regexp", pattern)})
    assert "too many repeats" in problem


def test_many_repeats_side_by_side_are_no_problem():
    assert matcher_problems({"id": build_matcher("regexp", r"(\d{40}-\w{40}-[a-f]{40}-\d{40}){2}.{0,900000}")}) == []


def test_sound_arguments_have_no_problems():
    assert matcher_problems({"a": build_matcher("ignore"), "b": [build_matcher("regexp", "a+")], "c": "("}) == []


def test_a_matcher_resolves_to_its_original_value():
    args = {"to": {"zip": build_matcher("regexp", r"\d+", "0150"), "at": build_matcher("ignore", "", "noon")}}
    assert concrete(args) == {"to": {"zip": "0150", "at": "noon"}}
