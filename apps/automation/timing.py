"""When a cron expression is due."""

from datetime import UTC, datetime
from itertools import islice
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

LONGEST = 200
FIELDS = "minute, hour, day of the month, month and day of the week"


def valid_cron(text: str) -> str:
    if len(text) > LONGEST or not text.isascii():
        raise ValueError(f"a cron expression has up to {LONGEST} ASCII characters")
    if len(text.split()) != 5:
        raise ValueError(f"a cron expression has five fields: {FIELDS}")
    try:
        next(CronSim(text, datetime.now(UTC)))
    except CronSimError as mistake:
        raise ValueError(f"this cron expression has a {str(mistake).lower()}") from None
    except StopIteration:
        raise ValueError("no date matches this cron expression") from None
    return " ".join(text.split())


def in_words(cron: str) -> str:
    return CronSim(cron, datetime.now(UTC)).explain()


def times_after(moment: datetime, cron: str, zone: str, count: int = 1) -> list[datetime]:
    """In the zone. A time of day that the clocks skip is due right after the gap; one that they repeat, once."""
    times = CronSim(cron, moment.astimezone(ZoneInfo(zone)))
    # During a repeated hour, cronsim offers times of the first pass, which are over.
    return list(islice((time for time in times if time.timestamp() > moment.timestamp()), count))
