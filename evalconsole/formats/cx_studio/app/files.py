"""The files of one CX Agent Studio app, and an account of what is left out of it."""

import posixpath
import re
from collections.abc import Iterator

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.wording import listed
from evalconsole.formats.cx_studio.app.layout import display_names, part, resources, text_of
from evalconsole.formats.cx_studio.evaluations.quirks import last_part
from evalconsole.formats.parsing.archive import Member
from evalconsole.formats.parsing.nodes import Findings, Node

_PATH = re.compile(r"\S*\.(?:txt|md|py|ya?ml|json)")
_PLACEHOLDER = "$env_var"


class AppFiles:
    def __init__(self, app: Member, members: list[Member]) -> None:
        self._root, self._members = app.path.parent, members
        self._by_path = {member.path: member for member in members}
        self._names = display_names(members, self._root)
        self._left_out: dict[str, list[str]] = {}
        self.findings: list[Findings] = []
        self.app = self._load(app)
        if environment := self._by_path.get(self._root / "environment.json"):
            self.app.value = _filled(self.app.value, self._load(environment)["app"])

    def _load(self, member: Member) -> Node:
        self.findings.append(findings := Findings(member.load()))
        return findings.root

    def parts(self, folder: str) -> Iterator[tuple[str, Node]]:
        """Each resource in the folder with its display name, once."""
        seen = {""}
        for member in resources(self._members, self._root, folder):
            resource = self._load(member)
            if (name := (part(resource, "display_name") or resource["name"]).name()) not in seen:
                seen.add(name)
                yield name, resource

    def name(self, reference: Node) -> str:
        return self._names.get(name := last_part(reference.name()), name)

    def long_text(self, node: Node) -> str | None:
        """The text of the file that the value names, or else the value. `None` for a file that is not in the export."""
        written = text_of(node)
        if "\n" not in written.strip():
            path = posixpath.normpath(written.strip().replace("\\", "/"))
            if member := self._by_path.get(self._root / path):
                return member.text()
        return None if _PATH.fullmatch(written.strip()) else written

    def leave_out(self, sentence: str, name: str = "") -> None:
        """`{}` in the sentence stands for all the names that it is given."""
        self._left_out.setdefault(sentence, []).append(name)

    @property
    def left_out(self) -> list[str]:
        return [sentence.format(listed(names, most=8)) for sentence, names in self._left_out.items()]


def _filled(value: Json, environment: Node) -> Json:
    if isinstance(value, dict):
        return {key: _filled(child, environment[key]) for key, child in value.items()}
    if isinstance(value, list):
        given = environment.items()
        return [_filled(child, given[at]) if at < len(given) else child for at, child in enumerate(value)]
    return environment.value if value == _PLACEHOLDER and environment else value
