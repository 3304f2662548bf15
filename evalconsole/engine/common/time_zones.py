from functools import cache
from zoneinfo import available_timezones


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def known_zone(name: str) -> str:
    if name not in time_zones():
        raise ValueError(f"there is no time zone named “{name}”. Write one such as Europe/Berlin or UTC")
    return name
