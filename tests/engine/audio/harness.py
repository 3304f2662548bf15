from evalconsole.engine.connectors import connector_for
from evalconsole.engine.execution.runner import converse, score
from evalconsole.engine.judges import judge_for
from tests.engine.harness import with_client
from tests.support.judge import SMALL_MODELS


def call_with(case, setup, persona=None):
    """The conversation and its verdict."""

    async def work(http):
        judge = judge_for(setup.judge, http, SMALL_MODELS)
        conversation = await converse(case, setup, connector_for(setup, http), judge, http, persona=persona)
        return conversation, await score(case, conversation, setup, judge)

    return with_client(work)
