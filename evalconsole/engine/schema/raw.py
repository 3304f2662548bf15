"""The requests and replies behind a turn, as text, less secrets and bounded in size."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from evalconsole.engine.common.base import Model, masked_address
from evalconsole.engine.common.values import parse_json, show

LONGEST_BODY = 24_000  # characters
MOST_EXCHANGES = 12  # in a turn
_LONGEST_HISTORY = 4_000  # characters of a request, beyond which it is not repeated
_HISTORY_KEYS = ("history", "messages", "events", "contents")


class RawExchange(Model):
    method: str
    url: str
    request_headers: dict[str, str] = {}
    request: str = ""
    status: int | None = None  # `None`: no answer came
    reply: str = ""
    seconds: float = 0
    notes: list[str] = []  # what was left out

    @property
    def indented_request(self) -> str:
        return _indented(self.request)

    @property
    def indented_reply(self) -> str:
        return _indented(self.reply)


_exchanges: ContextVar[list[RawExchange] | None] = ContextVar("exchanges", default=None)


@contextmanager
def capturing() -> Iterator[list[RawExchange]]:
    """The list gets every request of this block, and of the tasks that it starts."""
    exchanges: list[RawExchange] = []
    token = _exchanges.set(exchanges)
    try:
        yield exchanges
    finally:
        _exchanges.reset(token)
        if (surplus := len(exchanges) - MOST_EXCHANGES) > 0:
            middle = MOST_EXCHANGES // 2
            del exchanges[middle:-middle]
            exchanges[middle].notes.append(f"Requests left out before this one: {surplus:,}.")


def is_capturing() -> bool:
    return _exchanges.get() is not None


def keep(exchange: RawExchange, mask: Callable[[str], str]) -> None:
    """Masks before it cuts, since half a secret would not be recognised."""
    if (exchanges := _exchanges.get()) is None:
        return
    exchange.url = mask(masked_address(exchange.url))[:LONGEST_BODY]
    exchange.request = _cut(mask(_without_history(exchange.request, exchange.notes)), "request", exchange.notes)
    exchange.reply = _cut(mask(exchange.reply), "reply", exchange.notes)
    exchanges.append(exchange)


def _indented(body: str) -> str:
    try:
        return show(parse_json(body), indent=2)
    except ValueError:
        return body


def _without_history(request: str, notes: list[str]) -> str:
    try:
        body = json.loads(request) if len(request) > _LONGEST_HISTORY else None
    except ValueError:
        return request
    for key, items in body.items() if isinstance(body, dict) else ():
        if key in _HISTORY_KEYS and isinstance(items, list) and len(items) > 4:
            left_out = len(items) - 3
            items[1:-2] = [f"… {left_out:,} items left out …"]
            notes.append(f"{left_out:,} earlier items of the request's “{key}” are left out.")
            return json.dumps(body)
    return request


def _cut(text: str, what: str, notes: list[str]) -> str:
    """Keeps both ends: a stream's outcome is in its last events."""
    if (surplus := len(text) - LONGEST_BODY) <= 0:
        return text
    notes.append(f"{surplus:,} characters in the middle of the {what} are left out.")
    return f"{text[: LONGEST_BODY // 2]}\n… {surplus:,} characters left out …\n{text[-LONGEST_BODY // 2 :]}"
