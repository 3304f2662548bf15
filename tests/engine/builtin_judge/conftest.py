import asyncio

import pytest

from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.judges.builtin.runtime.options import Options
from tests.support.judge import SMALL_MODELS


@pytest.fixture
def judge(request):
    return BuiltinJudge(Options() if request.node.get_closest_marker("local_model") else SMALL_MODELS)


@pytest.fixture
def match(judge):
    return lambda expected, actual, **options: asyncio.run(judge.semantic_match(expected, actual, **options))
