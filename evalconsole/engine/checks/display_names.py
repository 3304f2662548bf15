"""Lets a test case name a tool, agent, flow or intent by its id or resource name, where a connector reports ids."""

from typing import TypeVar

from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.cases import Expectation, Golden, GoldenTurn, Resource, ScenarioExpectation
from evalconsole.engine.schema.conversation import Conversation, PartKind

M = TypeVar("M", bound=Model)

_NAMING: dict[str, tuple[PartKind, str]] = {
    "tool": ("tool", "name"),
    "tool_call": ("tool", "name"),
    "tool_response": ("tool", "name"),
    "agent": ("agent", "name"),
    "playbook": ("agent", "name"),
    "handoff": ("agent", "target"),
    "flow": ("flow", "name"),
    "intent": ("intent", "name"),
}  # by the `type` of an expectation or a resource: what it names, and in which field


class DisplayNames:
    """Makes copies that name each part as the conversation does."""

    def __init__(self, conversation: Conversation) -> None:
        self._known = {key: name for turn in conversation.turns for key, name in turn.display_names.items()}

    def golden(self, golden: Golden) -> Golden:
        if not self._known:
            return golden
        parts = {
            "turns": [self.turn(turn) for turn in golden.turns],
            "start": golden.start and self.resource(golden.start),
            "must_occur": [self.resource(part) for part in golden.must_occur],
        }
        return golden.model_copy(update=parts)

    def turn(self, turn: GoldenTurn) -> GoldenTurn:
        return turn.model_copy(update={"expectations": [self._expectation(one) for one in turn.expectations]})

    def resource(self, part: Resource) -> Resource:
        return self._renamed(part, *_NAMING[part.type])

    def scenario_expectation(self, expected: ScenarioExpectation) -> ScenarioExpectation:
        expected = self._renamed(expected, "tool", "after_tool")
        return self._renamed(expected, "tool", "name") if expected.type == "tool_call" else expected

    def _expectation(self, expected: Expectation) -> Expectation:
        return self._renamed(expected, *_NAMING[expected.type]) if expected.type in _NAMING else expected

    def _renamed(self, naming: M, kind: PartKind, field: str) -> M:
        name = getattr(naming, field, None) or ""
        its_id = name.rpartition("/")[2] if name.startswith("projects/") else name
        shown = self._known.get(f"{kind}/{its_id}")
        return naming.model_copy(update={field: shown}) if shown else naming
