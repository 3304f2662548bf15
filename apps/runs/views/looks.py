"""The colour, icon and word for each state, so that colour is never the only signal."""

from dataclasses import dataclass

from apps.runs.models import RunState, State
from evalconsole.engine.verdicts import Outcome


@dataclass(frozen=True)
class Look:
    tone: str
    label: str
    icon: str


STATES = {
    State.PASS: Look("pass", "Passed", icon="check"),
    State.FAIL: Look("fail", "Failed", icon="x"),
    State.ERROR: Look("error", "Error", icon="exclamation-mark"),
    State.TALKING: Look("busy", "Running", icon="loader-2"),
    State.JUDGING: Look("busy", "Judging", icon="loader-2"),
    State.QUEUED: Look("idle", "Queued", icon="clock"),
    State.UNSCORED: Look("idle", "Not scored", icon="minus"),
    State.CANCELLED: Look("idle", "Cancelled", icon="ban"),
}
OUTCOMES = {
    Outcome.PASS: STATES[State.PASS],
    Outcome.FAIL: STATES[State.FAIL],
    Outcome.ERROR: STATES[State.ERROR],
    Outcome.UNSCORED: STATES[State.UNSCORED],
    Outcome.SKIPPED: Look("idle", "Skipped", icon="player-skip-forward"),
}
ADDITIONS = Look("info", "With additions", icon="plus")
RUN_STATES = {
    RunState.QUEUED: STATES[State.QUEUED],
    RunState.RUNNING: STATES[State.TALKING],
    RunState.PAUSED: Look("error", "Paused", icon="player-pause"),
    RunState.COMPLETED: Look("idle", "Completed", icon="flag"),
    RunState.CANCELLED: STATES[State.CANCELLED],
}
