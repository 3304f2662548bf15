"""The points that every reply made, and other acceptable replies."""

from evalconsole.engine.analysis.calibration.calls import NEVER_LOOSENED
from evalconsole.engine.checks.points import lacking, makes_point, values_in
from evalconsole.engine.common import limits
from evalconsole.engine.common.wording import counted
from evalconsole.engine.judges.base import Aim, Judge
from evalconsole.engine.schema.cases import ExpectedMessage, GoldenTurn
from evalconsole.engine.schema.conversation import Message, Turn
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome, Status, status_of
from evalconsole.engine.text.markup import lines, visible
from evalconsole.engine.text.sentences import sentences

_OUTCOMES = (
    Aim(text="The agent says that the request was carried out successfully."),
    Aim(text="The agent says that something is not possible."),
)
_MOST_SENTENCES = 12
_ON_TOPIC = 2  # of 4


class ReplyLoosener:
    def __init__(self, judge: Judge, language: str, said_by_user: str) -> None:
        self._judge, self._language = judge, language
        self._given = values_in(said_by_user, language)[0]  # a reply need not repeat these
        self._outcomes: dict[str, list[bool]] = {}  # by reply: the golden's is asked for once for each trial

    async def loosen(self, turn: GoldenTurn, trials: list[tuple[Turn, list[Check]]]) -> list[str]:
        """Changes the turn, and says how. Only a trial in which nothing but the wording was wrong is learnt from."""
        stated = [one for one in turn.expectations if isinstance(one, ExpectedMessage) and not one.context_only]
        by_meaning = [one for one in stated if one.match == "semantic" and one.text]
        if not by_meaning or any(one.points or one.match == "equals" for one in stated):
            return []
        text = "\n".join(one.text for one in by_meaning)
        values = lacking(values_in(text, self._language)[0], self._given)
        key_values = [value for value in values if value.kind in NEVER_LOOSENED]
        passed, failed = [], []
        for played, checks in trials:
            match = next((check for check in checks if check.kind is Kind.SEMANTIC_MATCH), None)
            if not match or status_of(check for check in checks if check is not match) in {Status.FAIL, Status.ERROR}:
                continue
            if match.outcome is Outcome.PASS:
                passed.append(played)
            elif (
                match.score
                and not lacking(key_values, values_in(played.reply, self._language)[0])
                and await self._outcome(played.reply) == await self._outcome(text)
            ):
                failed.append((played, match.score))
        if not failed:
            return []
        first = by_meaning[0]
        if points := await self._points(text, [*passed, *(played for played, _ in failed)]):
            unsaid = [value.text for value in key_values if not any(value.text in point for point in points)]
            points = list(dict.fromkeys([*points, *unsaid]))
            if len(points) > limits.TEXTS_PER_REPLY:
                return []
            first.text, first.points = text, points
            turn.expectations = [one for one in turn.expectations if not any(one is other for other in by_meaning[1:])]
            return [f"The reply must make {counted(len(first.points), 'point')}. The rest of it becomes optional."]
        others = [
            played.reply
            for played, score in failed
            if score >= _ON_TOPIC and not lacking(values, values_in(played.reply, self._language)[0])
        ]
        others = list(dict.fromkeys(others))[: limits.TEXTS_PER_REPLY - len(first.alternatives)]
        first.alternatives = [*first.alternatives, *others]
        return [f"It accepts {counted(len(others), 'other answer')} too."] if others else []

    async def _points(self, text: str, replies: list[Turn]) -> list[str]:
        """None, if the golden's outcome is in a sentence that some reply lacks."""
        prose = (line for line in lines(text) if not (line.is_heading or line.cells or line.parent))
        candidates = [one for line in prose for one in sentences(line.text) if not one.endswith(":")]
        if len(candidates) > _MOST_SENTENCES:
            return []
        points = [one for one in candidates if await self._is_in_all(one, replies) and await self._matters(one, text)]
        return points if points and await self._outcome(" ".join(points)) == await self._outcome(text) else []

    async def _is_in_all(self, point: str, replies: list[Turn]) -> bool:
        for reply in replies:
            if not (await makes_point(self._judge, point, reply, self._language))[0]:
                return False
        return True

    async def _matters(self, sentence: str, text: str) -> bool:
        """A courtesy does not: the text means just the same without it."""
        rest = visible(text).replace(sentence, "")
        if not rest.strip():
            return True
        return (await self._judge.semantic_match(visible(text), rest, language=self._language)).score < 4

    async def _outcome(self, reply: str) -> list[bool]:
        if reply not in self._outcomes:
            turn = Turn(steps=[Message(text=reply)])
            rulings = [await self._judge.step(aim, [turn], [], language=self._language) for aim in _OUTCOMES]
            self._outcomes[reply] = [ruling.met for ruling in rulings]
        return self._outcomes[reply]
