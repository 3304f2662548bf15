"""Squares what was streamed with the snapshot of the messages, which is what a user's screen ends up showing."""

from evalconsole.engine.connectors.ag_ui.thread import Entry
from evalconsole.engine.schema.conversation import Message, ToolCall, ToolResult


def reconciled(streamed: list[Entry], snapshot: list[Entry]) -> list[Entry]:
    """The snapshot decides what was said. Calls and hand-offs that it lacks did happen, and keep their place."""
    places = {key: place for place, entry in enumerate(snapshot) for key in _keys(entry)}
    spoken = [place for place, entry in enumerate(snapshot) if isinstance(entry.item, Message)]
    before: dict[int, list[Entry]] = {}
    unplaced: list[Entry] = []
    reached = -1
    for entry in streamed:
        place = next((places[key] for key in _keys(entry) if key in places), None)
        if place is not None:
            before.setdefault(place, []).extend(unplaced)
            unplaced, reached = [], max(reached, place)
        elif not (spoken and isinstance(entry.item, Message)):
            unplaced.append(entry)
    # What led up to a reply that was never streamed goes before that reply.
    before.setdefault(spoken[-1] if spoken and spoken[-1] > reached else len(snapshot), []).extend(unplaced)
    entries = []
    for place in range(len(snapshot) + 1):
        entries += [Entry(None, item) if snapshot else Entry(one, item) for one, item in before.get(place, [])]
        entries += snapshot[place : place + 1]
    return entries


def _keys(entry: Entry) -> list[tuple[str, str | None]]:
    if isinstance(entry.item, ToolCall | ToolResult):
        return [(entry.item.type, entry.item.id)]
    return [("id", entry.message_id), ("text", entry.item.text)] if isinstance(entry.item, Message) else []
