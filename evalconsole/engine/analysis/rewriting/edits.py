"""What a rewrite did to a test case, as a preview shows it."""

from dataclasses import dataclass, field
from hashlib import blake2b

from evalconsole.engine.common.values import show


class RewriteError(Exception):
    """The message says why the change cannot be made."""


@dataclass(frozen=True)
class Edit:
    id: str  # equal for the same edit in any test case
    place: str
    before: str
    after: str
    is_wording: bool = False  # of a reply, with no number touched
    covers: frozenset[str] = field(default=frozenset(), compare=False)  # the ids of those that are a part of it

    @classmethod
    def of(cls, place: str, before: str, after: str, *, key: object = None, is_wording: bool = False) -> "Edit":
        """Edits are the same if their `key` is, or else their texts."""
        identity = show([place, str(key) if key else [before, after]]).encode(errors="replace")
        return cls(blake2b(identity, digest_size=8).hexdigest(), place, before, after, is_wording)
