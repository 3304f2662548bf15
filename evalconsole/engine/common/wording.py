"""Values and lists as they read in a message."""

from collections.abc import Iterable

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show, type_name


def shorten(text: str, length: int = 120) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


def quoted(text: str, length: int = 120) -> str:
    return f"“{shorten(text, length)}”"


def typed(value: Json, length: int = 120) -> str:
    """Such as `"4" (string)`. White space is kept, since it may be the very difference."""
    shown = show(value)
    shown = shown if len(shown) <= length else f"{shown[: length - 1]}…"
    return shown if value is None else f"{shown} ({type_name(value)})"


def listed(names: Iterable[str], most: int = 5) -> str:
    """Such as `“a”, “b” and 3 more`, each name once."""
    unique = list(dict.fromkeys(names))
    parts = [quoted(name) for name in unique[:most]] + ([f"{len(unique) - most:,} more"] if len(unique) > most else [])
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """Rounded down, so that 100% means all."""
    return f"{int(100 * share + 1e-9)}%"


def printable(text: str) -> str:
    """An agent's words must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
