"""Why something could not be done, and whose fault that is."""

from enum import StrEnum

from evalconsole.engine.common.base import Model


class Party(StrEnum):
    CONNECTION = "connection"
    SIMULATED_USER = "simulated_user"
    JUDGE = "judge"
    SPEECH = "speech"
    TEST = "test"
    CONSOLE = "console"

    @property
    def label(self) -> str:
        labels = {Party.CONNECTION: "Agent connection", Party.TEST: "Test case"}
        return labels.get(self, self.value.replace("_", " ").capitalize())


class Fault(Model):
    party: Party
    message: str


class FaultError(Exception):
    """One call or check could not be made. It becomes an error on the result, never a pass or a failure."""

    def __init__(self, party: Party, message: str) -> None:
        super().__init__(message)
        self.fault = Fault(party=party, message=message)


class BlockedError(Exception):
    """No further call can succeed until someone acts (a refused key, an exhausted quota), so the run pauses."""
