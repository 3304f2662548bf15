"""Proposed changes to an agent's texts: checking, combining and applying them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from evalconsole.engine.common.wording import quoted
from evalconsole.engine.connectors.hosted.instructions import instruction_problems
from evalconsole.engine.schema.agents import AgentSpec, SubAgent, Tool
from evalconsole.engine.schema.reports.loss_report import Edit


class EditError(ValueError):
    """The edit does not fit the agent as it is."""


@dataclass(frozen=True)
class _Span:
    place: tuple[int, str]  # the owner's identity, and its field
    start: int
    end: int
    text: str

    @property
    def appends(self) -> bool:
        return self.start == self.end

    def collides_with(self, other: "_Span") -> bool:
        return self.place == other.place and self != other and self.start < other.end and other.start < self.end


def edited(agent: AgentSpec, edits: Sequence[Edit]) -> AgentSpec:
    """Every edit refers to the texts as they are now. One that is given twice is made once. Raises `EditError`."""
    changed = agent.model_copy(deep=True)
    spans = {_span(changed, edit): edit for edit in edits}
    if any(one.collides_with(other) for one, other in combinations(spans, 2)):
        raise EditError("two edits change the same words in different ways")
    for span in sorted(spans, key=lambda span: -span.start):
        owner, field = _owner(changed, spans[span])
        text = getattr(owner, field)
        if not span.appends:
            setattr(owner, field, text[: span.start] + span.text + text[span.end :])
    for span, edit in spans.items():
        owner, field = _owner(changed, edit)
        if span.appends and span.text.strip() not in (text := getattr(owner, field)):
            setattr(owner, field, f"{text.rstrip()}\n\n{span.text}".lstrip())
    _refuse_new_problems(agent, changed, edits)
    return changed


def collide(agent: AgentSpec, some: Sequence[Edit], others: Sequence[Edit]) -> bool:
    """Whether two proposals rewrite the same words. One that no longer fits the agent collides with nothing."""
    try:
        return any(_span(agent, one).collides_with(_span(agent, other)) for one in some for other in others)
    except EditError:
        return False


def place_of(edit: Edit) -> str:
    places = {
        "instructions": f"the instructions of {quoted(edit.name) if edit.name else 'the main agent'}",
        "global_instructions": "the global instructions",
        "sub_agent_description": f"the description of the sub-agent {quoted(edit.name)}",
        "tool_description": f"the description of the tool {quoted(edit.name)}",
    }
    return places[edit.part]


def _owner(agent: AgentSpec, edit: Edit) -> tuple[AgentSpec | SubAgent | Tool, str]:
    field = "description" if edit.part.endswith("description") else edit.part
    if edit.part == "global_instructions" or (edit.part == "instructions" and edit.name in {"", agent.main_agent}):
        return agent, field
    members: Sequence[SubAgent | Tool] = agent.tools if edit.part == "tool_description" else agent.sub_agents
    if member := next((one for one in members if one.name == edit.name), None):
        return member, field
    raise EditError(f"there is no {'tool' if edit.part == 'tool_description' else 'sub-agent'} {quoted(edit.name)}")


def _span(agent: AgentSpec, edit: Edit) -> _Span:
    owner, field = _owner(agent, edit)
    text: str = getattr(owner, field)
    if edit.find and (count := text.count(edit.find)) != 1:
        raise EditError(f"{quoted(edit.find)} occurs {'more than once' if count else 'nowhere'} in {place_of(edit)}")
    start = text.index(edit.find) if edit.find else len(text)
    return _Span((id(owner), field), start, start + len(edit.find), edit.replace)


def _refuse_new_problems(before: AgentSpec, after: AgentSpec, edits: Sequence[Edit]) -> None:
    for edit in (edit for edit in edits if edit.part.endswith("instructions")):
        old, new = (instruction_problems(getattr(*_owner(one, edit)), one) for one in (before, after))
        if len(new) > len(old):
            raise EditError(f"it would break {place_of(edit)}. {new[-1].rstrip('.')}")
