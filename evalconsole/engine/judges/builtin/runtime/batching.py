"""What checks ask of a model while it is busy goes to it as one batch."""

import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from itertools import accumulate
from typing import Generic, TypeVar

from evalconsole.engine.judges.builtin.runtime.scheduling import stepping_aside

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")


class Batcher(Generic[Question, Answer]):
    """The askers themselves run the batches, first come first served. Nobody waits for a batch to fill."""

    def __init__(
        self, answer: Callable[[list[Question]], Sequence[Answer]], share: Callable[[Question], float], *, seats: int
    ) -> None:
        """`share` is how much of a batch a question takes. One that takes more than all of it goes alone."""
        self._answer, self._share, self._seats = answer, share, seats
        self._changed = threading.Condition()
        self._open: dict[Question, Future[Answer]] = {}
        self._waiting: list[Question] = []

    def ask(self, question: Question) -> Answer:
        with stepping_aside():
            with self._changed:
                if question not in self._open:
                    self._open[question] = Future()
                    self._waiting.append(question)
                future = self._open[question]
            while batch := self._next_batch(future):
                self._run(batch)
            return future.result()

    def _next_batch(self, future: Future[Answer]) -> list[Question]:
        """Empty once somebody has taken the asker's own question."""

        def is_taken() -> bool:
            return future.running() or future.done()

        with self._changed:
            self._changed.wait_for(lambda: is_taken() or self._seats)
            if is_taken():
                return []
            count = max(1, sum(total <= 1 for total in accumulate(map(self._share, self._waiting))))
            batch, self._waiting = self._waiting[:count], self._waiting[count:]
            for question in batch:
                self._open[question].set_running_or_notify_cancel()
            self._seats -= 1
            self._changed.notify_all()
            return batch

    def _run(self, batch: list[Question]) -> None:
        try:
            for question, answer in list(zip(batch, self._answer(batch), strict=True)):
                self._open[question].set_result(answer)
        except Exception as error:
            for question in batch:
                self._open[question].set_exception(error)
        finally:
            with self._changed:
                for question in batch:
                    self._open.pop(question)
                self._seats += 1
                self._changed.notify_all()
