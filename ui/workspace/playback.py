"""A visitor's position in some runs. Others may be elsewhere in the very same ones."""

import time
from typing import Generic, Literal

from core.training.history import History
from core.training.settings import S
from jobs.request import Request
from jobs.training import Training
from ui.workspace.experiment import Experiment

SHORTEST_PLAY_SECONDS = 4.0
STOPS = 50  # positions in a replay: a class that stands on the same ones shares its scenes

Phase = Literal["queued", "training", "paused", "stopped", "finished", "failed"]


class Playback(Generic[S]):
    """`experiment` is what it was started for. The controls may have moved since."""

    def __init__(
        self, experiment: Experiment[S], request: Request[Training], shown: list[int], paced: bool
    ) -> None:
        self.experiment, self.request, self.jobs = experiment, request, request.jobs
        self.shown = shown  # how many of each run's updates have been played out
        self.paced = paced  # or else all that is computed is shown at once
        self.stopped = False
        self.started_at = self._ticked_at = time.monotonic()
        self._played = [float(updates) for updates in shown]
        self._seconds_played = 0.0
        self._first_computed = self._share_computed

    @property
    def settings(self) -> S:
        return self.experiment.settings

    @property
    def phase(self) -> Phase:
        if self.stopped:
            return "stopped"
        if self.request.failure:
            return "failed"
        if self.request.computed and all(
            shown >= job.history.updates.rows for job, shown in self._positions()
        ):
            return "finished"
        if self.request.paused:
            return "paused"
        return "training" if any(job.history.epochs for job in self.jobs) else "queued"

    @property
    def ended(self) -> bool:
        return self.phase in ("stopped", "finished", "failed")

    @property
    def share_done(self) -> float:
        return sum(self.shown) / self._all_updates

    @property
    def seconds_left(self) -> float | None:
        """Until it is both computed and played out. A latecomer's catching up is no guide."""
        playing = SHORTEST_PLAY_SECONDS * (1 - self.share_done) if self.paced else 0
        if self.request.computed:
            return playing
        computed = self._share_computed
        gained = computed - self._first_computed
        return max(playing, self._seconds_played * (1 - computed) / gained) if gained > 0 else None

    def histories(self) -> list[History]:
        return [
            job.history.until(shown, job.settings.updates_per_epoch)
            for job, shown in self._positions()
        ]

    def tick(self) -> None:
        """Move on through what has been computed, no faster than a class can follow."""
        now = time.monotonic()
        elapsed, self._ticked_at = now - self._ticked_at, now
        if self.request.paused:
            return
        self._seconds_played += elapsed
        longest = max(job.settings.total_epochs for job in self.jobs)
        epochs = longest * (elapsed / SHORTEST_PLAY_SECONDS if self.paced else 1)
        for i, job in enumerate(self.jobs):
            computed = job.history.updates.rows
            played = min(self._played[i] + epochs * job.settings.updates_per_epoch, computed)
            stride = 1 if played == computed else max(job.settings.total_updates // STOPS, 1)
            self._played[i] = played
            self.shown[i] = max(self.shown[i], int(played // stride * stride))

    def pause(self, update: int | None = None) -> None:
        """`update` is the one on the visitor's screen, which a later tick may have passed."""
        self.request.paused = True
        if update is not None and update < self.shown[0]:
            self._go_back_to(update)

    def resume(self) -> None:
        self._ticked_at = time.monotonic()
        self.request.paused = self.stopped = False

    def skip_to_end(self) -> None:
        self.paced = False
        self.resume()

    def stop(self, update: int | None = None) -> None:
        """End at the epoch whose numbers are on screen, or within the first if none is."""
        self.pause(update)
        if self.ended:
            return
        self.stopped = True
        per_epoch, history = self.settings.updates_per_epoch, self.jobs[0].history
        if per_epoch <= self.shown[0] and not self.histories()[0].finished:
            self._go_back_to(min(self.shown[0] // per_epoch, history.epochs_done) * per_epoch)

    def _go_back_to(self, update: int) -> None:
        """The runs beside the current one go back to the same epoch."""
        for i, job in enumerate(self.jobs):
            same_moment = update * job.settings.updates_per_epoch // self.settings.updates_per_epoch
            self._played[i] = self.shown[i] = min(self.shown[i], same_moment)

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

    def _positions(self) -> list[tuple[Training, int]]:
        return list(zip(self.jobs, self.shown, strict=True))
