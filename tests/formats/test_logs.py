import json
from datetime import UTC, datetime

import pytest

from evalconsole.formats.importing import read_cases
from evalconsole.formats.logs import reading
from evalconsole.formats.problems import UnreadableError
from evalconsole.formats.tables.mapping import ColumnMapping
from tests.formats.samples import workbook

HISTORY = [
    {"type": "user", "text": "Größe\u2028two"},
    {"type": "tool_call", "name": "find", "args": {"id": 107505301260286111}},
    {"type": "tool_result", "result": "found"},
    {"type": "message", "text": "Found.", "agent": None, "timestamp": 5},
    {"type": "User ", "dtmf": 1},
]


def read_log(*arguments):
    return list(reading.read_log(*arguments))


def line(value):
    return json.dumps(value, ensure_ascii=False) + "\n"


def problems(text):
    with pytest.raises(UnreadableError) as caught:
        read_log(text if isinstance(text, bytes) else text.encode())
    return [str(problem) for problem in caught.value.problems]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_shape_of_line_is_read_as_turns(encoding):
    text = line({"id": 7, "variables": {"tier": "gold"}, "history": HISTORY}) + "\n"
    text += line({"conversation_id": "b", "history": HISTORY}) + line(HISTORY)
    read = read_log(text.replace("\n", "\r\n").encode(encoding))
    assert [(one.line, one.id) for one in read] == [(1, "7"), (3, "b"), (4, "")]
    first, second = read[0].turns
    assert (first.inputs[0].text, first.variables) == ("Größe\u2028two", {"tier": "gold"})
    assert first.tool_calls[0].args == {"id": 107505301260286111}
    assert first.result_of(first.tool_calls[0]).result == "found"
    assert second.inputs[0].dtmf == "1"


def test_every_problem_is_named_with_its_line():
    found = problems(
        line({"id": "a", "history": HISTORY})
        + '{"id": "b", "history": [\n'
        + line([{"type": "mesage", "text": "Hi"}, {"type": "tool_call"}])
        + line({"id": "a", "history": HISTORY[:1]})
        + line({"varaibles": {}, "history": HISTORY})
        + line({"history": []})
    )
    expected = [
        ("line 2", "not valid JSON"),
        ("line 3, history[0].type", "Did you mean message?"),
        ("line 3, history[1].name", "missing"),
        ("line 4", "Line 1 has the same id"),
        ("line 5", "Did you mean variables?"),
        ("line 6", "No user speaks"),
    ]
    for problem, (place, cause) in zip(found, expected, strict=True):
        assert problem.startswith(place)
        assert cause in problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "empty"),
        (b"\x89PNG\x00\x00\x01", "not a text file"),
        (json.dumps({"history": HISTORY}, indent=2).replace('"found"', "found"), "line 16: This is not valid JSON"),
        (json.dumps([{"history": HISTORY}], indent=2)[:-1], "cut short"),
        (line({"question": "Hi", "answer": "Hello"}), "its keys are “question” and “answer”"),
        ("Dear diary", "line 1: This line begins neither JSON"),
        ("[" * 100 + "]" * 100, "nested"),
    ],
)
def test_a_file_of_another_kind_gets_one_message(content, cause):
    [problem] = problems(content)
    assert cause in problem


ASKS = {"type": "user", "text": "Where is my parcel?"}


def steps_of(record):
    [conversation] = read_log(line(record).encode())
    return [step.model_dump(exclude_defaults=True) for turn in conversation.turns for step in turn.items]


TRACKED = [
    {"text": "Where is my parcel?"},
    {"id": "c7", "name": "track", "args": {"number": "02134"}},
    {"id": "c7", "result": {"day": "Monday"}},
    {"text": "It comes on Monday."},
]


@pytest.mark.parametrize(("args", "result"), [("arguments", "output"), ("parameters", "response")])
def test_the_usual_other_names_for_arguments_and_results_are_read(args, result):
    call = {"type": "tool_call", "id": "c7", "name": "track", args: '{"number": "02134"}'}
    answer = {"type": "tool_result", "name": "track", result: {"day": "Monday"}}
    assert steps_of([ASKS, call, answer]) == TRACKED[:3]


def test_an_unknown_key_is_an_error_where_it_may_hold_the_steps_data_and_else_a_warning():
    call = {"type": "tool_call", "name": "track", "payload": {"number": 7}}
    [problem] = problems(line([ASKS, call]))
    assert "history[1].payload: There is no key “payload” in a tool_call. Did you mean args?" in problem
    [read] = read_log(line([ASKS, call | {"args": {}}]).encode())
    assert read.warnings == ["The key “payload” is not known in a tool_call item, so it is left out."]


def chat(*between):
    return [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Where is my parcel?"}]},
        *between,
        {"role": "assistant", "content": "It comes on Monday.", "refusal": None, "annotations": []},
    ]


TRACK = {"name": "track", "arguments": '{"number": "02134"}'}
OPENAI = chat(
    {"role": "assistant", "content": None, "tool_calls": [{"id": "c7", "type": "function", "function": TRACK}]},
    {"role": "tool", "tool_call_id": "c7", "content": '{"day": "Monday"}'},
)
RESPONSES = chat(
    {"type": "function_call", "id": "fc_1", "call_id": "c7", **TRACK},
    {"type": "function_call_output", "call_id": "c7", "output": '{"day": "Monday"}'},
)
ANTHROPIC = chat(
    {"role": "assistant", "content": [{"type": "tool_use", "id": "c7", "name": "track", "input": {"number": "02134"}}]},
    {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c7", "content": '{"day": "Monday"}'}]},
)


@pytest.mark.parametrize(
    "record",
    [
        {"messages": OPENAI},
        OPENAI,
        {"messages": OPENAI[:-1], "choices": [{"message": OPENAI[-1]}]},
        {"input": RESPONSES[:-1], "output": RESPONSES[-1:]},
        {"messages": ANTHROPIC},
    ],
)
def test_chat_messages_keep_their_calls_and_results(record):
    assert steps_of(record) == TRACKED


def test_a_message_is_never_lost_unsaid():
    found = problems(line({"messages": [{"role": "usr", "content": "Hi"}, {"role": "user", "body": "Hi"}]}))
    assert ["Did you mean user?" in found[0], "“body”" in found[1]] == [True, True]
    [read] = read_log(line(chat({"role": "user", "content": [{"type": "input_audio"}]})).encode())
    assert "“input_audio”" in read.warnings[0]


@pytest.mark.parametrize("time", ["2025-03-01T11:00:00+01:00", "2025-03-01 10:00", 1740823200, "1740823200000"])
def test_a_conversation_keeps_its_own_time_and_other_fields(time):
    [read] = read_log(line({"sessionId": "s", "createdAt": time, "rating": 2, "messages": OPENAI}).encode())
    assert (read.id, read.started_at) == ("s", datetime(2025, 3, 1, 10, tzinfo=UTC))
    assert read.attributes == {"createdAt": time, "rating": 2}


def test_records_may_be_indented_listed_or_wrapped():
    records = [{"id": "a", "messages": OPENAI}, {"id": "b", "history": HISTORY}]
    indented = "\n".join(json.dumps(record, indent=1) for record in records)
    for text in (indented, json.dumps(records), json.dumps(records, indent=2), line({"conversations": records})):
        assert [one.id for one in read_log(text.encode())] == ["a", "b"]
    assert read_log(indented.encode())[1].line == indented.splitlines().index(' "id": "b",')


def test_an_adk_session_keeps_its_tools_hand_offs_and_state():
    def event(author, part, **more):
        return {"author": author, "content": {"parts": [part]}, "timestamp": 1740823260.5, **more}

    events = [
        event("user", {"text": "Where is my parcel?", "inlineData": None}, timestamp=1740823200),
        event("desk", {"functionCall": {"name": "transfer_to_agent", "args": {"agent_name": "post"}}}),
        event("desk", {"functionResponse": {"name": "transfer_to_agent"}}, actions={"transferToAgent": "post"}),
        event("post", {"text": "Thinking", "thought": True}),
        event("post", {"function_call": {"id": "c7", "name": "track", "args": {"number": "02134"}}}),
        event("post", {"function_response": {"id": "c7", "name": "track", "response": {"day": "Monday"}}}),
        event("post", {"text": "It comes"}, partial=True),
        event("post", {"text": "It comes on Monday."}, actions={"stateDelta": {"told": True, "temp:x": 1}}),
        event("user", {"text": "Thanks"}),
    ]
    session = {"id": "s", "userId": "u", "state": {"tier": "gold", "told": True}, "events": events}
    assert steps_of(session)[:5] == [TRACKED[0], {"target": "post"}, *TRACKED[1:3], TRACKED[3] | {"agent": "post"}]
    [read] = read_log(json.dumps(session, indent=2).encode())
    assert [turn.variables for turn in read.turns] == [{"tier": "gold"}, {"tier": "gold", "told": True}]
    assert (read.started_at, read.attributes) == (datetime(2025, 3, 1, 10, tzinfo=UTC), {"userId": "u"})


def test_messages_that_are_records_of_their_own_are_joined_by_their_conversations_id():
    rows = [message | {"sessionId": name} for message in OPENAI for name in "ab"]
    for text in ("".join(map(line, rows)), json.dumps(rows, indent=1)):
        read = read_log(text.encode())
        assert [(one.id, len(one.turns[0].steps), one.warnings) for one in read] == [("a", 3, []), ("b", 3, [])]


def test_the_import_of_test_cases_tells_a_log_from_a_list_of_questions():
    [error] = read_cases(line({"messages": OPENAI}).encode(), "chats.jsonl").errors
    assert "upload it on History" in error.message
    assert read_cases(line([{"type": "faq", "question": "Hi", "answer": "Hello"}]).encode(), "faq.json").tables


def test_a_table_with_a_row_for_each_speaker_is_a_log():
    rows = [
        ["conversation_id", "Created at", "channel", "speaker", "text"],
        ["a", "2025-03-01 10:00", "web", "customer", "Where is it?"],
        ["b", "2025-03-02 09:00", "app", "customer", "Hello"],
        ["a", "2025-03-01 10:01", "web", "bot", "At the depot."],
    ]
    for data in ("\n".join(map(";".join, rows)).encode(), workbook(Log=rows)):
        first, second = read_log(data)
        assert [item.text for item in first.turns[0].items] == ["Where is it?", "At the depot."]
        assert (first.id, first.started_at, second.line) == ("a", datetime(2025, 3, 1, 10, tzinfo=UTC), 3)
        assert (first.attributes["channel"], first.warnings) == ("web", [])


def test_a_column_is_an_attribute_where_it_has_one_value_in_a_conversation():
    text = "session,role,text,rating,ms\na,user,Hello,,3\na,bot,Hi there,2,900\nb,bot,Welcome,,1\n"
    [read] = read_log(text.encode(), "log.csv")
    assert read.attributes == {"rating": "2"}
    assert read.warnings == ["log.csv, row 4: No user speaks in this conversation, so it is left out."]


def test_a_table_with_unknown_headings_is_read_once_they_are_named():
    data = b"Vorgang;Wer;Wortlaut\n7;Anna;Wo ist es?\n7;Max;Im Lager.\n"
    with pytest.raises(UnreadableError, match="choose them among “Vorgang”, “Wer” and “Wortlaut”"):
        read_log(data)
    columns = {"name": "Vorgang", "speaker": "Wer", "text": "Wortlaut"}
    with pytest.raises(UnreadableError, match="Say who the user is"):
        read_log(data, "", ColumnMapping(**columns))
    [read] = read_log(data, "", ColumnMapping(**columns, user_speaker="Anna"))
    assert (read.id, read.turns[0].reply) == ("7", "Im Lager.")


@pytest.mark.parametrize("names", [["c7", "c8"], ["c7"] * 200])
def test_a_table_without_known_ids_is_not_taken_for_one_conversation(names):
    rows = "".join(f"{name},user,Hello\n{name},agent,Hi\n" for name in names)
    assert "holds each conversation’s id" in str(problems(f"Vorgang,speaker,text\n{rows}"))
