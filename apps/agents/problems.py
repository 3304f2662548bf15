"""What is wrong with a draft. It can be saved all the same, since agents are built a piece at a time."""

from apps.agents.credentials import secrets_in
from apps.agents.models import Agent
from apps.agents.targets import Target
from apps.core.errors import RefusedError
from evalconsole.engine.common.base import Model
from evalconsole.engine.connectors.hosted import agent_problems


def draft_problems(agent: Agent) -> list[str]:
    spec = agent.draft
    problems = agent_problems(spec)
    holders: dict[str, Model] = {"the connection": spec.connector}
    holders |= {f"the tool “{tool.name}”": tool.action for tool in spec.tools if tool.action}
    problems += [
        f"The {what} of {owner} has no value. Enter it again: downloaded agent files hold no secrets."
        for owner, config in holders.items()
        for what, secret in secrets_in(config)
        if not secret
    ]
    try:
        Target(agent).setup()
    except RefusedError as refusal:
        problems.append(str(refusal))
    return problems
