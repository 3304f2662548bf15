import pytest

from tests.formats.other_tools.trying import expected, messages, only_case, passes, read, said
from tests.formats.samples import workbook, zipped


def convo(bot, me="Where is it?"):
    return f"track\nOur commonest question\n\n#me\n{me}\n\n#bot\n{bot}\n"


@pytest.mark.parametrize(
    ("bot", "right", "wrong"),
    [
        ("It's at the depot (north).", "Hi! IT’S AT THE  **depot** (north).", "It's at the depot north."),
        ("comes on * at noon\nPAUSE 500", "It comes on Monday at noon.", "It comes on Monday."),
        ("!lost", "It is on its way.", "It is LOST."),
        ("!!lost", "!lost", "lost"),
        ("TEXT_CONTAINS_ALL depot|north", "north depot", "depot"),
        ("TEXT_REGEXP_ANY_IC ^d\\w+$|^n", "Depot", "At the depot"),
        ("!TEXT_CONTAINS_ALL_IC lost|sorry", "It is lost.", "Sorry, it is lost."),
    ],
)
def test_a_reply_is_matched_as_botium_does(bot, right, wrong):
    case = only_case(convo(bot), "track.convo.txt")
    assert (passes(case, right), passes(case, wrong)) == (True, False)


def test_turns_buttons_and_intents_are_read_and_the_rest_is_listed():
    text = convo("Which one?\nBUTTONS Lamp|Vase\nINTENT track") + "\n#me\nBUTTON Lamp\n#bot\nMonday\n"
    reading = read(text.replace("\n", "\r\n"), "any-name.txt")
    [case] = reading.cases
    assert (case.name, said(case)) == ("track", ["Where is it?", "Lamp"])
    assert expected(case.turns[0])[::2] == [
        {"type": "message", "text": "Which one?", "context_only": True},
        {"type": "intent", "name": "track"},
    ]
    assert messages(reading.warnings) == ["Left out of “track”: BUTTONS “Lamp|Vase”."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (convo("CARDS Lamp"), "it would check nothing"),
        (convo("Monday", me="ASK_WHERE"), "the utterances “ASK_WHERE”, which are not given"),
        (convo("Monday", me="Where is $parcel?"), "scripting memory"),
        (convo("Monday", me="MEDIA label.png"), "MEDIA"),
        ("#include\nsign in\n" + convo("Monday")[30:], "partial convo “sign in”"),
    ],
)
def test_a_convo_that_would_be_another_test_is_not_imported(text, cause):
    reading = read(text, "track.convo.txt")
    assert (reading.cases, cause in reading.errors[0].message) == ([], True)


def test_a_folders_utterances_partial_convos_and_matching_mode_apply():
    files = {
        "a/track.convo.txt": "track\n#include\nsign in\n#me\nASK_WHERE\n#bot\nPLACES\n",
        "b/ask.utterances.txt": "ASK_WHERE\nWhere is it?\nAny news?\n",
        "b/places.utterances.txt": "PLACES\nAt the depot.\nOn the van.\n",
        "b/sign-in.pconvo.txt": "sign in\n#me\nI am Ana\n#bot\n",
        "botium.json": '{"botium": {"Capabilities": {"SCRIPTING_MATCHING_MODE": "equals"}}}',
    }
    reading = read(zipped(files), "botium.zip")
    assert {case.name: said(case) for case in reading.cases} == {
        "track (Where is it?)": ["I am Ana", "Where is it?"],
        "track (Any news?)": ["I am Ana", "Any news?"],
    }
    check = reading.cases[0].turns[1].expectations[-1]
    assert (check.match, check.acceptable, reading.warnings) == ("equals", ["At the depot.", "On the van."], [])


def test_yaml_gives_what_text_does():
    steps = [{"me": ["Where is it?"]}, {"bot": ["Monday", {"NOT_TEXT_CONTAINS_ANY": ["lost", "late"]}]}]
    script = {"convos": [{"name": "track", "description": "Our commonest question", "steps": steps}]}
    assert only_case(script) == only_case(convo("Monday\n!TEXT_CONTAINS_ANY lost|late"), "track.convo.txt")


def test_a_workbook_gives_a_convo_for_each_block_or_row():
    sheets = {
        "Convos": [["User", "Bot"], ["ASK\nINCLUDE Partial convos-A002"], [None, "Monday"], [], ["Bye"], [None, "Bye"]],
        "FAQ convos": [["User", "Bot", None], ["Open?", "At nine", "a remark"], ["Wifi?", "!no"]],
        "Partial convos": [["User", "Bot"], ["Parcel 7"]],
        "Utterances": [["REFCODE", "UTTERANCE"], ["ASK", "Where is it?"], [None, "Any news?"]],
    }
    reading = read(workbook(**sheets), "tests.xlsx")
    assert {case.name: said(case) for case in reading.cases} == {
        "Convos-A002 (Where is it?)": ["Where is it?", "Parcel 7"],
        "Convos-A002 (Any news?)": ["Any news?", "Parcel 7"],
        "Convos-A005": ["Bye"],
        "Open?": ["Open?"],
        "Wifi?": ["Wifi?"],
    }
    assert reading.cases[-1].turns[0].expectations[0].must_not_contain == ["no"]


@pytest.mark.parametrize(
    "sheets",
    [
        {"Dialogs": [["User", "Bot"], ["Open?"], [None, "At nine."]]},
        {"Convos": [["Question", "Answer"], ["Open?", "At nine."]]},
        {"Utterances": [["Intent", "Utterance"], ["HOURS", "Open?"], [None, "When?"]]},
    ],
)
def test_a_teams_own_sheet_with_such_a_name_still_asks_for_its_columns(sheets):
    assert len(read(workbook(**sheets), "tests.xlsx").tables) == 1
