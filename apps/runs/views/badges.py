"""The colour, icon and word for each state, so that colour is never the only signal."""

from dataclasses import dataclass

from django.http import HttpRequest

from apps.runs.models import RunState, State
from evalconsole.engine.schema.verdicts import Outcome

SCALES = ("standard", "dialogflow")


@dataclass(frozen=True)
class Badge:
    tone: str
    label: str
    icon: str


STATES = {
    State.PASS: Badge("pass", "Passed", icon="check"),
    State.FAIL: Badge("fail", "Failed", icon="x"),
    State.ERROR: Badge("error", "Error", icon="exclamation-mark"),
    State.TALKING: Badge("busy", "Running", icon="loader-2"),
    State.JUDGING: Badge("busy", "Judging", icon="loader-2"),
    State.QUEUED: Badge("idle", "Queued", icon="clock"),
    State.UNSCORED: Badge("idle", "Not scored", icon="minus"),
    State.CANCELLED: Badge("idle", "Cancelled", icon="ban"),
}
OUTCOMES = {
    Outcome.PASS: STATES[State.PASS],
    Outcome.FAIL: STATES[State.FAIL],
    Outcome.ERROR: STATES[State.ERROR],
    Outcome.UNSCORED: STATES[State.UNSCORED],
    Outcome.SKIPPED: Badge("idle", "Skipped", icon="player-skip-forward"),
}
ADDITIONS = Badge("info", "With additions", icon="plus")
RUN_STATES = {
    RunState.QUEUED: STATES[State.QUEUED],
    RunState.RUNNING: STATES[State.TALKING],
    RunState.PAUSED: Badge("error", "Paused", icon="player-pause"),
    RunState.COMPLETED: Badge("idle", "Completed", icon="flag"),
    RunState.CANCELLED: STATES[State.CANCELLED],
}


def scale_of(request: HttpRequest) -> str:
    """The scale on which this person last chose to see semantic scores."""
    if request.GET.get("scale") in SCALES:
        request.session["scale"] = request.GET["scale"]
    return str(request.session.get("scale", SCALES[0]))
