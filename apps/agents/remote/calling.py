"""A call to an agent's server while someone waits in the browser."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from django.conf import settings

from apps.agents.remote.probe import LONGEST_WAIT
from apps.core.errors import RefusedError
from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.http.outbound import Outbound

T = TypeVar("T")


def call_now(ask: Callable[[Outbound], Awaitable[T]]) -> T:
    async def asked() -> T:
        async with asyncio.timeout(LONGEST_WAIT), Outbound(settings.OUTBOUND_HOSTS) as http:
            return await ask(http)

    try:
        return asyncio.run(asked())
    except TimeoutError:
        raise RefusedError(f"The agent gave no answer within {LONGEST_WAIT} seconds.") from None
    except (FaultError, BlockedError) as error:
        raise RefusedError(str(error).replace(", then resume.", ".")) from None
