"""What a JSON or YAML document seems to be that no format reads. A tool is named only on its own marks."""

from collections.abc import Callable

from evalconsole.engine.common.wording import listed
from evalconsole.formats.logs.reading import is_log
from evalconsole.formats.parsing.nodes import Node

_KINDS: dict[str, Callable[[Node], object]] = {
    "seems to hold cxas-scrapi tool tests, which call a tool without a conversation (write goldens that call it)": (
        lambda root: any(test["name"] and test["tool"] for test in root["tests"].items())
    ),
    "has the key simulations, a home-made layout: simulations stand under evals, each with its steps": (
        lambda root: root["simulations"]
    ),
    "describes a CX Agent Studio app, without its test cases (upload the whole export as a ZIP)": (
        lambda root: root["rootAgent"]
    ),
    "describes an agent, not its test cases (import it as an agent)": lambda root: root["connector"]["type"],
    "describes a Dialogflow CX agent, without its test cases (upload the whole export as a ZIP)": (
        lambda root: root["defaultLanguageCode"] and root["displayName"]
    ),
    "holds ADK's evaluation criteria, and no test cases (set thresholds in the agent's evaluation settings)": (
        lambda root: root["criteria"]["tool_trajectory_avg_score"] or root["criteria"]["response_match_score"]
    ),
    "holds Rasa's stories, rules or NLU data (of Rasa's files, only end-to-end tests under test_cases are read)": (
        lambda root: (
            any(one["story"] for one in root["stories"].items())
            or any(one["rule"] and one["steps"] for one in root["rules"].items())
            or any(one["intent"] and one["examples"] for one in root["nlu"].items())
        )
    ),
    "describes an API, and holds no test cases (declare its operations as the agent's tools)": (
        lambda root: (root["openapi"] or root["swagger"]) and root["paths"]
    ),
    "holds logged conversations (upload it on History, and save those that are right as goldens)": (
        lambda root: is_log(root.value)
    ),
}


def known_kind_of(root: Node) -> str | None:
    return next((kind for kind, fits in _KINDS.items() if fits(root)), None)


def kind_of(root: Node) -> str:
    """To follow “This file”."""
    if kind := known_kind_of(root):
        return kind
    first = next(iter(root.items()), root).value
    keys = f", with the key{'s' * (len(first) > 1)} {listed(first)}" if isinstance(first, dict) and first else ""
    return f"is JSON or YAML of another kind{keys}"
