"""A metric in one module, which belongs in `evalconsole/engine/checks`."""

from evalconsole.engine.checks.context import decided, pending
from evalconsole.engine.checks.registry import metric
from evalconsole.engine.schema.verdicts import Kind


@metric()
async def brevity(scoring, answer):
    words = len(answer.turn.reply.split())
    check = pending(Kind.METRIC, subject="Brevity", actual=answer.turn.reply, score=words, threshold=1)
    return [decided(check, words <= 1, f"The reply has {words} words.")]
