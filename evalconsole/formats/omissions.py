"""An account of what a format could not hold."""

from collections.abc import Iterable

from evalconsole.engine.common.wording import listed

ONLY_GOLDENS = "Scenarios and simulations are left out, since this CSV holds only goldens"
_NAMES_LISTED = 3


class Omissions:
    def __init__(self) -> None:
        self._names: dict[str, list[str]] = {}

    def add(self, omissions: Iterable[str], case_name: str) -> None:
        for loss in omissions:
            self._names.setdefault(loss, []).append(case_name)

    @property
    def sentences(self) -> list[str]:
        """One for each kind of loss, with the test cases that it was met in."""
        return [f"{loss}: {listed(names, _NAMES_LISTED)}." for loss, names in self._names.items()]
