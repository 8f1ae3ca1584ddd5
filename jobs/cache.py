"""Finds the job for a piece of work: one that is in use, or one that was used lately."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import cast

from jobs.job import Job
from jobs.request import J

MOST_BYTES = 80_000_000
MOST_JOBS = 2000


class Cache:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._holders: Counter[Job] = Counter()
        self._unused: dict[Job, int] = {}  # with their sizes, least recently used first
        self._unused_bytes = 0

    def __iter__(self) -> Iterator[Job]:
        return iter(self._jobs.values())

    def find(self, wanted: J) -> J:
        known = self._jobs.get(wanted.key)
        return cast(J, known) if known and not known.failure else wanted

    def hold(self, job: Job) -> None:
        self._jobs[job.key] = job
        self._holders[job] += 1
        self._unused_bytes -= self._unused.pop(job, 0)

    def let_go(self, job: Job) -> None:
        self._holders[job] -= 1
        if self._holders[job]:
            return
        del self._holders[job]
        can_go_on = job.can_move and job.served_at > 0
        if job.private or job.failure or not (job.finished or can_go_on):
            self._drop(job)
            return
        self._unused[job] = job.size_in_bytes
        self._unused_bytes += job.size_in_bytes
        while self._unused_bytes > MOST_BYTES or len(self._unused) > MOST_JOBS:
            oldest = next(iter(self._unused))
            self._unused_bytes -= self._unused.pop(oldest)
            self._drop(oldest)

    def _drop(self, job: Job) -> None:
        if self._jobs.get(job.key) is job:  # a failed job may have been replaced already
            del self._jobs[job.key]
        job.abandon()
