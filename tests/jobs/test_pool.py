import pytest

from core.lessons.mnist.settings import MnistSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.run import run
from jobs import limits
from jobs import visitors as visitors_module
from jobs.pool import Pool
from jobs.visitors import Visitors
from tests.helpers import until

SHORT = MnistSettings(train_size=320, epochs=3, validation=0.01)
LONG = MnistSettings(epochs=200)


@pytest.fixture(scope="module")
def shared_pool():
    pool = Pool(cores=1)
    yield pool
    pool.close()


@pytest.fixture
def pool(shared_pool):
    yield shared_pool
    for watch in list(shared_pool._watches):
        shared_pool.release(watch)


def computed(watch):
    return watch.jobs[0].history.updates.rows


def finished(pool, settings, **options):
    watch = pool.watch([settings], **options)
    assert pool.wait(watch, 90)
    return watch


def stands_still(pool, job):
    """Whether a job gets no turn while another run is trained from start to end."""
    until(lambda: not job.running)
    served = job.served_at
    finished(pool, SHORT.replace(seed=int(served * 1000) % 2**32))
    return job.served_at == served


def test_a_worker_computes_the_same_numbers(pool):
    history = finished(pool, SHORT).jobs[0].history
    assert history.updates["loss"] == pytest.approx(run(SHORT).updates["loss"], rel=1e-6)


def test_identical_runs_are_computed_once_whether_they_overlap_or_come_later(pool):
    first, second = pool.watch([SHORT.replace(seed=1)]), pool.watch([SHORT.replace(seed=1, momentum=0.5)])
    pool.wait(first, 90)
    pool.release(first)
    pool.release(second)
    assert first.jobs[0] is second.jobs[0] is pool.watch([SHORT.replace(seed=1)]).jobs[0]


def test_a_computed_run_still_plays_out_and_can_be_skipped(pool):
    finished(pool, SHORT)
    replay = pool.watch([SHORT])
    assert (replay.state, replay.histories()[0].epochs_done) == ("training", 0)
    replay.skip_to_end()
    assert (replay.state, replay.histories()[0].epochs_done) == ("finished", 3)


@pytest.mark.parametrize("action", ["pause", "stop"])
def test_one_students_button_leaves_the_other_alone(pool, action):
    mine, theirs = (pool.watch([SHORT.replace(epochs=40, seed=len(action))]) for _ in range(2))
    getattr(mine, action)()
    frozen = list(mine.shown)
    assert pool.wait(theirs, 90)
    theirs.skip_to_end()
    mine.tick()
    assert theirs.histories()[0].epochs_done == 40
    assert mine.shown == frozen


def test_stop_keeps_the_weights_that_its_results_belong_to(pool):
    settings = MnistSettings(train_size=3200, epochs=40, validation=0.01)
    watch = finished(pool, settings)
    watch.shown = [2750]
    watch.paused = True
    watch.stop()
    history = watch.histories()[0]
    assert 0 < history.epochs_done <= 27
    scores = settings.trained(watch.weights).validation_scores()
    assert scores["validation_loss"] == pytest.approx(history.last("validation_loss"))


def test_continue_starts_from_the_finished_run(pool):
    first = finished(pool, SHORT.replace(seed=7))
    first.skip_to_end()
    longer = pool.watch([SHORT.replace(seed=7, more_epochs=3)], replacing=first)
    assert longer.histories()[0].epochs_done == 3
    pool.wait(longer, 90)
    assert longer.jobs[0].history.last("loss") == pytest.approx(
        run(longer.jobs[0].settings).last("loss")
    )


def test_a_race_of_long_runs_gets_no_more_turns_than_one_run(pool):
    race = pool.watch([LONG.replace(seed=seed) for seed in range(20)])
    finished(pool, SHORT.replace(seed=2))
    assert sum(job.served_at > 0 for job in race.jobs) <= 4


def test_quick_lessons_do_not_wait_for_networks(pool):
    queue = [pool.watch([LONG.replace(seed=100 + seed)]) for seed in range(40)]
    finished(pool, SlopeSettings(seed=5))
    assert queue[-1].state == "queued"
    assert 1 < pool.place_in_queue(queue[-1]) <= 40


def test_a_dead_worker_is_reported_and_replaced(pool):
    watch, stopped = pool.watch([LONG]), pool.watch([LONG])
    until(lambda: computed(watch))
    stopped.stop()
    until(lambda: pool.workers[-1].process.kill() or pool.wait(watch, 0.5))
    assert (watch.state, stopped.state) == ("lost", "stopped")
    assert finished(pool, SHORT.replace(seed=3)).jobs[0].history.finished
    assert pool.watch([LONG]).state != "lost"


def test_a_closed_tabs_run_stands_still_and_is_then_forgotten(pool, monkeypatch):
    visitors = Visitors(pool)
    visitor = visitors.admit()
    watch = visitor.watch("mnist", [LONG.replace(seed=4)])
    visitor.belongings["table"] = "private"
    until(lambda: computed(watch))
    visitor.attend(present=False)
    assert stands_still(pool, watch.jobs[0])
    monkeypatch.setattr(visitors_module, "SECONDS_UNTIL_GONE", -1)
    visitors.sweep()
    assert visitors.find(visitor.id) is None
    assert not visitor.belongings
    assert watch not in pool._watches


def test_the_cache_is_bounded(pool, monkeypatch):
    monkeypatch.setattr("jobs.pool.CACHE_RUNS", 3)
    for seed in range(8):
        pool.release(finished(pool, SlopeSettings(epochs=5, seed=seed)))
    assert [settings.seed for settings in pool._cache] == [5, 6, 7]


def test_a_full_queue_refuses_and_keeps_the_last_run(pool, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING_RUNS", 2)
    mine = pool.watch([LONG])
    with pytest.raises(limits.RefusedError, match="queue is full"):
        pool.watch([LONG.replace(seed=seed) for seed in range(3)], replacing=mine)
    assert mine in pool._watches


@pytest.mark.parametrize(
    ("runs", "advice"),
    [
        ([LONG.replace(batch_size=1)], "larger batch size"),
        ([LONG.replace(hidden=1024, layers=4)], "Reduce the epochs, the hidden width"),
        ([SHORT.replace(hidden=1024, layers=4, seed=seed) for seed in range(9)], "no memory left"),
    ],
)
def test_too_much_is_refused_with_what_to_reduce(pool, runs, advice):
    with pytest.raises(limits.RefusedError, match=advice):
        pool.watch(runs)
