"""The kinds of rule that `apps.accounts.permitted` gives to routes and API operations."""

from dataclasses import dataclass
from enum import IntEnum


class Rank(IntEnum):
    """Each may do all that the lower ones may."""

    STRANGER = 0
    VIEWER = 1
    EDITOR = 2
    ADMIN = 3


@dataclass(frozen=True)
class Rule:
    to_read: Rank  # GET and HEAD
    to_write: Rank  # every other method
    action: str = ""  # what the audit log calls a write; without it, none is logged
    stores_nothing: bool = False  # of a page: it is logged although the database is unchanged

    def needed_for(self, method: str) -> Rank:
        return self.to_read if method in {"GET", "HEAD"} else self.to_write


READ = Rule(Rank.VIEWER, Rank.EDITOR)
OWN_CHECK = Rule(Rank.STRANGER, Rank.STRANGER)  # not public: the view itself turns strangers away


def public(action: str = "") -> Rule:
    return Rule(Rank.STRANGER, Rank.STRANGER, action)


def viewers(action: str = "") -> Rule:
    return Rule(Rank.VIEWER, Rank.VIEWER, action)


def viewers_read(action: str) -> Rule:
    """A form that editors save. Viewers get it with its fields disabled."""
    return Rule(Rank.VIEWER, Rank.EDITOR, action)


def editors(action: str = "", *, stores_nothing: bool = False) -> Rule:
    return Rule(Rank.EDITOR, Rank.EDITOR, action, stores_nothing)


def admins(action: str = "", *, stores_nothing: bool = False) -> Rule:
    return Rule(Rank.ADMIN, Rank.ADMIN, action, stores_nothing)
