"""What a judge is shown of all that the agent knew."""

from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.schema.conversation import Handoff, HistoryItem, Turn
from evalconsole.engine.schema.run_setup import AgentSetup


def evidence_for(turn: Turn, history: list[HistoryItem], setup: AgentSetup, start: str | None = None) -> Evidence:
    """With the instructions of each agent that speaks in the turn. `start` is the one that the session began in."""
    active = next((item.target for item in reversed(history) if isinstance(item, Handoff)), start)
    speakers = []
    for step in turn.steps:
        if step.type == "handoff":
            active = step.target
        elif step.type == "message":
            speakers.append(step.agent or active)
    texts = dict.fromkeys(_instructions(setup, speaker, turn) for speaker in dict.fromkeys(speakers))
    return Evidence(history=history, instructions="\n\n".join(filter(None, texts)), documents=setup.agent.documents)


def _instructions(setup: AgentSetup, speaker: str | None, turn: Turn) -> str:
    from evalconsole.engine.connectors.hosted import instructions_of  # its libraries are slow to load

    try:
        return instructions_of(setup, speaker, turn.variables)
    except FaultError:  # a remote agent's instructions need not be a template of ours
        agent = setup.agent
        own = next((one.instructions for one in agent.sub_agents if one.name == speaker), agent.instructions)
        return f"{agent.global_instructions}\n\n{own}".strip()
