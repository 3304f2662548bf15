"""Server-sent events, read from the pieces in which they arrive."""

import codecs
import re
from dataclasses import dataclass

_LINE_END = re.compile(rb"\r\n|\r|\n")


@dataclass(frozen=True)
class Event:
    data: str
    name: str
    seconds: float  # from the request to its arrival


class EventReader:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self._line = bytearray()
        self._after_return = False
        self._data: list[str] = []
        self._name = ""

    @property
    def is_mid_event(self) -> bool:
        return bool(self._data or self._line.startswith(b"d"))

    def feed(self, piece: bytes, seconds: float) -> list[Event]:
        """Returns the events that this piece completes."""
        known = len(self.events)
        first, *rest = _LINE_END.split(piece.removeprefix(b"\n") if self._after_return else piece)
        self._after_return = piece.endswith(b"\r")
        self._line += first
        for beginning in rest:
            self._read(self._line.removeprefix(codecs.BOM_UTF8).decode(errors="replace"), seconds)
            self._line = bytearray(beginning)
        return self.events[known:]

    def _read(self, line: str, seconds: float) -> None:
        field, _, value = line.partition(":")
        if field == "data":
            self._data.append(value.removeprefix(" "))
        elif field == "event":
            self._name = value.strip()
        elif not line:
            if (data := "\n".join(self._data)).strip():
                self.events.append(Event(data, self._name, seconds))
            self._data, self._name = [], ""
