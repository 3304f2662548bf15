"""Runs a test case of any kind, in two steps: hold the conversation, then score it."""

from evalconsole.engine.audio.heard import all_as_heard, point_at_mishearings
from evalconsole.engine.checks import score_golden
from evalconsole.engine.checks.cases.simulated import score_simulated
from evalconsole.engine.checks.cases.unfaked import blame_missing_fakes
from evalconsole.engine.checks.tool_defaults import as_its_tools_say
from evalconsole.engine.connectors.base import Connector
from evalconsole.engine.execution.replay import replay_golden
from evalconsole.engine.execution.simulation.dialogue import OnTurn, simulate
from evalconsole.engine.execution.simulation.users import user_for
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges.base import Judge
from evalconsole.engine.llm.local import Writer
from evalconsole.engine.schema.cases import Case, Golden
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.personas import Persona
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.settings import Replay
from evalconsole.engine.schema.verdicts import Verdict


async def converse(
    case: Case,
    setup: RunSetup,
    connector: Connector,
    judge: Judge,
    http: Outbound,
    *,
    persona: Persona | None = None,
    on_turn: OnTurn | None = None,
    local: Writer | None = None,
) -> Conversation:
    """Faults are recorded in the conversation; only `BlockedError` is raised.

    For a scenario or a simulation, `on_turn` gets a copy of the conversation so far after each answered turn, and
    `local` plays the user where no model is connected.
    """
    case = as_its_tools_say(case, setup.agent)  # so that a fake answers a call that would pass
    if setup.modality == "audio":
        from evalconsole.engine.audio.calls import SpokenConnector  # its libraries are slow to load

        connector = SpokenConnector(connector, setup, http, persona.voice if persona else None, case.language)
    if isinstance(case, Golden):
        conversation = await replay_golden(case, setup, connector)
    else:
        user = user_for(case, setup, persona, judge, http, local)
        conversation = await simulate(case, setup, connector, judge, user, on_turn)
    if setup.modality == "audio":
        conversation.persona = persona  # it lent its voice, even where nobody played it
    return conversation


async def score(case: Case, conversation: Conversation, setup: RunSetup, judge: Judge) -> Verdict:
    """The conversation may be a stored one: the agent is not called. Only `BlockedError` is raised."""
    heard = all_as_heard(conversation)
    if isinstance(case, Golden):
        verdict = await score_golden(case, heard, setup, judge)
    else:
        verdict = await score_simulated(case, heard, setup, judge)
    blame_missing_fakes(case, heard, setup, verdict)
    apart = isinstance(case, Golden) and setup.settings.goldens.replay is Replay.STABLE
    point_at_mishearings(verdict, conversation.turns, apart=apart)
    return verdict
