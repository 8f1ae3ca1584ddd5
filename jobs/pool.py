"""Shares the workers out in short turns, and remembers recent runs."""

import logging
import threading
import time
from collections.abc import Sequence

import psutil

from core.settings import Settings
from jobs import limits
from jobs.job import Job
from jobs.process import Worker, WorkerDiedError
from jobs.watch import Watch

TURN_SECONDS = 0.25
CACHE_BYTES = 40_000_000
CACHE_RUNS = 300
MOST_WORKERS = 8


def usable_cores() -> int:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    return min(cores or 1, MOST_WORKERS)


class Pool:
    """Networks train in one low-priority worker per core. The quick lessons have workers of
    their own, so that a slider never waits behind MNIST."""

    def __init__(self, cores: int) -> None:
        self._changed = threading.Condition()
        self._watches: list[Watch] = []
        self._cache: dict[Settings, Job] = {}  # least recently used first
        self._closed = False
        lanes = [False] * max(1, cores // 2) + [True] * cores
        self.workers = [Worker(background) for background in lanes]
        for worker in self.workers:
            threading.Thread(target=self._serve, args=(worker,), daemon=True).start()

    def watch(
        self, runs: Sequence[Settings], replacing: Watch | None = None, restart: bool = False
    ) -> Watch:
        """Start watching these runs. What `replacing` had played out stays so, unless the
        current run is to `restart`."""
        runs = [settings.essence() for settings in runs]
        for settings in runs:
            limits.check_run(settings)
        seen = dict(zip(replacing.jobs, replacing.shown, strict=True)) if replacing else {}
        with self._changed:
            found = {settings: self._job_for(settings, seen) for settings in runs}
            jobs = [found[settings] for settings in runs]
            shown = [seen.get(job, 0) for job in jobs]
            watch = Watch(jobs, [0, *shown[1:]] if restart else shown)
            watches = [other for other in self._watches if other is not replacing] + [watch]
            in_use = {job for other in watches for job in other.jobs}
            if jobs[0].streams:
                waiting = {job for other in watches for job in other.waiting_jobs}
                limits.check_room(len(waiting), found, (job.settings for job in in_use))
            self._watches = watches
            for job in jobs:
                self._cache.pop(job.settings, None)
                if not job.settings.private:
                    self._cache[job.settings] = job
            self._trim_cache(in_use)
            self._changed.notify_all()
        return watch

    def release(self, watch: Watch) -> None:
        with self._changed:
            self._watches = [other for other in self._watches if other is not watch]
            self._trim_cache({job for other in self._watches for job in other.jobs})
            self._changed.notify_all()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def wait(self, watch: Watch, seconds: float | None = None) -> bool:
        """Block until the watch's jobs are computed or it is replaced. True in the first case."""
        with self._changed:
            self._changed.wait_for(lambda: watch.computed or watch not in self._watches, seconds)
        return watch.computed

    def place_in_queue(self, watch: Watch) -> int:
        with self._changed:
            queue = self._queue(background=True)
        return queue.index(watch) + 1 if watch in queue else 1

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for worker in self.workers:
            worker.process.kill()

    def _job_for(self, settings: Settings, seen: dict[Job, float]) -> Job:
        own = (job for job in seen if job.settings == settings)
        job = next(own, None) or self._cache.get(settings)
        if job is None or job.lost:
            job = Job(settings)
        for earlier in list(seen):
            if job.continues(earlier):
                if not job.checkpoint and not job.running:
                    job.take_over(earlier)
                seen.setdefault(job, min(seen[earlier], job.history.updates.rows))
        return job

    def _trim_cache(self, in_use: set[Job]) -> None:
        idle = [job for job in self._cache.values() if job not in in_use]
        size = sum(job.size_in_bytes for job in idle)
        while size > CACHE_BYTES or len(idle) > CACHE_RUNS:
            oldest = idle.pop(0)
            size -= oldest.size_in_bytes
            del self._cache[oldest.settings]

    def _queue(self, background: bool) -> list[Watch]:
        """Whoever has waited longest comes first, however many runs each has asked for."""
        waiting = [w for w in self._watches if w.jobs[0].streams == background and w.waiting_jobs]
        return sorted(waiting, key=lambda watch: max(job.served_at for job in watch.jobs))

    def _next_job(self, background: bool) -> Job | None:
        for watch in self._queue(background):
            if idle := [job for job in watch.waiting_jobs if not job.running]:
                return min(idle, key=lambda job: job.served_at)
        return None

    def _serve(self, worker: Worker) -> None:
        while not self._closed:
            self._take_turn(worker)
        worker.end()

    def _take_turn(self, worker: Worker) -> None:
        with self._changed:
            if self._closed:
                return
            worker.replace_if_dead()
            job = self._next_job(worker.background)
            if job is None:
                self._changed.wait(timeout=1)
                return
            job.running, job.served_at = True, time.monotonic()
        # A large network gets a longer turn, or moving its checkpoint would be most of the work.
        seconds = TURN_SECONDS + len(job.checkpoint) / 50e6
        try:
            job.absorb(worker.advance(job.settings, job.checkpoint, seconds))
        except WorkerDiedError:
            job.lost = True
            if not self._closed:
                logging.getLogger(__name__).warning("A worker died; starting another.")
        with self._changed:
            job.running = False
            self._changed.notify_all()
