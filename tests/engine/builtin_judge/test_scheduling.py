"""Checks take turns, and none waits for another's model."""

import asyncio
import threading
import time

import pytest

from evalconsole.engine.judges.builtin.runtime import scheduling
from evalconsole.engine.judges.builtin.runtime.models import OnDemand
from evalconsole.engine.judges.builtin.runtime.shared import runtime_for
from tests.support.judge import SMALL_MODELS


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(scheduling, "PATIENCE", 60)


def together(*checks):
    async def run():
        return await asyncio.gather(*(runtime_for(SMALL_MODELS).run(one, None) for one in checks))

    return asyncio.run(run())


@pytest.mark.usefixtures("patient")
def test_checks_run_one_at_a_time_also_after_using_a_model():
    model, running = OnDemand(object, threading.Semaphore(8)), []

    def check(_):
        with model.use():
            pass
        running.append(True)
        time.sleep(0.01)
        count = len(running)
        running.pop()
        return count

    assert together(*[check] * 8) == [1] * 8


@pytest.mark.usefixtures("patient")
def test_checks_use_models_side_by_side():
    model, meeting = OnDemand(object, threading.Semaphore(2)), threading.Barrier(2, timeout=20)

    def check(_):
        with model.use():
            return meeting.wait()

    assert sorted(together(check, check)) == [0, 1]


def test_a_long_check_does_not_hold_up_the_others(monkeypatch):
    monkeypatch.setattr(scheduling, "PATIENCE", 0.01)
    meeting = threading.Barrier(2, timeout=20)
    assert sorted(together(*[lambda _: meeting.wait()] * 2)) == [0, 1]
