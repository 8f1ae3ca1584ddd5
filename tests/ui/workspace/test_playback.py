from types import SimpleNamespace

import pytest

from core.lessons.iris.settings import IrisSettings
from core.training.history import Columns, History
from jobs.request import Priority, Request
from jobs.training import Training
from tests.helpers import trained
from ui.workspace.experiment import Experiment
from ui.workspace.playback import Playback

SETTINGS = IrisSettings(epochs=100)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("ui.workspace.playback.time", clock)
    return clock


def playback_of(history):
    job = Training(SETTINGS)
    job.history = history
    return Playback(Experiment(SETTINGS), Request("a", [job], Priority.NORMAL), [0], paced=True)


def test_a_latecomers_time_left_follows_the_computing_and_not_their_catching_up(clock):
    playback = playback_of(History(Columns.of([{"loss": 1}] * 25)))
    playback.jobs[0].history = History(Columns.of([{"loss": 1}] * 27))
    clock.now = 2
    playback.tick()
    assert (playback.share_done, playback.seconds_left) == pytest.approx((0.27, 73))


def test_a_computed_run_still_plays_out_and_can_be_skipped(clock):
    playback = playback_of(trained(SETTINGS).history)
    assert (playback.phase, playback.histories()[0].epochs_done) == ("training", 0)
    clock.now = 1
    playback.tick()
    assert playback.histories()[0].epochs_done == pytest.approx(25, abs=1)
    playback.skip_to_end()
    playback.tick()
    assert (playback.phase, playback.histories()[0].epochs_done) == ("finished", 100)


def test_time_spent_paused_is_not_played(clock):
    playback = playback_of(trained(SETTINGS).history)
    playback.pause()
    clock.now = 100
    playback.resume()
    clock.now = 102
    playback.tick()
    assert playback.shown == [50]
