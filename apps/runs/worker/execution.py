"""Executing one claimed result: the conversation, then the judging."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from django.db import DatabaseError

from apps.agents.model_connections.roles import judge_options
from apps.core.database import borrowed_connection
from apps.runs.services.runs import run_pause
from apps.runs.worker import queue, store
from apps.runs.worker.store import Claim, Task
from apps.runs.worker.threads import in_database
from evalconsole.engine.analysis.coverage import parts_reached
from evalconsole.engine.common.faults import BlockedError, Fault, Party
from evalconsole.engine.connectors import connector_for
from evalconsole.engine.connectors.base import Connector
from evalconsole.engine.execution.runner import converse, score
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import judge_for, local_writer
from evalconsole.engine.judges.base import Judge
from evalconsole.engine.llm.local import Writer
from evalconsole.engine.schema.conversation import Conversation
from evalconsole.engine.schema.run_setup import RunSetup
from evalconsole.engine.schema.usage import Spending, metering
from evalconsole.engine.schema.verdicts import Verdict, execution_error

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Parts:
    setup: RunSetup
    connector: Connector
    judge: Judge
    local: Writer | None


class Executor:
    def __init__(self, http: Outbound) -> None:
        self._http = http
        self._parts: dict[int, _Parts] = {}
        self._loading = asyncio.Lock()

    async def execute(self, claim: Claim, on_conversed: Callable[[], None]) -> None:
        conversation = Conversation()
        spending: Spending = {}
        try:
            parts = await self._parts_of(claim.run_id)
            task = await in_database(store.load_task, claim)
            spending = task.spending
            with metering(spending):
                conversation = task.conversation or await self._converse(claim, task, parts)
                if not task.conversation:
                    reached = parts_reached(conversation, task.case, parts.setup.agent)
                    if not await in_database(store.save_conversation, claim, conversation, spending, reached):
                        return
                on_conversed()
                verdict = await score(task.case, conversation, parts.setup, parts.judge)
            await in_database(store.save_verdict, claim, conversation, verdict, spending)
        except BlockedError as blocked:
            await in_database(run_pause, run_id=claim.run_id, reason=str(blocked))
            self._parts.pop(claim.run_id, None)  # resuming may bring new keys
            await in_database(queue.release, [claim])
        except Exception as error:
            log.exception("Result %s could not be executed", claim.result_id)
            message = f"The console failed ({type(error).__name__}). The worker's log has the details."
            verdict = Verdict(overall=[execution_error(Fault(party=Party.CONSOLE, message=message))])
            await in_database(store.save_verdict, claim, conversation, verdict, spending)

    async def _converse(self, claim: Claim, task: Task, parts: _Parts) -> Conversation:
        async def show(conversation: Conversation) -> None:
            await in_database(store.save_latest_turn, claim, conversation)

        return await converse(
            task.case,
            parts.setup,
            parts.connector,
            parts.judge,
            self._http,
            persona=task.persona,
            on_turn=show,
            local=parts.local,
        )

    def keep_only(self, run_ids: set[int]) -> None:
        self._parts = {run_id: parts for run_id, parts in self._parts.items() if run_id in run_ids}

    async def _parts_of(self, run_id: int) -> _Parts:
        async with self._loading:
            if run_id not in self._parts:
                setup = await in_database(store.load_setup, run_id)
                options = judge_options()
                judge = judge_for(setup.judge, self._http, options, note_download)
                self._parts[run_id] = _Parts(
                    setup, connector_for(setup, self._http), judge, local_writer(options, note_download)
                )
            return self._parts[run_id]


def note_download(done: int, total: int) -> None:
    try:
        with borrowed_connection():
            store.save_download_progress(done, total)
    except DatabaseError as error:
        log.warning("Could not store the download's progress: %s", error)
