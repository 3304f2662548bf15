"""JSON, JSON Lines and YAML lists of objects as tables."""

import json

import pytest

from tests.formats.samples import read, zipped
from tests.formats.tables.reading import mapped, outline, warned

PAIRS = [{"question": "Hours?", "answer": "Nine."}, {"answer": 7, "question": "Floor?", "seen": None}]
LINES = "\n".join(map(json.dumps, PAIRS))
NESTED = [{"inputs": {"question": one["question"]}, "outputs": {"answer": one["answer"]}} for one in PAIRS]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("qa.json", json.dumps(PAIRS, indent=1)),
        ("qa.json", json.dumps({"version": 2, "examples": NESTED})),
        ("qa.json", json.dumps({key: [one[key] for one in PAIRS] for key in PAIRS[0]})),
        ("qa.jsonl", LINES),
        ("qa.json", "\ufeff" + LINES.replace("\n", ",\r\n\r\n")),
        ("qa.yaml", "- question: Hours?\n  answer: Nine.\n- question: Floor?\n  answer: 7\n"),
        ("qa.zip", zipped({"qa.jsonl": LINES, "package.json": '[{"size": 1}]'})),
    ],
)
def test_a_list_of_objects_is_a_table(name, content):
    assert outline(mapped(content, name)) == {"Hours?": ["Hours? > Nine."], "Floor?": ["Floor? > 7"]}


def test_lists_in_an_object_are_its_turns_answers_tools_and_tags():
    turns = [
        {"user": "Track it", "expected": ["Which?", "Which one?"]},
        {"user": "7", "tools": [{"name": "track", "args": {"id": 7}}]},
    ]
    records = [{"tags": ["a", "b"], "turns": turns, "owner": "Ana"}, {"turns": turns[:1]}]
    reading = mapped("\n".join(map(json.dumps, records)), "qa.jsonl")
    first, second = reading.cases
    assert outline(reading)["Track it"] == ["Track it > Which? | Which one?", "7"]
    assert (first.tags, first.turns[1].expectations[0].args, len(second.turns)) == (["a", "b"], {"id": 7}, 1)
    assert "“owner” is not used" in warned(reading)


def test_a_problem_names_its_line_or_item():
    bad = {"question": "Hi", "tools": [7]}
    assert str(mapped(f"{LINES}\n\n{json.dumps(bad)}", "a.jsonl").errors[0]).startswith("a.jsonl, line 4, column tools")
    assert str(mapped(json.dumps([*PAIRS, bad]), "a.json").errors[0]).startswith("a.json, item 3, column tools")
    [error] = read(f"{LINES}\n{{oops", "a.jsonl").errors
    assert (error.line, "JSON Lines" in error.message) == (3, True)


def test_a_log_of_whole_conversations_is_sent_to_history():
    [error] = read(
        json.dumps({"messages": [{"role": role, "content": "Hi"} for role in ("user", "assistant")]}), "chat.jsonl"
    ).errors
    assert "History" in error.message
