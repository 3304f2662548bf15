"""Ways to reach an agent, one module each. Their registry is `schema.connectors`."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from evalconsole.engine.connectors.base import Capability, Connector
from evalconsole.engine.connectors.guarded import Guard, GuardedConnector
from evalconsole.engine.schema.agents import AgentSpec

if TYPE_CHECKING:
    from evalconsole.engine.http.outbound import Outbound
    from evalconsole.engine.schema.run_setup import AgentSetup


def connector_for(setup: "AgentSetup", http: "Outbound") -> Connector:
    config = setup.agent.connector
    return GuardedConnector(resolve_name(config.implementation)(setup, http), Guard(setup))


def capabilities_of(agent: AgentSpec) -> frozenset[Capability]:
    return agent.connector.capabilities
