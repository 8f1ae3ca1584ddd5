"""What is too much for one machine, decided before any work starts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from core.steps import InputError
from jobs.job import Job
from jobs.request import Priority, Request


class NoRoomError(InputError):
    """Its text tells the visitor what to do instead."""


@dataclass(frozen=True)
class Budget:
    """Visitors who want more than the ordinary can take only half of the whole between them,
    so there is always room for a class of ordinary ones."""

    ordinary: int
    share: int  # the most for one visitor
    whole: int
    over_share: str
    no_room: str

    def check(self, own: int, everybody: int, greedy: int) -> None:
        if own > self.share:
            raise NoRoomError(self.over_share)
        if everybody > self.whole or (own > self.ordinary and greedy > self.whole / 2):
            raise NoRoomError(self.no_room)


MEMORY = Budget(
    ordinary=25_000_000,
    share=300_000_000,
    whole=1_400_000_000,
    over_share="Your runs and tables would need more than one visitor's 300 MB. "
    "Compare fewer runs, make the network smaller, or close your other tabs.",
    no_room="The server has no memory left for this. Try something smaller, "
    "or try again when others have finished.",
)
WAITING_JOBS = Budget(
    ordinary=15,
    share=120,
    whole=1600,
    over_share="You would have more than one visitor's 120 runs waiting. "
    "Compare fewer runs, or stop those on your other pages.",
    no_room="The queue is full. Try again in a minute, or compare fewer runs.",
)


def check_room(wanted: Request[Any], others: Iterable[Request[Any]]) -> None:
    # Idle work is small and comes a few jobs at a time.
    requests = [one for one in (*others, wanted) if one.priority is not Priority.IDLE]
    _check(MEMORY, wanted, requests, _bytes)
    _check(WAITING_JOBS, wanted, requests, lambda job, will_run: int(will_run))


def _bytes(job: Job, will_run: bool) -> int:
    return max(job.size_in_bytes, job.bytes_needed) if will_run else job.size_in_bytes


def _check(
    budget: Budget,
    wanted: Request[Any],
    requests: list[Request[Any]],
    measure: Callable[[Job, bool], int],
) -> None:
    held: dict[str, dict[Job, int]] = {request.visitor: {} for request in requests}
    for request in requests:
        amounts, is_active = held[request.visitor], request.is_active
        for job in request.jobs:
            amounts[job] = max(amounts.get(job, 0), measure(job, is_active and not job.over))

    def total(visitors: Iterable[str]) -> int:
        """A job that several visitors share is counted once."""
        return sum({job: n for visitor in visitors for job, n in held[visitor].items()}.values())

    greedy = [visitor for visitor in held if total([visitor]) > budget.ordinary]
    budget.check(total([wanted.visitor]), total(held), total(greedy))
