"""In stable replay each turn was answered on the old history. Once a turn changes, the later ones are played again."""

from evalconsole.engine.analysis.accepting.golden import Accepted, UnacceptableError, caveats_of
from evalconsole.engine.analysis.accepting.turn import accept_turn
from evalconsole.engine.checks.cases.golden import score_turn
from evalconsole.engine.checks.display_names import DisplayNames
from evalconsole.engine.connectors.base import Connector
from evalconsole.engine.connectors.history import golden_history, golden_variables
from evalconsole.engine.execution.replay import replay_turn
from evalconsole.engine.judges.base import Judge
from evalconsole.engine.schema.cases import ExpectedToolCall, Golden
from evalconsole.engine.schema.conversation import END_SESSION, Conversation, Turn
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.verdicts import Outcome, Verdict


def first_outdated(played: Golden, accepted: Golden) -> int | None:
    """The index of the first turn that would now be given another history than it was."""

    def given(golden: Golden, index: int) -> object:
        return golden_history(golden, index), golden_variables(golden, index)

    indexes = range(1, min(len(played.turns), len(accepted.turns)))
    return next((index for index in indexes if given(played, index) != given(accepted, index)), None)


async def accept_later_turns(
    golden: Golden, start: int, setup: RunSetup, connector: Connector, judge: Judge
) -> Accepted:
    """Each on the history that the ones before it have just left."""
    golden, verdict = golden.model_copy(update={"turns": list(golden.turns)}), Verdict(turns=[[]] * start)
    for index in range(start, len(golden.turns)):
        ending = (one for one in golden.turns[index - 1].expectations if isinstance(one, ExpectedToolCall))
        if any(call.name == END_SESSION for call in ending):
            del golden.turns[index:]
            break
        turn = await replay_turn(golden, index, setup, connector)
        checks = await score_turn(golden, index, Conversation(turns=[Turn()] * index + [turn]), setup, judge)
        if error := next((check for check in checks if check.outcome is Outcome.ERROR and check.counts), None):
            raise UnacceptableError(f"Turn {index + 1} could not be played on the new history. {error.reason}")
        names = DisplayNames(Conversation(turns=[turn]))
        excused = [names.resource(part) for part in golden.must_occur]
        golden.turns[index] = accept_turn(names.turn(golden.turns[index]), turn, checks, excused)
        verdict.turns.append(checks)
    return Accepted(golden, list(caveats_of(verdict, list(range(start, len(verdict.turns))), whole=False)))
