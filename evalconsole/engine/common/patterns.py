"""Users' regular expressions, under a time limit."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import regex

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.wording import quoted

T = TypeVar("T")

TIME_LIMIT = 1.0  # seconds
_threads = ThreadPoolExecutor(2, thread_name_prefix="pattern")
_LARGEST_SIZE = 100_000
_PARTS = regex.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\{(?P<least>\d{1,12})(?:,\d*)?\}|.", regex.DOTALL)


def pattern_problem(pattern: str) -> str | None:
    if _unrolled_size(pattern) > _LARGEST_SIZE:
        return f"the pattern {quoted(pattern)} asks for too many repeats; use smaller counts"
    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:  # the last two: clashing flags
        return f"the pattern {quoted(pattern)} is not valid: {error}"
    return None


def _unrolled_size(pattern: str) -> int:
    """Compiling writes every required repeat out, with no time limit: `a{100000000}` would take gigabytes."""
    sizes, last = [0], 0  # of each open group so far, and of the latest item
    for part in _PARTS.finditer(pattern):
        if part["least"] or part[0] == "+":
            sizes[-1] += last * int(part["least"] or 1)
        elif part[0] == "(":
            sizes.append(0)
        else:
            last = sizes.pop() if part[0] == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
    return sum(sizes)


def pattern_occurs(pattern: str, text: str) -> bool:
    """Case-sensitive and unanchored. May block for the whole time limit, but lets other threads run."""
    if problem := pattern_problem(pattern):
        raise FaultError(Party.TEST, f"Correct the test case: {problem}.")
    try:
        return regex.search(pattern, text, timeout=TIME_LIMIT, concurrent=True) is not None
    except (TimeoutError, MemoryError):
        message = f"The pattern {quoted(pattern)} took more than {TIME_LIMIT:g} s to match. Simplify it."
        raise FaultError(Party.TEST, message) from None


async def in_pattern_thread(match: Callable[..., T], *arguments: object) -> T:
    """Slow patterns queue among themselves: the loop's own threads also look agents' addresses up."""
    return await asyncio.get_running_loop().run_in_executor(_threads, match, *arguments)
