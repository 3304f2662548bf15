"""Rasa's end-to-end tests to goldens."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.wording import listed, quoted, shorten
from evalconsole.engine.schema.cases import ExpectedToolCall, ExpectedVariables
from evalconsole.engine.schema.conversation import UserInput
from evalconsole.engine.schema.matchers import literal
from evalconsole.formats.conversion.entries import Entry, entries
from evalconsole.formats.conversion.text_checks import text_checks
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.registry import reads_document

_STEP_KEYS = ("user", "bot", "utter", "slot_was_set", "slot_was_not_set", "assertions")
_ANY_VALUE: JsonObject = {"$matchType": "regexp", "$matchValue": "^"}  # unlike `ignore`, it needs a value
_RELEVANT = "The agent's reply is relevant to what the user asked."
_Fixtures = dict[str, JsonObject]


@dataclass
class _Project:
    """A test's fixtures are in its own file, or in a conftest.yml in its folder or one above."""

    shared: dict[PurePosixPath, _Fixtures] = field(default_factory=dict)
    waiting: list[tuple[Entry, list[str], _Fixtures]] = field(default_factory=list)

    def resolve(self, gathering: Gathering) -> None:
        for draft, names, own in self.waiting:
            folders = reversed(PurePosixPath(draft.file).parents)
            known = {name: slots for folder in folders for name, slots in self.shared.get(folder, {}).items()} | own
            if missing := [name for name in names if name not in known]:
                draft.cannot(f"the fixture {listed(missing)} is not given (upload the folder with its conftest.yml)")
            draft.variables = {slot: value for name in names for slot, value in known.get(name, {}).items()}
            draft.finish(gathering)


def _is_conftest(root: Node) -> bool:
    is_named_so = PurePosixPath(root.findings.document.file).stem == "conftest"
    return is_named_so and bool(root["fixtures"]) and not root["test_cases"]


@reads_document(_is_conftest)
def _read_conftest(root: Node, gathering: Gathering, is_ours: bool) -> None:
    gathering.project(_Project).shared[PurePosixPath(root.findings.document.file).parent] = _fixtures(root)


@reads_document(lambda root: any(one["test_case"] and one["steps"] for one in root["test_cases"].items()))
def _read(root: Node, gathering: Gathering, is_ours: bool) -> None:
    root.fields(("test_cases", "fixtures", "metadata", "stub_custom_actions"), ignored=("version",))
    fixtures, stubbed = _fixtures(root), root["stub_custom_actions"].mapping()
    for node, draft in entries(root["test_cases"].items(), gathering):
        fields = draft.fields(node, ("test_case", "steps", "fixtures"))
        draft.name = fields["test_case"].text()
        for step in fields["steps"].items():
            _step(step, draft)
        if stubbed:
            draft.leave_out(f"the stubs of custom actions ({listed(stubbed)})")
        names = fields["fixtures"].names()
        if draft.is_sound:
            gathering.project(_Project).waiting.append((draft, names, fixtures))


def _fixtures(root: Node) -> _Fixtures:
    return {name: one[name].variables() for one in root["fixtures"].items() for name in one.mapping()}


def _step(step: Node, draft: Entry) -> None:
    fields = draft.fields(step, _STEP_KEYS, ignored=("assertion_order_enabled",))
    if fields["user"]:
        draft.say(UserInput(text=fields["user"].text().strip()))
    draft.expect(*text_checks([fields["bot"].text()], "equals"))
    if fields["utter"]:
        draft.leave_out(f"the response {quoted(fields['utter'].text())}")
    if step["assertion_order_enabled"].value:
        draft.leave_out("the order of its assertions")
    for kind in ("slot_was_set", "slot_was_not_set"):
        _slots(kind, fields[kind], draft, in_assertion=False)
    for assertion in fields["assertions"].items():
        for kind in assertion.mapping():
            _assertion(kind, assertion[kind], draft)


def _slots(kind: str, slots: Node, draft: Entry, in_assertion: bool) -> None:
    values: JsonObject = {}
    for slot in slots.items():
        if not isinstance(slot.value, dict):
            values[slot.text()] = _ANY_VALUE
        elif not in_assertion:
            values |= literal(slot.value)
        elif name := slot.strict_fields(("name", "value"))["name"].text():
            values |= literal({name: slot["value"].value}) if "value" in slot.value else {name: _ANY_VALUE}
        else:
            slot.error("This slot has no name. Add one.")
    # An agent reports a slot that is empty as null, or not at all, and a golden cannot accept both.
    filled = {name: value for name, value in values.items() if value is not None and kind == "slot_was_set"}
    if filled:
        draft.expect(ExpectedVariables(values=filled))
    if others := [name for name in values if name not in filled]:
        draft.leave_out(f"the check that {listed(others)} is {'cleared' if kind == 'slot_was_set' else 'not set'}")


def _assertion(kind: str, value: Node, draft: Entry) -> None:
    match kind:
        case "slot_was_set" | "slot_was_not_set":
            _slots(kind, value, draft, in_assertion=True)
        case "bot_uttered" | "bot_did_not_utter":
            fields, negated = draft.fields(value, ("text_matches", "utter_name", "buttons")), kind != "bot_uttered"
            draft.expect(*text_checks([fields["text_matches"].text()], "pattern", negated=negated))
            if fields["utter_name"]:
                draft.leave_out(f"the {'forbidden ' * negated}response {quoted(fields['utter_name'].text())}")
            if fields["buttons"]:
                draft.leave_out("a check of buttons")
        case "generative_response_is_relevant":
            draft.judge(_RELEVANT, of_this_turn=True)
        case "generative_response_is_grounded" if (truth := value["ground_truth"].text()).strip():
            draft.judge(f"All that the agent states is supported by this: {truth}", of_this_turn=True)
        case "tool_executed" if name := value["tool_name"].name():
            draft.expect(ExpectedToolCall(name=name, args=literal(value["arguments"].mapping())))
            if value["is_error"]:
                draft.leave_out(f"the check of whether {quoted(name)} failed")
        case _:
            subject = value["flow_id"] or value["flow_ids"] or value
            names = [one.value for one in subject.items() if isinstance(one.value, str)]
            draft.leave_out(f"the assertion {shorten(kind, 60)} {listed(names)}".strip())
