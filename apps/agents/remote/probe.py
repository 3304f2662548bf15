"""Testing an agent's connection with one real turn."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings

from apps.accounts.audit import emit
from apps.agents.credentials import refuse_unallowed_credentials, secrets_in
from evalconsole.engine.checks.stated import REPORTS
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.connectors import capabilities_of, connector_for
from evalconsole.engine.connectors.base import Capability, SessionStart
from evalconsole.engine.connectors.native.reply import read_reply
from evalconsole.engine.http.outbound import Endpoint, Outbound, Reply
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import Resource
from evalconsole.engine.schema.connectors.base import BaseConfig
from evalconsole.engine.schema.connectors.mapped import HttpConfig
from evalconsole.engine.schema.connectors.native import WebhookConfig
from evalconsole.engine.schema.connectors.protocols import AdkConfig, OpenAiConfig
from evalconsole.engine.schema.conversation import Handoff, Message, ToolCall, Turn, UserInput
from evalconsole.engine.schema.run_setup import AgentSetup

GREETING = "Hello"
LONGEST_WAIT = 120  # seconds; someone is waiting in a browser

HONOURED = {Capability.HISTORY: "History", Capability.TOOL_FAKES: "Tool fakes", Capability.START_AGENT: "Start agent"}


@dataclass
class Probe:
    capabilities: frozenset[Capability]
    declared: set[Capability]  # those that the agent itself has to confirm
    assumed: set[Capability]  # those that the protocol gives the agent no way to confirm
    failure: str = ""
    reply: str = ""
    latency: float | None = None
    unconfirmed: set[Capability] = field(default_factory=set)
    besides: dict[str, str] = field(default_factory=dict)  # what else the turn showed, by label
    ways_out: list[tuple[str, str]] = field(default_factory=list)

    @property
    def observed(self) -> list[tuple[str, bool]]:
        return [(what, capability in self.capabilities) for capability, what in REPORTS.items()]

    @property
    def honoured(self) -> list[tuple[str, str]]:
        return [(label, self._standing(capability)) for capability, label in HONOURED.items()]

    def _standing(self, capability: Capability) -> str:
        if capability in self.assumed:
            return "untested"
        if capability not in self.declared:
            return "built in" if capability in self.capabilities else "absent"
        return "untested" if self.failure else "unconfirmed" if capability in self.unconfirmed else "confirmed"


class _Listening(Outbound):
    """A session stops at the first feature that was not confirmed; the whole reply tells of all of them."""

    heard: Reply | None = None

    async def post(self, endpoint: Endpoint, payload: Json) -> Reply:
        self.heard = await super().post(endpoint, payload)
        return self.heard


def probe(setup: AgentSetup, saved: AgentSpec | None) -> Probe:
    """Greet the agent once, asking for everything that it declares, and with fakes on wherever it takes them."""
    agent = setup.agent
    refuse_unallowed_credentials(agent, saved)
    emit("Tested an agent's connection", note=f"Agent “{agent.name}”.")
    declared = _declared(agent.connector)
    found = Probe(capabilities_of(agent), declared, _assumed(agent.connector))
    found.ways_out = _ways_out(agent.connector)
    http = _Listening(settings.OUTBOUND_HOSTS, patient=False)
    try:
        turn = asyncio.run(_greet(setup, found, http))
    except TimeoutError:
        found.failure = f"The agent gave no answer within {LONGEST_WAIT} seconds, which is as long as this test waits."
        return found
    except BlockedError as blocked:
        found.failure = str(blocked).replace(", then resume.", ".")
        return found
    except FaultError as error:
        found.failure, turn = error.fault.message, Turn()
        if http.heard and isinstance(agent.connector, WebhookConfig):
            with suppress(FaultError):  # the reply itself was the fault
                reply = read_reply(http.heard.value, set(), str)
                found.unconfirmed = {one for one in declared if one not in reply.applied}
                if found.unconfirmed:
                    found.failure, turn = "", Turn(steps=reply.steps, latency=http.heard.seconds)
    found.failure = turn.fault.message if turn.fault else found.failure
    found.reply, found.latency = _masked(turn.reply, agent), turn.latency
    found.besides = {label: _masked(", ".join(names), agent) for label, names in _besides(turn).items() if names}
    return found


def _besides(turn: Turn) -> dict[str, list[str]]:
    return {
        "Tool calls": [step.name for step in turn.steps if isinstance(step, ToolCall)],
        "Hand-off": [step.target for step in turn.steps if isinstance(step, Handoff)],
        "Variables set": list(turn.variable_changes),
    }


def _ways_out(config: BaseConfig) -> list[tuple[str, str]]:
    """A webhook's are its boxes to tick, which explain themselves."""
    if isinstance(config, WebhookConfig):
        return []
    lacking = [one for one in (*HONOURED, *REPORTS) if one in config.ways_out and one not in config.capabilities]
    return [("stable replay" if one is Capability.HISTORY else one.label, config.ways_out[one]) for one in lacking]


def _declared(config: BaseConfig) -> set[Capability]:
    if isinstance(config, AdkConfig):
        return {Capability.TOOL_FAKES} & config.capabilities
    return {Capability(name) for name in getattr(config, "supports", [])} & HONOURED.keys()


def _assumed(config: BaseConfig) -> set[Capability]:
    return {Capability.HISTORY} & config.capabilities if isinstance(config, HttpConfig | OpenAiConfig) else set()


async def _greet(setup: AgentSetup, found: Probe, http: Outbound) -> Turn:
    agent, opening = setup.agent, SessionStart()
    if Capability.HISTORY in found.declared:
        opening.history = [UserInput(text="Hi"), Message(text="Hi. How can I help?")]
    if Capability.START_AGENT in found.declared:
        opening.start = Resource(type="agent", name=agent.sub_agents[0].name if agent.sub_agents else agent.main_agent)
    async with asyncio.timeout(LONGEST_WAIT), http, connector_for(setup, http).session(opening) as session:
        with_fakes = Capability.TOOL_FAKES in found.capabilities
        return await session.send(UserInput(text=GREETING), agent.defaults, [] if with_fakes else None)


def _masked(text: str, agent: AgentSpec) -> str:
    secrets = [secret.get_secret_value() for _, secret in secrets_in(agent.connector)]
    return Endpoint(url="", name="", party=Party.CONNECTION, timeout=0, secrets=secrets).mask(text)
