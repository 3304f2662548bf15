"""Telling a rate limit, which passes, from an exhausted quota, which does not."""

import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

OVERLOADED = 529  # Anthropic's own status

# Whatever the status: Anthropic sends some of these with HTTP 400.
_QUOTA = re.compile(
    r"insufficient_quota|credit_balance_exhausted|spend_limit_(exceeded|reached)|usage_limit_exceeded"
    r"|credit balance is too low|reached your specified (workspace )?API usage limits"
)
_QUOTA_IN_WORDS = re.compile(
    r"quota[ _](is |was |has been )?(exhausted|exceeded|used up)|exceeded your .{0,20}quota", re.I
)
_DAILY_QUOTA = re.compile(r'"quotaId"\s*:\s*"[^"]*PerDay')  # Gemini's only sign of the difference
_SHORT_WINDOW = re.compile(r"per.?(second|minute)", re.I)
_RETRY_DELAY = re.compile(r'"retryDelay"\s*:\s*"(\d+(?:\.\d+)?)s"')


def quota_is_exhausted(status: int, body: str, retry_after: str | None = None) -> bool:
    if status == 402 or (status < 500 and (_QUOTA.search(body) or _DAILY_QUOTA.search(body))):
        return True
    passes = requested_wait(retry_after, body) is not None or _SHORT_WINDOW.search(body)
    return status == 429 and not passes and _QUOTA_IN_WORDS.search(body) is not None


def requested_wait(retry_after: str | None, body: str) -> float | None:
    """The seconds that a server asks for, in a `Retry-After` header (seconds or a date) or in its body."""
    header = (retry_after or "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", header):
        return float(header)
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    delay = _RETRY_DELAY.search(body)
    return float(delay[1]) if delay else None
