"""The stops that a moving hand has passed since the frame on screen.

A run can take longer than the hand needs for many stops. Then the next frame is the latest of
them that anybody has computed: the band, a classmate, or a worker that began it a moment ago.
"""

from dataclasses import dataclass
from typing import Generic

from core.training.settings import S
from jobs.cache import Cache
from jobs.training import Training
from ui.workspace.experiment import Experiment

MOST_STOPS_PASSED = 64
MOST_STOPS_ASKED_FOR = 3


@dataclass(frozen=True)
class Stop(Generic[S]):
    experiment: Experiment[S]
    jobs: list[Training]  # one for each of its runs


class Drag(Generic[S]):
    def __init__(self, number: int, cache: Cache) -> None:
        self.number, self._cache = number, cache
        self._passed: list[Stop[S]] = []  # the hand is at the last

    @property
    def is_behind(self) -> bool:
        """Whether the frame for where the hand is now is still to come."""
        return bool(self._passed) and not any(job.failure for job in self._passed[-1].jobs)

    def move_to(self, experiment: Experiment[S]) -> None:
        earlier = [stop for stop in self._passed if stop.experiment != experiment]
        stop = Stop(experiment, [Training(run) for run in experiment.runs])
        self._passed = [*earlier, stop][-MOST_STOPS_PASSED:]

    def catch_up(self) -> None:
        self._passed = []

    def jobs_wanted(self) -> list[Training]:
        """What has been begun is finished, or a quick hand would get no frame at all."""
        *earlier, latest = self._passed = [self._shared(stop) for stop in self._passed]
        begun = [stop for stop in earlier if stop.jobs[0].served_at and not _is_over(stop)]
        stops = [*begun[1 - MOST_STOPS_ASKED_FOR :], latest]
        return list(dict.fromkeys(job for stop in stops for job in stop.jobs))

    def take_latest_computed(self) -> Stop[S] | None:
        """All that came before it is forgotten, so no later frame is an older one."""
        for place in reversed(range(len(self._passed))):
            stop = self._shared(self._passed[place])
            if all(job.finished for job in stop.jobs):
                del self._passed[: place + 1]
                return stop
        return None

    def _shared(self, stop: Stop[S]) -> Stop[S]:
        return Stop(stop.experiment, [self._cache.find(job) for job in stop.jobs])


def _is_over(stop: Stop[S]) -> bool:
    return all(job.over for job in stop.jobs)
