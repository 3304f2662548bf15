"""What the agent said: against the expected messages, and against the facts that it had."""

from evalconsole.engine.audio.alignment import is_heard_in, sounds_the_same
from evalconsole.engine.checks.context import Context, Scoring, decided, errored, pending, read_through, unscored
from evalconsole.engine.checks.registry import Answer, metric
from evalconsole.engine.common.faults import Fault, FaultError, Party
from evalconsole.engine.common.patterns import in_pattern_thread
from evalconsole.engine.common.wording import quoted
from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.schema.cases import ExpectedMessage
from evalconsole.engine.schema.conversation import Message, Turn, UserInput
from evalconsole.engine.schema.verdicts import Check, Kind, Outcome
from evalconsole.engine.text.markup import normalised
from evalconsole.engine.text.matching import contains, hidden_difference, matches, reads_the_same

_NO_TEXT = Fault(party=Party.TEST, message="The expected reply is empty. Give it a text, or remove it.")


@metric(Context, rank=3)
async def check_replies(context: Context, answer: Answer) -> list[Check]:
    turn, evidence, _, checked = answer
    expected = [one for one in checked if isinstance(one, ExpectedMessage)]
    unclaimed = [message.text for message in turn.messages]
    equal = [one for one in expected if one.match == "equals"]
    checks = await read_through(len(turn.reply), lambda: [_equals(one, unclaimed, turn) for one in equal])
    all_equal = all(check.outcome is Outcome.PASS for check in checks)
    checks += [await _occurs(one, turn) for one in expected if one.match in {"contains", "pattern"}]
    rest = "\n".join(unclaimed)
    if semantic := [one for one in expected if one.match == "semantic"]:
        checks.append(await _semantic(context, semantic, rest, turn, evidence))
    elif rest and all_equal and all(one.match == "equals" for one in expected):
        checks.append(unscored(pending(Kind.MESSAGE, actual=rest), "The golden has no expectation for this reply."))
    return checks


def _equals(expected: ExpectedMessage, unclaimed: list[str], turn: Turn) -> Check:
    """Takes the message that it equals out of `unclaimed`."""
    wanted, rest = expected.text.strip(), "\n".join(unclaimed)
    check = pending(Kind.MESSAGE, subject="equals", expected=expected.text, actual=rest or None, note=expected.note)
    if same := next((text for text in unclaimed if reads_the_same(wanted, text)), None):
        check.actual = same
        unclaimed.remove(same)
    elif reads_the_same(wanted, rest):
        unclaimed.clear()
    elif turn.speech and (alike := next((one for one in (*unclaimed, rest) if sounds_the_same(wanted, one)), None)):
        check.actual, unclaimed[:] = alike, [] if alike == rest else [one for one in unclaimed if one != alike]
        return decided(check, True, "The reply sounds exactly like the expected text.")
    else:
        said = _said(rest) if rest or not turn.reply else "the agent said nothing more"
        return decided(check, False, f"Expected exactly {quoted(wanted)}, but {said}.{hidden_difference(wanted, rest)}")
    return decided(check, True, "The reply is exactly the expected text.")


async def _occurs(expected: ExpectedMessage, turn: Turn) -> Check:
    reply = turn.reply
    check = pending(
        Kind.MESSAGE, subject=expected.match, expected=expected.text, actual=reply or None, note=expected.note
    )
    if not normalised(expected.text):
        return errored(check, _NO_TEXT)
    if expected.match == "contains":
        wanted = f"contains {quoted(expected.text)}"
        found = await read_through(len(reply), lambda: contains(reply, expected.text))
        found = found or bool(turn.speech and is_heard_in(expected.text, reply))
    else:
        try:
            found = await in_pattern_thread(matches, reply, expected.text)
        except FaultError as error:
            return errored(check, error.fault)
        wanted = f"matches the pattern {quoted(expected.text)}"
    if found:
        return decided(check, True, f"The reply {wanted}.")
    hint = hidden_difference(expected.text, reply, within=True) if expected.match == "contains" else ""
    return decided(check, False, f"Expected a reply that {wanted}, but {_said(reply)}.{hint}")


async def _semantic(
    context: Context, expected: list[ExpectedMessage], reply: str, turn: Turn, evidence: Evidence
) -> Check:
    text, threshold = "\n".join(one.text for one in expected), context.settings.semantic_match
    note = "\n".join(one.note for one in expected if one.note)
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
        asked = "\n".join(user_input.text for user_input in turn.inputs if user_input.text)
        said = (item.text for item in evidence.history if isinstance(item, UserInput | Message) and item.text)
        try:
            judged = await context.judge.semantic_match(
                text, reply, asked=asked, earlier="\n\n".join(said), language=context.language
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
    if await _reads_the_same(evidence.expected, turn.reply):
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
