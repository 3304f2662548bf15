"""Reads goals as testers word them, for the built-in user."""

import re

USER = r"(?:the |a )?(?:user|customer|guest|caller|client|member|patient|passenger|shopper)"
_ROLE = re.compile(r"^as an? [^,]{1,40}, *", re.IGNORECASE)
_VERBS = """
activate add apply arrange block book buy call cancel change check choose claim close complain complete confirm create
delete dispute download exchange extend file find finish fix get go keep leave look make modify move open order pay pick
place play postpone purchase put rebook receive redeem refund register remove renew rent reorder replace report
reschedule reserve reset return review schedule see select send set shorten sign speak start stay stop submit switch
take talk track transfer unlock update upgrade use verify view
"""


def without_role(goal: str) -> str:
    """Without the "As a guest," of a user story."""
    return _ROLE.sub("", goal.strip().replace("’", "'"))


def starts_with_action(text: str) -> bool:
    """As in "Book a room", unlike "Room prices"."""
    return text.partition(" ")[0].lower().removesuffix("s") in _VERBS.split()
