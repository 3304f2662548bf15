"""What the agent said: against the expected messages, and against the facts that it had."""

from collections.abc import Awaitable, Iterable

from evalconsole.engine.audio.alignment import is_heard_in, sounds_the_same
from evalconsole.engine.checks.context import Context, Scoring, decided, errored, pending, read_through, unscored
from evalconsole.engine.checks.points import EXAMPLE, POINT, makes_point
from evalconsole.engine.checks.registry import Answer, metric
from evalconsole.engine.common.faults import Fault, FaultError, Party
from evalconsole.engine.common.patterns import in_pattern_thread
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.cases import ExpectedMessage
from evalconsole.engine.schema.conversation import Message, Turn, UserInput
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome, Status, status_of
from evalconsole.engine.text.markup import normalised
from evalconsole.engine.text.matching import contains, hidden_difference, matches, reads_the_same

_NO_TEXT = Fault(party=Party.TEST, message="The expected reply is empty. Give it a text, or remove it.")


@metric(Context, rank=3)
async def check_replies(context: Context, answer: Answer) -> list[Check]:
    turn, checked = answer.turn, answer.checked
    stated = [one for one in checked if isinstance(one, ExpectedMessage)]
    expected = [one for one in stated if one.acceptable]
    unclaimed = [message.text for message in turn.messages]
    equal = [one for one in expected if one.match == "equals"]
    checks = await read_through(len(turn.reply), lambda: [_equals(one, unclaimed, turn) for one in equal])
    all_equal = all(check.outcome is Outcome.PASS for check in checks)
    for one in expected:
        if one.match in {"contains", "pattern"}:
            checks.append(await _best(_occurs(one, text, turn) for text in one.acceptable))
    rest = "\n".join(unclaimed)
    if semantic := [one for one in expected if one.match == "semantic"]:
        note = "\n".join(one.note for one in semantic if one.note)
        texts = ["\n".join(one.text for one in semantic), *(text for one in semantic for text in one.alternatives)]
        same = [text for text in texts if await _reads_the_same(text, rest)]  # spares the judge
        checks.append(await _best(_semantic(context, text, note, rest, answer) for text in same or texts))
    elif rest and all_equal and all(one.acceptable and one.match == "equals" for one in stated):
        checks.append(unscored(pending(Kind.MESSAGE, actual=rest), "The golden has no expectation for this reply."))
    for one in stated:
        checks += await _by_points(context, one, answer) if one.points else []
        checks += [await lacks(turn.reply, text, note=one.note) for text in one.must_not_contain]
        checks += [await lacks(turn.reply, text, is_pattern=True, note=one.note) for text in one.must_not_match]
    return checks


async def _best(attempts: Iterable[Awaitable[Check]]) -> Check:
    """The first that passes. Else one that could not be made, since it might have passed; else the closest."""
    checks = []
    for attempt in attempts:
        checks.append(await attempt)
        if checks[-1].outcome is Outcome.PASS:
            return checks[-1]
    best = max(checks, key=lambda check: (check.outcome is Outcome.ERROR, check.score or 0))
    best.reason += _nor_the_others(len(checks) - 1) if best.outcome is Outcome.FAIL else ""
    return best


def _nor_the_others(count: int) -> str:
    return f" The reply fits none of the {count + 1} acceptable answers." if count else ""


def _equals(expected: ExpectedMessage, unclaimed: list[str], turn: Turn) -> Check:
    """Takes the message that it equals out of `unclaimed`."""
    rest = "\n".join(unclaimed)
    check = pending(Kind.MESSAGE, subject="equals", expected=expected.text, actual=rest or None, note=expected.note)
    for wanted in expected.acceptable:
        same = next((text for text in (*unclaimed, rest) if reads_the_same(wanted, text)), None)
        alike = next((text for text in (*unclaimed, rest) if turn.speech and sounds_the_same(wanted, text)), None)
        if (claimed := same if same is not None else alike) is not None:
            check.expected, check.actual = wanted, claimed or None
            if claimed in unclaimed:
                unclaimed.remove(claimed)
            else:
                unclaimed.clear()
            how = "is exactly" if same is not None else "sounds exactly like"
            return decided(check, True, f"The reply {how} the expected text.")
    wanted, said = expected.text.strip(), _said(rest) if rest or not turn.reply else "the agent said nothing more"
    hint = hidden_difference(wanted, rest) + _nor_the_others(len(expected.alternatives))
    return decided(check, False, f"Expected exactly {quoted(wanted)}, but {said}.{hint}")


async def _occurs(expected: ExpectedMessage, text: str, turn: Turn) -> Check:
    reply = turn.reply
    check = pending(Kind.MESSAGE, subject=expected.match, expected=text, actual=reply or None, note=expected.note)
    if not normalised(text):
        return errored(check, _NO_TEXT)
    if expected.match == "contains":
        wanted = f"contains {quoted(text)}"
        found = await read_through(len(reply), lambda: contains(reply, text))
        found = found or bool(turn.speech and is_heard_in(text, reply))
    else:
        try:
            found = await in_pattern_thread(matches, reply, text)
        except FaultError as error:
            return errored(check, error.fault)
        wanted = f"matches the pattern {quoted(text)}"
    if found:
        return decided(check, True, f"The reply {wanted}.")
    hint = hidden_difference(text, reply, within=True) if expected.match == "contains" else ""
    return decided(check, False, f"Expected a reply that {wanted}, but {_said(reply)}.{hint}")


async def lacks(reply: str, forbidden: str, *, is_pattern: bool = False, note: str = "") -> Check:
    subject = "must not match" if is_pattern else "must not contain"
    check = pending(Kind.MESSAGE, subject=subject, expected=forbidden, actual=reply or None, note=note)
    if not normalised(forbidden):
        return errored(check, Fault(party=Party.TEST, message="The forbidden text is empty. Give one, or remove it."))
    try:
        if is_pattern:
            found = await in_pattern_thread(matches, reply, forbidden, True)
        else:
            found = await read_through(len(reply), lambda: contains(reply, forbidden, any_case=True, forbidden=True))
    except FaultError as error:
        return errored(check, error.fault)
    does, do = ("matches the pattern", "match the pattern") if is_pattern else ("contains", "contain")
    if found:
        return decided(check, False, f"The reply {does} {quoted(forbidden)}, which it must not.")
    return decided(check, True, f"The reply does not {do} {quoted(forbidden)}.")


async def _by_points(context: Context, expected: ExpectedMessage, answer: Answer) -> list[Check]:
    """The reply may leave out the rest of the example, but not change it. An alternative needs no points."""
    reply = answer.turn.reply
    others = [await _semantic(context, text, expected.note, reply, answer) for text in expected.alternatives]
    if fitting := next((check for check in others if check.outcome is Outcome.PASS), None):
        return [fitting]
    checks = [await _makes_point(context, point, expected.note, answer) for point in expected.points]
    if reply and expected.text.strip():
        whole = await _semantic(context, expected.text, "", reply, answer)
        whole.subject, whole.threshold = EXAMPLE, 1
        kept = "The reply may leave out what is not a point, and changes none of it."
        checks.append(decided(whole, True, kept) if whole.score and whole.outcome is Outcome.FAIL else whole)
    unsure = [check for check in others if check.outcome is Outcome.ERROR]
    return unsure[:1] if unsure and status_of(checks) is Status.FAIL else checks


async def _makes_point(context: Context, point: str, note: str, answer: Answer) -> Check:
    check = pending(Kind.MESSAGE, subject=POINT, expected=point, actual=answer.turn.reply or None, note=note)
    try:
        made, judged = await makes_point(context.judge, point, answer.turn, context.language)
    except FaultError as error:
        return errored(check.model_copy(update={"judge": context.judge.name}), error.fault)
    if judged:
        check.judge, check.stage = context.judge.name, judged.stage
    if made:
        return decided(check, True, "The reply makes this point.")
    check.claims = judged.claims if judged else []
    why = judged.reason if judged and not judged.score else ""
    return decided(check, False, f"The reply does not make the point {quoted(point)}. {why}".strip())


async def _semantic(context: Context, text: str, note: str, reply: str, answer: Answer) -> Check:
    turn, evidence, threshold = answer.turn, answer.evidence, context.settings.semantic_match
    check = pending(Kind.SEMANTIC_MATCH, expected=text, actual=reply or None, threshold=threshold, note=note)
    if not text.strip():
        return errored(check, _NO_TEXT)
    if not reply:
        score, reason = 0, "The agent said nothing more." if turn.reply else "The agent gave no reply."
    elif await _reads_the_same(text, reply):
        score, reason = 4, "The reply is identical to the expected one."
    elif turn.speech and sounds_the_same(text, reply):
        score, reason = 4, "The reply sounds the same as the expected one."
    else:
        check.judge = context.judge.name
        said = (item.text for item in evidence.history if isinstance(item, UserInput | Message) and item.text)
        try:
            judged = await context.judge.semantic_match(
                text, reply, asked=turn.asked, earlier="\n\n".join(said), language=context.language
            )
        except FaultError as error:
            return errored(check, error.fault)
        score, reason, check.claims, check.stage = judged.score, judged.reason, judged.claims, judged.stage
    check.score = score
    return decided(check, score >= threshold, reason)


async def _reads_the_same(expected: str, reply: str) -> bool:
    return await read_through(len(expected) + len(reply), lambda: reads_the_same(expected, reply))


def _said(reply: str) -> str:
    return f"the agent said {quoted(reply)}" if reply else "the agent gave no reply"


@metric(rank=5)
async def check_hallucination(context: Scoring, answer: Answer) -> list[Check]:
    turn, evidence = answer.turn, answer.evidence
    if not (turn.reply or turn.tool_calls):
        return []
    if turn.said_steps:  # what the console misheard is not the agent's claim
        turn = turn.model_copy(update={"steps": turn.said_steps})
    check = pending(Kind.HALLUCINATION, actual=turn.reply or None, counts=context.hallucination_counts)
    if not turn.reply:
        return [unscored(check, "The agent gave no reply, so it claimed nothing.")]
    stated = [one for one in answer.planned.expectations if isinstance(one, ExpectedMessage) and one.match != "pattern"]
    expected = ["\n".join(one.text for one in stated), *(text for one in stated for text in one.alternatives)]
    if any([await _reads_the_same(text, turn.reply) for text in expected]):
        return [decided(check, True, "The reply is identical to the expected one, so it adds nothing.")]
    check.judge = context.judge.name
    try:
        grounding = await context.judge.grounding(turn, evidence, language=context.language)
    except FaultError as error:
        return [errored(check, error.fault)]
    check.claims, check.stage = grounding.claims, grounding.stage
    if grounding.hallucinated is None:
        return [unscored(check, grounding.reason)]
    return [decided(check, not grounding.hallucinated, grounding.reason)]
