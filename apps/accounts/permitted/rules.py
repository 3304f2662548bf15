"""The kinds of rule that `apps.accounts.permitted` gives to routes and API operations."""

from dataclasses import dataclass
from enum import IntEnum


class Rank(IntEnum):
    """Each may do all that the lower ones may."""

    STRANGER = 0
    VIEWER = 1
    RUNNER = 2  # only a token has this rank
    EDITOR = 3
    ADMIN = 4


@dataclass(frozen=True)
class Rule:
    to_read: Rank  # GET and HEAD
    to_write: Rank  # every other method
    is_form: bool = False  # those who may only read it get its fields disabled
    sign_in: str = ""  # the audit log's words for signing in by this route

    def needed_for(self, method: str) -> Rank:
        return self.to_read if method in {"GET", "HEAD"} else self.to_write


READ = Rule(Rank.VIEWER, Rank.EDITOR)
FORM = Rule(Rank.VIEWER, Rank.EDITOR, is_form=True)
VIEWERS = Rule(Rank.VIEWER, Rank.VIEWER)
RUNNERS = Rule(Rank.RUNNER, Rank.RUNNER)
EDITORS = Rule(Rank.EDITOR, Rank.EDITOR)
ADMINS = Rule(Rank.ADMIN, Rank.ADMIN)
OWN_CHECK = Rule(Rank.STRANGER, Rank.STRANGER)  # not public: the view itself turns strangers away


def public(sign_in: str = "") -> Rule:
    return Rule(Rank.STRANGER, Rank.STRANGER, sign_in=sign_in)
