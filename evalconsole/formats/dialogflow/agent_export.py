"""Dialogflow CX's TestCase resources, as an agent export or the API has them, to goldens."""

import re
from collections.abc import Iterator

from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.schema.cases import ExpectedFlow, ExpectedIntent, ExpectedMessage, ExpectedVariables, Resource
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.formats.conversion.entries import Entry, either, entries
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.archive import Member
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.problems import Problem
from evalconsole.formats.registry import passes_over, reads_document

_TURNS = "test_case_conversation_turns"
_KEYS = ("name", "display_name", "notes", "tags", "test_config", _TURNS)
_OUTPUT_KEYS = ("session_parameters", "triggered_intent", "current_page", "current_flow", "text_responses", "status")
_DEFAULT_FLOW = re.compile(r"Default Start Flow|(.*/)?0{8}(-0{4}){3}-0{12}")
_START_PAGE = re.compile(r"(.*/)?start([ _]page)?", re.IGNORECASE)
_FLOW_OF_A_PAGE = re.compile(r"(projects/.+/flows/[^/]+)/pages/[^/]+")
_AGENT_PARTS = {
    *("agent.json", "flows", "intents", "entityTypes", "webhooks", "agentTransitionRouteGroups"),
    *("playbooks", "tools", "generators", "generativeSettings"),
}


@passes_over
def _the_agent_itself(members: list[Member], gathering: Gathering) -> Iterator[Member]:
    agents = [one for one in members if one.path.name == "agent.json" and b'"defaultLanguageCode"' in one.content()]
    for agent in agents:
        folder = agent.path.parent
        within = {one: one.path.relative_to(folder).parts[0] for one in members if folder in one.path.parents}
        yield from (member for member, part in within.items() if part in _AGENT_PARTS)
        if "testCases" not in within.values():
            way_out = "Export the agent with its test cases, or export those as CSV."
            message = f"This Dialogflow CX agent export has no testCases folder. {way_out}"
            gathering.not_imported.append(Problem(message, agent.place))


def _test_cases(root: Node) -> list[Node]:
    return (either(root, "test_cases") or root).items()


@reads_document(lambda root: any(either(one, _TURNS) for one in _test_cases(root)))
def _read(root: Node, gathering: Gathering, is_ours: bool) -> None:
    for node, draft in entries(_test_cases(root), gathering):
        fields = draft.fields(node, _KEYS, ignored=("creation_time", "last_test_result"))
        draft.name, draft.notes, draft.tags = (
            fields["display_name"].text(),
            fields["notes"].text(),
            fields["tags"].names(),
        )
        draft.more["external_id"] = fields["name"].text().rpartition("/")[2]
        config = draft.fields(fields["test_config"], ("tracking_parameters", "flow", "page"))
        _start(config["flow"], config["page"], draft)
        tracked = {name.casefold() for name in config["tracking_parameters"].names()}
        pages = []
        for turn in fields[_TURNS].items():
            sides = draft.fields(turn, ("user_input", "virtual_agent_output"))
            _input(sides["user_input"], draft)
            pages.append(_output(sides["virtual_agent_output"], tracked, draft))
        if any(pages):
            draft.leave_out(f"the expected pages ({listed(filter(None, pages))})")
        draft.finish_if_sound(gathering)


def _name(part: Node) -> str:
    """An export has the display name under `name`; the API has the resource there."""
    return (either(part, "display_name") or part["name"]).name() if isinstance(part.value, dict) else part.name()


def _flow_of(page: Node) -> str:
    found = _FLOW_OF_A_PAGE.fullmatch((page["name"] if isinstance(page.value, dict) else page).text())
    return _name(page["flow"]) or (found[1] if found else "")


def _start(flow: Node, page: Node, draft: Entry) -> None:
    if _name(page) and not _START_PAGE.fullmatch(_name(page)):
        draft.cannot(f"it starts on the page {quoted(_name(page))}, and a golden can only start where a flow does")
    elif (name := _name(flow) or _flow_of(page)) and not _DEFAULT_FLOW.fullmatch(name):
        draft.more["start"] = Resource(type="flow", name=name)


def _input(user: Node, draft: Entry) -> None:
    fields = draft.fields(user, ("input", "injected_parameters", "is_webhook_enabled"), ("enable_sentiment_analysis",))
    query = fields["input"]
    draft.more.setdefault("language", either(query, "language_code").text().strip())
    others = [key for key in query.mapping() if key not in {"languageCode", "language_code", "text"} and query[key]]
    if query["event"] and (event := query["event"]["event"].name()):
        sent = UserInput(event=event)
    elif query["dtmf"]:
        sent = UserInput(dtmf=query["dtmf"]["digits"].text() + either(query["dtmf"], "finish_digit").text())
    else:
        sent = UserInput(
            text=(query["text"]["text"] if isinstance(query["text"].value, dict) else query["text"]).text()
        )
        if others:
            draft.cannot(f"it has an input of the kind {listed(others)}, which cannot be sent")
    draft.say(sent).variables = fields["injected_parameters"].mapping()
    if fields["is_webhook_enabled"].value is not True:
        draft.leave_out("switching webhooks off (set the connector's disable_webhooks)")


def _output(output: Node, tracked: set[str], draft: Entry) -> str:
    """Returns the expected page."""
    fields = draft.fields(output, _OUTPUT_KEYS, ignored=("diagnostic_info", "differences"))
    if fields["status"]["code"].value:
        draft.leave_out("an expected error")
    if intent := _name(fields["triggered_intent"]):
        draft.expect(ExpectedIntent(name=intent))
    if flow := _name(fields["current_flow"]) or _flow_of(fields["current_page"]):
        draft.expect(ExpectedFlow(name=flow))
    texts = (text.text() for response in fields["text_responses"].items() for text in response["text"].items())
    draft.expect(*(ExpectedMessage(text=text) for text in texts if text.strip()))
    values = fields["session_parameters"].mapping()
    if checked := {name: value for name, value in values.items() if name.casefold() in tracked}:
        draft.expect(ExpectedVariables(values=checked))
    if context := {name: value for name, value in values.items() if name not in checked}:
        draft.expect(ExpectedVariables(values=context, context_only=True, always_checked=False))
    return _name(fields["current_page"])
