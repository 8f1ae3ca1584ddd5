"""Any other work that grows with a visitor's input: a generator, which one worker holds."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, Generic

from core.steps import R, Steps
from jobs import suspended
from jobs.job import Job
from jobs.process import Order, Worker

_NUMBERS = count()


class Computation(Job, Generic[R]):
    """`function(*arguments)` is pure, so it can start again if its worker is lost."""

    can_move = False

    def __init__(
        self,
        function: Callable[..., Steps[R]],
        *arguments: Any,
        seconds: float,
        private: bool = False,
        bytes_needed: int = 0,
        key: Hashable = None,
    ) -> None:
        """`key` stands in for arguments that cannot be hashed."""
        super().__init__((function, arguments if key is None else key), private)
        self.function, self.arguments = function, arguments
        self.number = next(_NUMBERS)
        self._seconds, self._bytes_needed = seconds, bytes_needed
        self._progress = suspended.Progress[R](0)

    @property
    def result(self) -> R | None:
        return self._progress.result

    @property
    def finished(self) -> bool:
        return self._progress.finished

    @property
    def share_done(self) -> float:
        return self._progress.share

    @property
    def seconds(self) -> float:
        return self._seconds

    @property
    def bytes_needed(self) -> int:
        return self._bytes_needed

    def order(self, worker: Worker, seconds: float) -> Order:
        if worker is self.worker:
            return suspended.resume, (self.number, seconds)
        return suspended.begin, (self.number, seconds, self.function, self.arguments)

    def absorb(self, reply: suspended.Progress[R]) -> None:
        if reply.finished:
            self.arguments, self.size_in_bytes = (), reply.size_in_bytes
        self._progress = reply

    def abandon(self) -> None:
        if self.worker and not self.over:
            self.worker.chores.append((suspended.forget, (self.number,)))
