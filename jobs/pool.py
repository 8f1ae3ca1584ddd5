"""Shares the workers out in short turns, visitor by visitor.

Nothing here imports PyTorch, so the workers can start while the server still imports it.
"""

import logging
import os
import threading
import time
from collections.abc import Sequence
from functools import cache
from typing import Any

import psutil

from jobs.cache import Cache
from jobs.job import Job
from jobs.limits import check_room
from jobs.process import Worker, WorkerLostError
from jobs.request import J, Priority, Request

SECONDS_IN_A_TURN = 0.25
SECONDS_IN_A_QUICK_TURN = 0.1
LONGEST_QUICK_JOB = 1.5  # seconds
SECONDS_BEFORE_BACKGROUND_STARTS = 8  # so that the first page has the cores to itself
MOST_WORKERS = 8
MOST_WORKERS_LOST = 3


def usable_cores() -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return min(cores or 1, MOST_WORKERS)


class Pool:
    """One low-priority worker for each core does the long work. Quick work has workers of its
    own, so that a slider never waits behind MNIST."""

    def __init__(self, cores: int) -> None:
        self.workers: list[Worker] = []
        self.cache = Cache()
        self._requests: list[Request[Any]] = []
        self._served_at: dict[tuple[str, Priority], float] = {}
        self._changed = threading.Condition()
        self._needs_background = threading.Event()
        self._closed = False
        for _ in range(max(1, cores // 2)):
            threading.Thread(target=self._keep_a_worker, args=(False,), daemon=True).start()
        for _ in range(cores):
            threading.Thread(target=self._keep_a_worker, args=(True,), daemon=True).start()
        threading.Thread(target=self._keep_checking, daemon=True).start()

    def submit(
        self,
        visitor: str,
        jobs: Sequence[J],
        priority: Priority = Priority.NORMAL,
        replacing: Request[Any] | None = None,
    ) -> Request[J]:
        """Work that is known already is shared. If there is no room, `replacing` stays."""
        if priority is Priority.QUICK and max(job.seconds for job in jobs) > LONGEST_QUICK_JOB:
            priority = Priority.NORMAL
        with self._changed:
            found = {job.key: self.cache.find(job) for job in jobs}
            request = Request(visitor, [found[job.key] for job in jobs], priority)
            if priority is not Priority.IDLE and not request.computed:
                check_room(request, (other for other in self._requests if other is not replacing))
            for job in request.jobs:
                self.cache.hold(job)
            self._requests.append(request)
            if replacing:
                self.release(replacing)
            if priority is not Priority.QUICK:
                self._needs_background.set()
            self.wake()
        return request

    def release(self, request: Request[Any]) -> None:
        with self._changed:
            if request not in self._requests:
                return
            self._requests.remove(request)
            for job in request.jobs:
                self.cache.let_go(job)
            if not request.settled.done():
                request.settled.set_result(None)
            if not any(other.visitor == request.visitor for other in self._requests):
                for priority in Priority:
                    self._served_at.pop((request.visitor, priority), None)
            self._changed.notify_all()

    def wake(self) -> None:
        """To be called when a request is no longer paused, or is attended again."""
        with self._changed:
            for request in self._requests:
                if not request.settled.done() and request.computed:
                    request.settled.set_result(None)
            self._changed.notify_all()

    def place_in_queue(self, request: Request[Any]) -> int:
        with self._changed:
            queue = self._queue(request.priority)
        return queue.index(request) + 1 if request in queue else 1

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._needs_background.set()
            self._changed.notify_all()
            for worker in self.workers:
                worker.process.kill()

    def _queue(self, priority: Priority) -> list[Request[Any]]:
        """The visitor who has waited longest comes first, however much each has asked for."""
        waiting = [one for one in self._requests if one.priority is priority and one.is_active]
        return sorted(
            waiting,
            key=lambda one: (self._served_at.get((one.visitor, priority), 0), one.served_at),
        )

    def _priorities_for(self, worker: Worker) -> list[Priority]:
        if not worker.background:
            return [Priority.QUICK]
        if any(not (other.is_busy or other.background) for other in self.workers):
            return [Priority.NORMAL, Priority.IDLE]
        return [Priority.NORMAL, Priority.QUICK, Priority.IDLE]

    def _next_turn(self, worker: Worker) -> tuple[Request[Any], Job] | None:
        for priority in self._priorities_for(worker):
            helps_out = worker.background and priority is Priority.QUICK
            for request in self._queue(priority):
                jobs = [job for job in request.jobs if _can_take(worker, job)]
                if helps_out:  # not with the first run, as a low priority makes turns slow
                    jobs = [job for job in jobs if job is not request.jobs[0]]
                if jobs and priority is Priority.NORMAL:  # the runs of a race advance together
                    return request, min(jobs, key=lambda job: job.served_at)
                if jobs:
                    return request, jobs[0]
        return None

    def _keep_a_worker(self, background: bool) -> None:
        if background:
            self._needs_background.wait(SECONDS_BEFORE_BACKGROUND_STARTS)
        while True:
            with self._changed:
                if self._closed:
                    return
                worker = Worker(background)
                self.workers.append(worker)
            try:
                worker.carry_out((os.getpid, ()))  # it takes no job until it has warmed up
                while not (self._closed or worker.is_lost):
                    self._take_turn(worker)
            except WorkerLostError:
                if not self._closed:
                    logging.getLogger(__name__).warning("A worker was lost; starting another.")
            worker.end()
            with self._changed:
                self.workers.remove(worker)
            time.sleep(0.2)

    def _take_turn(self, worker: Worker) -> None:
        while worker.chores:
            worker.carry_out(worker.chores.pop())
        with self._changed:
            if worker.process.poll() is not None:
                raise WorkerLostError
            turn = self._next_turn(worker)
            if turn is None:
                self._changed.wait(timeout=1)
                return
            request, job = turn
            seconds = SECONDS_IN_A_TURN if worker.background else SECONDS_IN_A_QUICK_TURN
            order, now = job.order(worker, seconds), time.monotonic()
            job.running, job.worker, worker.is_busy = True, worker, True
            job.served_at = request.served_at = now
            self._served_at[request.visitor, request.priority] = now
            if len(request.jobs) > 1:
                self._changed.notify_all()  # others may help out
        try:
            reply, failure = worker.carry_out(order)
            if failure:
                job.failure = failure
            else:
                job.absorb(reply)
        except WorkerLostError:
            job.workers_lost += 1
            if job.workers_lost >= MOST_WORKERS_LOST:
                job.failure = f"The process computing this ended {job.workers_lost} times over."
            raise
        finally:
            if job.over:
                job.ended.set_result(None)
            job.running = worker.is_busy = False
            self.wake()

    def _keep_checking(self) -> None:
        while not self._closed:
            time.sleep(1)
            for worker in list(self.workers):
                worker.check()


def _can_take(worker: Worker, job: Job) -> bool:
    if job.over or job.running:
        return False
    return job.can_move or job.worker is None or job.worker is worker or job.worker.is_lost


@cache
def shared_pool() -> Pool:
    """The server's pool. The first call starts the workers."""
    return Pool(usable_cores())
