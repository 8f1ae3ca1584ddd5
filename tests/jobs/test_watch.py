from types import SimpleNamespace

import pytest

from core.training.history import Columns, History
from core.lessons.iris.settings import IrisSettings
from jobs.job import Job
from jobs.watch import Watch


def test_a_latecomers_time_left_follows_the_computing_and_not_their_catching_up(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr("jobs.watch.time", clock)
    job = Job(IrisSettings(epochs=100))
    job.history = History(Columns.of([{"loss": 1}] * 25))
    watch = Watch([job], [0])
    job.history = History(Columns.of([{"loss": 1}] * 27))
    clock.monotonic = lambda: 2
    watch.tick()
    assert (watch.share_done, watch.seconds_left) == pytest.approx((0.27, 73))
