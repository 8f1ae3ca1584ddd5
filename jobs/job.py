"""Work for the workers. Everyone who asks for the same work shares one job."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from concurrent.futures import Future
from typing import Any

from jobs.process import Order, Worker


class Job(ABC):
    can_move = True  # to another worker, between two turns

    def __init__(self, key: Hashable, private: bool) -> None:
        self.key = key
        self.private = private  # it holds a visitor's own data, so it is never cached
        self.failure: str | None = None  # a sentence with the cause
        self.size_in_bytes = 0
        self.worker: Worker | None = None  # the one that had its latest turn
        self.running = False
        self.served_at = 0.0
        self.workers_lost = 0
        self.ended: Future[None] = Future()  # for those who wait for it alone

    @property
    def over(self) -> bool:
        return self.failure is not None or self.finished

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def share_done(self) -> float: ...

    @property
    @abstractmethod
    def seconds(self) -> float:
        """An estimate of the whole."""

    @property
    @abstractmethod
    def bytes_needed(self) -> int:
        """An estimate of the most that the server will hold for it."""

    @abstractmethod
    def order(self, worker: Worker, seconds: float) -> Order:
        """What this worker is to do for about that long."""

    @abstractmethod
    def absorb(self, reply: Any) -> None:
        """Take in what the order returned. Readers take no lock."""

    def abandon(self) -> None:  # noqa: B027
        """Nobody wants it any more, and it leaves the cache."""
