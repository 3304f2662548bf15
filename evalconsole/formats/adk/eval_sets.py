"""ADK's eval sets and test files, in the present schema and the one before it, to test cases."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from pydantic import ValidationError

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.connectors.adk.wire import TRANSFER
from evalconsole.engine.schema.cases import (
    ExpectedHandoff,
    ExpectedMessage,
    ExpectedNoToolCalls,
    ExpectedToolCall,
    ExpectedVariables,
)
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.matchers import literal
from evalconsole.formats.adk.content import Content
from evalconsole.formats.conversion.entries import Entry, either, entries
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.parsing.validation import problems_of
from evalconsole.formats.registry import reads_document

_CASE_KEYS = ("eval_id", "conversation", "conversation_scenario", "session_input", "rubrics", "final_session_state")
_TURN_KEYS = ("user_content", "final_response", "intermediate_data", "rubrics")
_RECORDED = ("invocation_id", "creation_timestamp", "duration", "model_duration", "tool_duration", "app_details")
_BETWEEN_KEYS = ("tool_uses", "tool_responses", "intermediate_responses", "invocation_events")
_OLD_TURN_KEYS = ("query", "reference", "expected_tool_use", "expected_intermediate_agent_responses")
_FRAMEWORK_CALLS = {"adk_request_confirmation", "adk_request_credential"}  # which ADK does not compare either


def _cases(root: Node) -> list[Node]:
    return (either(root, "eval_cases") or root).items()


@reads_document(lambda root: bool(either(root, "eval_cases")) or any(map(_is_case, root.items())))
def _read_eval_set(root: Node, gathering: Gathering, is_ours: bool) -> None:
    for node, draft in entries(_cases(root), gathering):
        fields = draft.fields(node, _CASE_KEYS, ignored=("creation_timestamp",))
        draft.name = fields["eval_id"].text()
        _session(fields["session_input"], draft)
        turns = fields["conversation"].items()
        for turn in turns:
            _invocation(turn, draft, is_one_of_several=len(turns) > 1)
        _rubrics(fields["rubrics"], draft)
        state = literal(fields["final_session_state"].mapping())
        if fields["conversation_scenario"] and not turns:
            draft.more["expectations"] = [{"type": "variable", "name": key, "value": state[key]} for key in state]
            _scenario(fields["conversation_scenario"], draft, gathering)
        else:
            draft.expect(*[ExpectedVariables(values=state)] if state else [])
            draft.finish_if_sound(gathering)


def _is_case(node: Node) -> bool:
    has_turns = any(either(turn, "user_content") for turn in node["conversation"].items())
    return has_turns or bool(either(node, "conversation_scenario"))


@reads_document(lambda root: any(either(one, "conversation_plan") for one in root["scenarios"].items()))
def _read_scenarios(root: Node, gathering: Gathering, is_ours: bool) -> None:
    for node, draft in entries(root["scenarios"].items(), gathering):
        _scenario(node, draft, gathering)


def _is_old_conversation(turns: Node) -> bool:
    """`query` and `reference` alone are also the columns of many a team's own list."""
    is_named_so = turns.findings.document.file.lower().endswith((".test.json", ".evalset.json"))
    listed_turns = turns.items() if isinstance(turns.value, list) else []
    return any(one["query"] and (is_named_so or one["expected_tool_use"]) for one in listed_turns)


@reads_document(_is_old_conversation)
def _read_old_test_file(root: Node, gathering: Gathering, is_ours: bool) -> None:
    draft = Entry(root)
    draft.name = PurePosixPath(draft.file).stem.removesuffix(".test").removesuffix(".evalset")
    _old_turns(root, draft)
    draft.finish_if_sound(gathering)


@reads_document(lambda root: any(one["name"] and _is_old_conversation(one["data"]) for one in root.items()))
def _read_old_eval_set(root: Node, gathering: Gathering, is_ours: bool) -> None:
    for node, draft in entries(root.items(), gathering):
        fields = draft.fields(node, ("name", "data", "initial_session", "initial_state"))
        draft.name = fields["name"].text()
        _session(fields["initial_session"] or fields["initial_state"]["session"], draft)
        _old_turns(fields["data"], draft)
        draft.finish_if_sound(gathering)


def _session(session: Node, draft: Entry) -> None:
    draft.variables = session["state"].mapping()
    if session["events"].value:
        draft.cannot("its session starts with earlier events, which a golden cannot be given")


def _scenario(scenario: Node, draft: Entry, gathering: Gathering) -> None:
    fields = draft.fields(scenario, ("starting_prompt", "conversation_plan", "user_persona"))
    opening, plan = fields["starting_prompt"].text(), fields["conversation_plan"].text()
    if fields["user_persona"]:
        draft.leave_out("the user's persona (choose one when you start a run)")
    if not plan.strip():
        scenario.error("This scenario has no conversation_plan. Add one.")
    draft.name = draft.name or opening
    if draft.is_sound:
        draft.finish_as_scenario(f"Open with these words: “{opening}”\n{plan}" if opening else plan, gathering)


def _rubrics(rubrics: Node, draft: Entry, of_this_turn: bool = False) -> None:
    for rubric in rubrics.items():
        if prompt := either(either(rubric, "rubric_content"), "text_property").text():
            draft.judge(prompt, of_this_turn)
        else:
            draft.leave_out("a rubric that has no text")


def _content(node: Node, value: Json = None) -> Content:
    try:
        content = Content.model_validate(value or node.value or {})
    except ValidationError as error:
        node.findings.errors += problems_of(error, Content, node.findings.document, node.path)
        return Content()
    if not content.parts and content.other_keys:
        node.error(f"This needs parts, and has {listed(content.other_keys)}.")
    return content


def _invocation(turn: Node, draft: Entry, is_one_of_several: bool) -> None:
    fields = draft.fields(turn, _TURN_KEYS, _RECORDED)
    said, final = _content(fields["user_content"]), _content(fields["final_response"])
    if said.unreadable:
        draft.cannot(f"the user sends a part that cannot be sent here ({listed(said.unreadable)})")
    elif not said.inputs:
        draft.cannot("one of its turns has no input")
    if final.unreadable:
        draft.leave_out(f"parts of a reply ({listed(final.unreadable)})")
    draft.say(*said.inputs)
    between = draft.fields(fields["intermediate_data"], _BETWEEN_KEYS)
    contents = [
        *(_content(one, {"parts": [{"function_call": one.value}]}) for one in between["tool_uses"].items()),
        *(_content(one, {"parts": [{"function_response": one.value}]}) for one in between["tool_responses"].items()),
        *(
            _content(one, {"parts": one.items()[-1].value})
            for one in between["intermediate_responses"].items()
            if one.value
        ),
        *(_content(event["content"]) for event in between["invocation_events"].items()),
    ]
    parts = [part for content in (*contents, final) for part in content.parts]
    answers = [part.function_response for part in parts if part.function_response]
    for call in (part.function_call for part in parts if part.function_call):
        if not call.args and (
            strays := [key for key in call.other_keys if key not in {"will_continue", "willContinue"}]
        ):
            turn.error(f"The call to {quoted(call.name)} has the key {listed(strays)}. Did you mean args?")
        own = (one for one in answers if one.name == call.name and (one.id == call.id or not (one.id and call.id)))
        if answer := next(own, None):
            answers.remove(answer)
        _call(Node(call.name, turn.path, turn.findings), call.args, answer.response if answer else None, draft)
    states_calls = any(isinstance(between[key].value, list) for key in ("tool_uses", "invocation_events"))
    _reply((content.text for content in contents), final.text, states_calls and not fields["rubrics"].value, draft)
    draft.states_calls |= states_calls
    _rubrics(fields["rubrics"], draft, is_one_of_several)


def _old_turns(turns: Node, draft: Entry) -> None:
    for turn in turns.items():
        fields = draft.fields(turn, _OLD_TURN_KEYS)
        if not fields["query"]:
            turn.error("This turn has no query. Add what the user says.")
        draft.say(UserInput(text=fields["query"].text()))
        for call in fields["expected_tool_use"].items():
            keys = call.strict_fields(("tool_name", "tool_input", "mock_tool_output"))
            _call(keys["tool_name"], keys["tool_input"].mapping(), keys["mock_tool_output"].value, draft)
        earlier = (one["text"].text() for one in fields["expected_intermediate_agent_responses"].items())
        _reply(earlier, fields["reference"].text(), bool(fields["expected_tool_use"]), draft)
        draft.states_calls |= bool(fields["expected_tool_use"])


def _call(tool: Node, args: dict[str, Json], response: Json, draft: Entry) -> None:
    if not (name := tool.name()):
        tool.error("This tool call has no name. Add one.")
    elif name != TRANSFER:
        # ADK compares the arguments as a whole.
        call = ExpectedToolCall(name=name, args=literal(args), no_other_args=True, response=response)
        draft.expect(call.model_copy(update={"context_only": name in _FRAMEWORK_CALLS}))
    elif target := Node(args.get("agent_name"), tool.path, tool.findings).name():
        draft.expect(ExpectedHandoff(target=target))
    else:
        tool.error(f"The call to {quoted(TRANSFER)} has no agent_name. Add it.")


def _reply(earlier: Iterable[str], final: str, states_calls: bool, draft: Entry) -> None:
    """ADK compares only the final response, while a reply here is all that the agent said in the turn."""
    before = [text for text in earlier if text.strip() and text != final]
    if states_calls and not (final.strip() or draft.turns[-1].expectations):
        draft.expect(ExpectedNoToolCalls())
    draft.expect(*(ExpectedMessage(text=text, context_only=True) for text in before))
    if final.strip():
        draft.expect(ExpectedMessage(text=final, alternatives=["\n".join([*before, final])] if before else []))
