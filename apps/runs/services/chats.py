"""A chat that begins in the middle of a result's conversation."""

from apps.accounts.models import User
from apps.agents.targets import DRAFT_KEY, Target
from apps.conversations.chats import chat_open, new_chat
from apps.conversations.models import StoredConversation
from apps.conversations.transcripts import Prepared, Transcript
from apps.core.errors import RefusedError
from apps.runs.models import Result, Run
from evalconsole.engine.connectors.history import golden_fakes, golden_history
from evalconsole.engine.redaction import Masks
from evalconsole.engine.schema.cases import ExpectedVariables, Golden
from evalconsole.engine.schema.conversation import Turn
from evalconsole.engine.schema.matchers import concrete
from evalconsole.engine.schema.settings import Replay
from evalconsole.formats.logs.record import turns_from


def chat_from_result(*, result: Result, number: int, user: User) -> tuple[StoredConversation, Masks]:
    """It holds the turns before that one, whose input is ready to be sent."""
    run, case, turns = result.run, result.run_case.definition, result.conversation.turns
    if not 1 <= number <= len(turns):
        raise RefusedError(f"This result did not reach turn {number}, so there is nothing to open.")
    earlier, turn = turns[: number - 1], turns[number - 1]
    transcript = Transcript(turns=earlier, prepared=Prepared(inputs=turn.inputs, variables=turn.variables))
    tool_fakes = run.setup.settings.simulated.tool_fakes
    if isinstance(case, Golden):
        tool_fakes = run.setup.settings.goldens.tool_fakes
        transcript.start = case.start
        transcript.prepared.inputs = case.turns[number - 1].inputs
        transcript.fakes = golden_fakes(case, number - 1, run.setup.agent.model_copy(update={"tools": []}))
        if run.setup.settings.goldens.replay is Replay.STABLE:
            transcript.turns = _expected_turns(case, earlier)

    key = _target_key(run)
    chat = new_chat(Target.of(run.agent, key), key, user)
    chat.tool_fakes = tool_fakes
    return chat, chat_open(chat=chat, transcript=transcript)


def _expected_turns(golden: Golden, played: list[Turn]) -> list[Turn]:
    """The history of stable replay, as turns."""
    turns: list[Turn] = []
    reached = 0
    for index, actual in enumerate(played):
        history = golden_history(golden, index + 1)
        added = turns_from(history[reached:], actual.variables)
        for expected in golden.turns[index].expectations:
            if added and isinstance(expected, ExpectedVariables):
                added[-1].variable_changes |= concrete(expected.values)
        turns += added
        reached = len(history)
    return turns


def _target_key(run: Run) -> str:
    if run.agent.environments.filter(name=run.environment_name).exists():
        return f"environment:{run.environment_name}"
    return f"version:{run.version_name}" if run.agent.versions.filter(name=run.version_name).exists() else DRAFT_KEY
