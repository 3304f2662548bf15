import asyncio

import pytest

from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.schema.conversation import Message, Turn, UserInput
from tests.support.judge import SMALL_MODELS


@pytest.fixture
def judge(request):
    return BuiltinJudge(Options() if request.node.get_closest_marker("local_model") else SMALL_MODELS)


@pytest.fixture
def match(judge):
    return lambda expected, actual, **options: asyncio.run(judge.semantic_match(expected, actual, **options))


@pytest.fixture
def check(judge):
    def check(reply, **evidence):
        turn = Turn(inputs=[UserInput(text="Can you help?")], steps=[Message(text=reply)])
        return asyncio.run(judge.grounding(turn, Evidence(**evidence)))

    return check
