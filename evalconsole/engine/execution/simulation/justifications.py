"""Explains the steps of a simulation that were not completed."""

from evalconsole.engine.common.wording import counted
from evalconsole.engine.execution.simulation.agenda import open_questions
from evalconsole.engine.judges.base import Ruling
from evalconsole.engine.schema.cases import GoalStep, Simulation, SimulationStep
from evalconsole.engine.schema.conversation import Conversation, EndReason, StepOutcome, Turn


def why_incomplete(step: SimulationStep, ending: EndReason | None, ruling: Ruling, last: Turn) -> str:
    if ending is EndReason.AGENT_ENDED:
        return f"The agent ended the session. {ruling.reason}"
    if ending is EndReason.TURN_LIMIT:
        return f"The conversation reached its turn limit. {ruling.reason}"
    if not isinstance(step, GoalStep):
        return ruling.reason
    hint = " If the agent's last question is a fair one, check this goal's user information and its max turns."
    waiting = bool(open_questions(last.reply))
    return f"Not achieved in {counted(step.max_turns, 'turn')}. {ruling.reason}{hint if waiting else ''}"


def explain_the_rest(simulation: Simulation, conversation: Conversation) -> None:
    reached = conversation.steps
    if not reached:
        cause = "the agent ended the session as it greeted the user"
    else:
        blocker = f"“{simulation.steps[len(reached) - 1].label}”"
        if reached[-1].status == "incomplete":
            cause = f"the goal {blocker} was not achieved"
        elif reached[-1].status == "error":
            cause = f"the goal {blocker} ended in an error"
        elif conversation.ending is EndReason.AGENT_ENDED:
            cause = f"the agent ended the session at the goal {blocker}"
        else:
            cause = f"the conversation reached its turn limit at the goal {blocker}"
    for _ in simulation.steps[len(reached) :]:
        reached.append(StepOutcome(status="not_attempted", justification=f"Not attempted, because {cause}."))
