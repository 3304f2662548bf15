"""What calibrating one golden found."""

from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.cases import Golden


class Findings(Model):
    trials: int = 0  # that ended in a pass or a failure
    passed_before: int = 0
    passed_after: int = 0
    golden: Golden | None = None  # as proposed; `None` if nothing is to change
    changes: list[str] = []
    unstable: list[str] = []  # what varies but is never loosened
    error: str = ""  # why it could not be calibrated
