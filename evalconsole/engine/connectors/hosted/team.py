"""The main agent and its sub-agents, each with the tools and hand-off targets that it may use."""

from collections.abc import Iterable
from dataclasses import dataclass

from evalconsole.engine.schema.agents import AgentSpec, Tool
from evalconsole.engine.schema.conversation import END_SESSION, HUMAN, Handoff, HistoryItem, Message, UserInput

_END_SESSION = Tool(
    name=END_SESSION,
    description="End the conversation for good. Call it only when the user is done, along with your goodbye.",
    parameters={"type": "object", "properties": {}},
)


@dataclass(frozen=True)
class Member:
    name: str
    description: str
    instructions: str
    tools: dict[str, Tool]  # with `end_session`
    targets: list[str]  # with `human`


class Team:
    """Names that are listed but not declared are left out; `agent_problems` reports them."""

    def __init__(self, agent: AgentSpec) -> None:
        self._agent = agent
        self._names = {agent.name: agent.main_agent} | {sub.name: sub.name for sub in agent.sub_agents}
        self._names[agent.main_agent] = agent.main_agent
        taken = {name for sub in agent.sub_agents for name in sub.tools}
        tools = [tool.name for tool in agent.tools if tool.name not in taken]
        self.main = self._member(
            agent.main_agent,
            "The main agent, for everything else.",
            agent.instructions,
            tools if agent.main_tools is None else agent.main_tools,
            [sub.name for sub in agent.sub_agents] if agent.main_handoffs is None else agent.main_handoffs,
        )
        self.members = {self.main.name: self.main}
        for sub in agent.sub_agents:
            targets = [*sub.handoffs, agent.main_agent]
            self.members.setdefault(
                sub.name, self._member(sub.name, sub.description, sub.instructions, sub.tools, targets)
            )

    def _member(self, name: str, description: str, instructions: str, tools: list[str], targets: list[str]) -> Member:
        own = {tool.name: tool for tool in self._agent.tools if tool.name in tools or tool.name == END_SESSION}
        own.setdefault(END_SESSION, _END_SESSION)
        others = dict.fromkeys([*(self._names[target] for target in targets if target in self._names), HUMAN])
        return Member(name, description, instructions, own, [target for target in others if target != name])

    def find(self, name: str | None) -> Member | None:
        """The main agent also answers to the name of the whole agent."""
        return self.members.get(self._names.get(name or "", ""))

    def active_after(self, history: Iterable[HistoryItem], first: Member) -> Member:
        """Within a turn a hand-off outranks a speaker's name, since goldens may list “I'll transfer you” after it."""
        active, handed_off = first, False
        for item in history:
            if isinstance(item, UserInput):
                handed_off = False
            elif isinstance(item, Handoff) and (target := self.find(item.target)):
                active, handed_off = target, True
            elif isinstance(item, Message) and not handed_off:
                active = self.find(item.agent) or active
        return active
