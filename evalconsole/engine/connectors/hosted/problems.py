"""What is wrong with an agent's declarations, for the builder to show before anyone talks to it."""

from collections.abc import Iterator, Sequence

from evalconsole.engine.connectors.hosted.instructions import instruction_problems
from evalconsole.engine.connectors.hosted.team import Team
from evalconsole.engine.connectors.hosted.tools.http import address_problems
from evalconsole.engine.connectors.hosted.tools.paths import is_path
from evalconsole.engine.connectors.hosted.tools.schemas import schema_problem
from evalconsole.engine.schema.agents import AgentSpec, CannedAction, Fake, HostedConfig, HttpAction, Tool
from evalconsole.engine.schema.conversation import END_SESSION, HUMAN
from evalconsole.engine.schema.matchers import matcher_problems


def agent_problems(agent: AgentSpec) -> list[str]:
    """Whole sentences. A remote agent's instructions and actions are not the console's to run, so they are let be."""
    hosted = isinstance(agent.connector, HostedConfig)
    problems = [*_unknown_names(agent)]
    for tool in agent.tools:
        found = [*_declaration_problems(tool), *(_action_problems(tool, agent) if hosted else ())]
        problems += [f"Tool “{tool.name}”: {problem}." for problem in found]
    return [*_instruction_problems(agent), *_out_of_reach(agent), *problems] if hosted else problems


def _instruction_problems(agent: AgentSpec) -> Iterator[str]:
    texts = {"Global instructions": agent.global_instructions, "Instructions": agent.instructions}
    texts |= {f"Instructions of “{sub.name}”": sub.instructions for sub in agent.sub_agents}
    for place, text in texts.items():
        for problem in instruction_problems(text, agent):
            yield f"{place}, {problem[:1].lower()}{problem[1:]}"


def _unknown_names(agent: AgentSpec) -> Iterator[str]:
    team, tools = Team(agent), {END_SESSION, *(tool.name for tool in agent.tools)}
    lists = [("The main agent", agent.main_tools or [], agent.main_handoffs or [])]
    lists += [(f"The sub-agent “{sub.name}”", sub.tools, sub.handoffs) for sub in agent.sub_agents]
    for who, own_tools, targets in lists:
        yield from (f"{who} lists the tool “{name}”, which does not exist." for name in own_tools if name not in tools)
        for name in targets:
            if name != HUMAN and not team.find(name):
                yield f"{who} hands over to “{name}”, which does not exist."


def _out_of_reach(agent: AgentSpec) -> Iterator[str]:
    team = Team(agent)
    reached = [team.main.name]
    for name in reached:
        reached += [target for target in team.members[name].targets if target not in {*reached, HUMAN}]
    for sub in agent.sub_agents:
        if sub.name in {HUMAN, agent.main_agent}:
            owner = "a human colleague" if sub.name == HUMAN else "the main agent"
            yield f"The sub-agent “{sub.name}” has the name of {owner}. Rename it."
        elif sub.name not in reached:
            yield f"No hand-off leads from the main agent to the sub-agent “{sub.name}”."
    for tool in agent.tools:
        if not any(tool.name in member.tools for member in team.members.values()):
            yield f"No agent may use the tool “{tool.name}”."


def _declaration_problems(tool: Tool) -> Iterator[str]:
    if problem := schema_problem(tool.parameters):
        yield f"its parameters are no valid JSON Schema: {problem}"
    for place, rule in _rules(tool):
        yield from (f"{place}, argument {problem}" for problem in matcher_problems(rule.args))


def _action_problems(tool: Tool, agent: AgentSpec) -> Iterator[str]:
    if tool.action is None and tool.name != END_SESSION:
        yield "it has no action, so only fakes can answer it. Give it canned data, an HTTP call or an MCP server"
    elif isinstance(tool.action, CannedAction) and not tool.action.answers:
        yield "its canned data has no answers"
    elif isinstance(tool.action, HttpAction):
        yield from address_problems(tool.action, tool.parameters)
    declared = {variable.name for variable in agent.variables}
    for name in dict.fromkeys([*tool.sets, *(name for _, rule in _rules(tool) for name in rule.variables)]):
        if name not in declared:
            yield f"it sets the variable “{name}”, which is not declared"
    for name, path in tool.sets.items():
        if not is_path(path):
            yield f"it sets “{name}” from “{path}”, which is not a path such as order.items[0].id"


def _rules(tool: Tool) -> Iterator[tuple[str, Fake]]:
    answers: Sequence[Fake] = tool.action.answers if isinstance(tool.action, CannedAction) else ()
    for kind, rules in (("answer", answers), ("fake", tool.fakes)):
        yield from ((f"{kind} {number}", rule) for number, rule in enumerate(rules, start=1))
