"""One visitor's claim on some jobs. Pausing or releasing it touches nobody else's."""

from concurrent.futures import Future, wait
from enum import Enum, auto
from typing import Generic, TypeVar

from jobs.job import Job

J = TypeVar("J", bound=Job)


class Priority(Enum):
    QUICK = auto()  # short work that a hand on a slider is waiting for
    NORMAL = auto()
    IDLE = auto()  # nobody waits for it, but it may be wanted soon


class Request(Generic[J]):
    def __init__(self, visitor: str, jobs: list[J], priority: Priority) -> None:
        self.visitor, self.jobs, self.priority = visitor, jobs, priority
        self.paused = False
        self.attended = True  # its tab is open
        self.served_at = 0.0
        self.settled: Future[None] = Future()  # once it is computed, or released

    @property
    def computed(self) -> bool:
        return all(job.over for job in self.jobs)

    @property
    def is_active(self) -> bool:
        return self.attended and not self.paused and not self.settled.done()

    @property
    def failure(self) -> str | None:
        return next((job.failure for job in self.jobs if job.failure), None)

    def wait(self, seconds: float | None = None) -> bool:
        wait([self.settled], seconds)
        return self.computed
