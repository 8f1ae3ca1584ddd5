"""One visitor's view of some jobs. Pausing or stopping it touches nobody else's."""

import threading
import time
from typing import Literal

from core.history import History
from core.run import Weights
from jobs.job import Job

SHORTEST_PLAY_SECONDS = 4.0

State = Literal["queued", "training", "paused", "stopped", "finished", "lost"]


class Watch:
    """The first job is the visitor's current run; the others are there for comparison."""

    def __init__(self, jobs: list[Job], shown: list[float]) -> None:
        self.jobs = jobs
        self.shown = shown  # how many of each job's updates have been played out
        self.paused = self.stopped = self.skipping = False
        self.attended = True
        self._stopped_weights: Weights | None = None
        self._lock = threading.Lock()
        self.started_at = self._ticked_at = time.monotonic()
        self._seconds_played = 0.0
        self._first_computed = self._share_computed

    @property
    def waiting_jobs(self) -> list[Job]:
        if self.paused or self.stopped or not self.attended:
            return []
        return [job for job in self.jobs if not job.over]

    @property
    def computed(self) -> bool:
        return all(job.over for job in self.jobs)

    @property
    def state(self) -> State:
        if self.stopped:
            return "stopped"
        if any(job.lost for job in self.jobs):
            return "lost"
        if self.computed and all(
            shown >= job.history.updates.rows for job, shown in self._progress()
        ):
            return "finished"
        if self.paused:
            return "paused"
        return "training" if any(job.history.epochs for job in self.jobs) else "queued"

    @property
    def ended(self) -> bool:
        return self.state in ("stopped", "finished", "lost")

    @property
    def share_done(self) -> float:
        return sum(self.shown) / self._all_updates

    @property
    def seconds_left(self) -> float | None:
        """Until it is both computed and played out. A latecomer's catching up is no guide."""
        playing, computed = SHORTEST_PLAY_SECONDS * (1 - self.share_done), self._share_computed
        if self.computed:
            return playing
        gained = computed - self._first_computed
        return max(playing, self._seconds_played * (1 - computed) / gained) if gained > 0 else None

    @property
    def _share_computed(self) -> float:
        return sum(job.history.updates.rows for job in self.jobs) / self._all_updates

    @property
    def _all_updates(self) -> int:
        totals = (
            job.history.updates.rows if job.over else job.settings.total_updates
            for job in self.jobs
        )
        return max(sum(totals), 1)

    @property
    def weights(self) -> Weights | None:
        """The current run's weights where this view of it ended."""
        if self.stopped:
            return self._stopped_weights
        job = self.jobs[0]
        return None if job.history.failure else job.snapshots.get(job.settings.total_epochs)

    def histories(self) -> list[History]:
        return [
            job.history.until(int(shown), job.settings.updates_per_epoch)
            for job, shown in self._progress()
        ]

    def tick(self) -> None:
        """Move on through what has been computed, no faster than a class can follow."""
        with self._lock:
            now = time.monotonic()
            elapsed, self._ticked_at = now - self._ticked_at, now
            if self.paused or self.stopped:
                return
            self._seconds_played += elapsed
            longest = max(job.settings.total_epochs for job in self.jobs)
            epochs = longest * (1 if self.skipping else elapsed / SHORTEST_PLAY_SECONDS)
            self.shown = [
                min(shown + epochs * job.settings.updates_per_epoch, job.history.updates.rows)
                for job, shown in self._progress()
            ]

    def pause(self) -> None:
        self.tick()
        self.paused = True

    def resume(self) -> None:
        self.tick()
        self.paused = self.stopped = False

    def skip_to_end(self) -> None:
        self.skipping = True
        self.resume()
        self.tick()

    def stop(self) -> None:
        """End at the latest epoch whose weights were kept, so that results and weights agree."""
        self.tick()
        if self.ended:
            return
        with self._lock:
            self.stopped = True
            snapshots, per_epoch = self.jobs[0].snapshots, self.jobs[0].settings.updates_per_epoch
            reached = int(self.shown[0]) // per_epoch
            epoch = max((epoch for epoch in snapshots if epoch <= reached), default=0)
            self._stopped_weights = snapshots.get(epoch)
            if epoch < reached:
                self.shown[0] = epoch * per_epoch

    def _progress(self) -> list[tuple[Job, float]]:
        return list(zip(self.jobs, self.shown, strict=True))
