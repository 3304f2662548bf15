"""The tests of a JSON or YAML document, one at a time."""

from collections.abc import Collection, Iterator

from evalconsole.engine.common.wording import quoted
from evalconsole.formats.conversion.draft import Draft, place_of
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.nodes import Node, snake_case
from evalconsole.formats.problems import closest


class Entry(Draft):
    """A draft from one part of a document."""

    def __init__(self, node: Node) -> None:
        super().__init__("", node.findings.document.file, place_of(node))
        self._errors, self._before = node.findings.errors, len(node.findings.errors)

    @property
    def is_sound(self) -> bool:
        """Whether the document has had no error since this was begun."""
        return len(self._errors) == self._before

    def fields(self, node: Node, known: Collection[str], ignored: Collection[str] = ()) -> dict[str, Node]:
        """In snake_case or camelCase. Another key is left out, or is an error if it is nearly a known one."""
        spelled = {snake_case(key): key for key in node.mapping()}
        for name, key in spelled.items():
            if name in known or name in ignored or node[key].value in (None, "", [], {}):
                continue
            if meant := closest(name, [one for one in known if one not in spelled], cutoff=0.85):
                node[key].error(f"There is no key {quoted(key)} here. Did you mean {meant}?")
            else:
                self.leave_out(f"the key {quoted(key)}")
        return {name: node[spelled.get(name, name)] for name in known}

    def finish_if_sound(self, gathering: Gathering) -> None:
        if self.is_sound:
            self.finish(gathering)


def entries(nodes: list[Node], gathering: Gathering) -> Iterator[tuple[Node, Entry]]:
    gathering.make_room(len(nodes))
    for position, node in enumerate(nodes):
        yield node, Entry(node)
        gathering.meter.reach(position / len(nodes))


def either(node: Node, name: str) -> Node:
    """The key in snake_case or camelCase."""
    first, *others = name.split("_")
    return node[name] or node[first + "".join(map(str.capitalize, others))]
