import json

import pytest

from evalconsole.formats.agent_file import read_agent
from evalconsole.formats.problems import UnreadableError

AGENT = """\
name: Bücherei
connector: {type: Webhook, url: http://127.0.0.1:9000/, supports: [history]}
variables:
  - {name: country, type: STRING, default: NO}
  - {name: zip, default: 00123}
  - {name: since, default: 2024-01-02}
tools:
"""


def problems(text, filename="agent.yaml"):
    with pytest.raises(UnreadableError) as caught:
        read_agent(text.encode(), filename)
    return caught.value.problems


def test_values_are_read_as_written():
    agent = read_agent(AGENT.encode(), "agent.yaml")
    assert (agent.name, agent.connector.url, agent.tools) == ("Bücherei", "http://127.0.0.1:9000/", [])
    assert agent.defaults == {"country": "NO", "zip": "00123", "since": "2024-01-02"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_tab_indented_json_from_windows_gives_the_same_agent(encoding):
    agent = read_agent(AGENT.encode(), "agent.yaml")
    text = json.dumps(agent.model_dump(mode="json"), indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    assert read_agent(text.encode(encoding), "agent.txt") == agent


@pytest.mark.parametrize("text", [AGENT, "connector: {type: sample}"])
def test_a_given_name_replaces_or_supplies_the_files(text):
    assert read_agent(text.encode(), "agent.yaml", name="Mine").name == "Mine"


def test_every_problem_has_its_line_and_path():
    text = "name: a\nconnector:\n  type: webhook\n  ulr: http://a/\nconcurrency: 0\ntools:\n- name: x\n- description: y"
    assert list(map(str, problems(text))) == [
        "agent.yaml, line 4, connector.ulr: There is no key “ulr” here. Did you mean url?",
        "agent.yaml, line 5, concurrency: This must be greater than or equal to 1.",
        "agent.yaml, line 8, tools[1].name: The key “name” is missing. Add it.",
    ]


def test_an_unknown_connector_lists_the_known_ones():
    [problem] = problems('{\n\t"name": "a",\n\t"connector": {\n\t\t"type": "webhok"\n\t}\n}', "agent.json")
    assert (problem.line, problem.column) == (4, "connector.type")
    assert "Did you mean webhook? The known types are: " in problem.message
    assert all(kind in problem.message for kind in ("hosted", "webhook", "adk"))


def test_a_secret_is_not_repeated_in_a_message():
    [problem] = problems("name: a\nconnector: {type: webhook, url: 'http://a/', signing_secret: 918273}")
    assert problem.column == "connector.signing_secret"
    assert "918273" not in problem.message


@pytest.mark.parametrize("text", ["", "- a\n- b", "display_name,turn_index\nA,1", "evals: []", "\0\1\2"])
def test_another_kind_of_file_is_refused_with_what_is_accepted(text):
    [problem] = problems(text)
    assert "An agent file is YAML or JSON" in problem.message
