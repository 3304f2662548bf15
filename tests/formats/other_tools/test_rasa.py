from tests.formats.other_tools.trying import expected, messages, only_case, passes, read
from tests.formats.samples import zipped

FIXTURES = "fixtures:\n- member:\n  - tier: gold\n"
TESTS = """\
test_cases:
- test_case: tracks
  fixtures: [member]
  steps:
  - user: Where is parcel 7?
    assertions:
    - flow_started: track_parcel
    - slot_was_set: [{name: parcel, value: 7}, {name: depot}]
    - bot_uttered: {utter_name: utter_place, text_matches: at the \\w+ depot}
    - bot_did_not_utter: {text_matches: '[Ll]ost'}
"""
BY_NAME = "- test_case: greets\n  steps:\n  - user: Hi\n  - utter: utter_greet\n"


def test_slots_and_patterns_are_checked():
    case, slots = only_case(FIXTURES + TESTS), {"parcel": 7, "depot": "north"}
    assert case.variables == {"tier": "gold"}
    assert passes(case, "It is at the north depot.", variables=slots)
    assert not passes(case, "It is at the north depot.", variables={"parcel": 7})
    assert not passes(case, "It was lost at the north depot.", variables=slots)
    assert not passes(case, "It is on its way.", variables=slots)


def test_what_cannot_be_observed_is_listed_and_a_test_of_nothing_else_is_not_imported():
    reading = read(FIXTURES + TESTS + BY_NAME)
    assert [case.name for case in reading.cases] == ["tracks"]
    assert [(one.line, one.message) for one in reading.warnings] == [
        (5, "Left out of “tracks”: the assertion flow_started “track_parcel”; the response “utter_place”."),
        (14, "“greets” is not imported: it would check nothing. Left out: the response “utter_greet”."),
    ]
    assert messages(read("test_cases:\n" + BY_NAME).errors) == messages(reading.warnings[1:])


def test_steps_without_assertions_are_read():
    steps = "  - user: 'yes'\n  - slot_was_set:\n    - agreed: true\n  - bot: Thank you.\n"
    [turn] = only_case(f"test_cases:\n- test_case: agrees\n  steps:\n{steps}").turns
    assert expected(turn) == [
        {"type": "variables", "values": {"agreed": True}},
        {"type": "message", "text": "Thank you.", "match": "equals"},
    ]


def test_a_fixture_comes_from_a_conftest_above_or_the_test_is_not_imported():
    folder = zipped({"e2e/parcels/track.yml": TESTS, "e2e/conftest.yml": FIXTURES})
    assert only_case(folder, "tests.zip").variables == {"tier": "gold"}
    assert "the fixture “member” is not given" in read(TESTS).errors[0].message
