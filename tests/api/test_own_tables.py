"""A team's own table through the API, and what the command line is told to add."""

import json
import re
import shlex

import pytest

from evalconsole.cli.commands.files import import_cases
from tests.api.calling import file
from tests.formats.samples import workbook

QA = {"user_text": "Question", "expected_reply": "Answer"}


def post(api, agent, content, status=None, path="imports/", **fields):
    return api.upload(f"agents/{agent.pk}/{path}", status, files=[file("ours.csv", content)], **fields)


def fields_of(options):
    """As the command sends them."""
    given = import_cases.make_context("import", ["--agent", "a", "file", *shlex.split(options)]).params
    names = ("columns", "no_header", "blank_rows", "blank_ids", "extra_answers", "user_speaker")
    return {name: given[name] for name in names if given[name]}


def turn_counts(agent):
    return [len(case.definition.turns) for case in agent.cases.order_by("pk")]


SUGGESTED = {
    "an intent": ("utterance,expected_intent,expected_parameters\nTrack it,parcel.track,", [1]),
    "arguments alone": ("Question,Answer,Parameters\nHi,Hello,warm", [1]),
    "empty rows": ("User,Bot\nTrack it,\n,Which?\nSeven,\n,Found.\n\nHi,\n,Hello", [2, 1]),
    "unknown speakers": ("Speaker,Text\nAda B,Hi\nMax,Hello\nAda B,Bye", [2]),
    "no header": ("Are you open?,Yes.\nAny fees?,No.", [1, 1]),
    "odd headings": ('Nr.,"Cost in $ ""ask""",Soll\n1,Are you open?,Yes we are.', [1]),
    "alternatives": ("Question,Answer,Other answer\nHi,Hello,Hey", [1]),
    "unlike sheets": (
        workbook(
            One=[["Question", "Answer"], ["Hi", "Hello"]],
            Two=[["Chat", "Utterance", "Expected"], ["a", "Yo", "Hey"], ["a", "Bye", "Ciao"]],
            Changes=[["Day", "Editor"], ["Monday", "Ana"]],
        ),
        [1, 2],
    ),
}


@pytest.mark.parametrize("kind", SUGGESTED)
def test_the_suggested_options_work(api, agent, kind):
    content, turns = SUGGESTED[kind]
    suggested = re.search("for example: (.*)", post(api, agent, content, 422)["message"])[1]
    post(api, agent, content, **fields_of(suggested))
    assert turn_counts(agent) == turns


def test_a_doubt_is_refused_with_its_flags_and_the_answer_is_not_remembered(api, agent):
    table = "Question,Answer\nHi,Hello\n,Hey\n"
    message = post(api, agent, table, 422, columns=json.dumps(QA))["message"]
    assert ("row 3" in message, "--extra-answers alternative:" in message) == (True, True)
    post(api, agent, table, columns=json.dumps(QA), extra_answers="alternative")
    assert agent.cases.get().definition.turns[0].expectations[0].alternatives == ["Hey"]

    other = table.replace("Hi", "Bye")
    assert "--extra-answers skip" in post(api, agent, other, path="imports/preview/")["advice"]
    assert post(api, agent, other, extra_answers="skip")["created"] == 1  # by the remembered columns


@pytest.mark.parametrize("columns", ["", "--column user_text=1 --column expected_reply=2", "--column user_text=a"])
def test_columns_without_a_header_are_named_by_place(api, agent, columns):
    assert post(api, agent, "hi,hello\nbye,ciao", **fields_of(f"--no-header {columns}"))["created"] == 2


def test_a_mistyped_heading_is_refused(api, agent):
    columns = json.dumps(QA | {"tags": "Onwer"})
    assert (
        "Did you mean “Owner”?"
        in post(api, agent, "Question,Answer,Owner\nHi,Hello,Ana", 422, columns=columns)["message"]
    )
