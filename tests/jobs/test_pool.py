import psutil
import pytest

from core.lessons.linear_slope.settings import SlopeSettings
from core.lessons.mnist.settings import MnistSettings
from jobs import suspended
from jobs.computation import Computation
from jobs.request import Priority
from jobs.training import Training
from tests.helpers import assert_same, trained, until
from tests.jobs.work import add_up, fail

SHORT = MnistSettings(train_size=320, epochs=3, validation=0.01)
LONG = MnistSettings(epochs=200, hidden=16)


@pytest.fixture
def submit(pool):
    requests = []

    def submit(*jobs, visitor="me", **options):
        jobs = [job if isinstance(job, Computation) else Training(job) for job in jobs]
        requests.append(pool.submit(visitor, jobs, **options))
        return requests[-1]

    yield submit
    for request in requests:
        pool.release(request)


def done(request):
    assert request.wait(300)
    return request.jobs[0]


def test_a_worker_computes_the_same_numbers(submit):
    assert_same(done(submit(SHORT)).history, trained(SHORT).history)


def test_identical_runs_are_computed_once_whether_they_overlap_or_come_later(pool, submit):
    settings = SHORT.replace(seed=1)
    first, second = submit(settings), submit(settings.replace(momentum=0.5), visitor="you")
    done(first)
    pool.release(first)
    pool.release(second)
    assert first.jobs[0] is second.jobs[0] is submit(settings).jobs[0]


def test_a_race_of_long_runs_gets_no_more_turns_than_one_run(submit):
    done(submit(SHORT))  # the worker has started
    race = submit(*(LONG.replace(seed=seed) for seed in range(20)), visitor="racer")
    done(submit(SHORT.replace(seed=2)))
    assert sum(job.served_at > 0 for job in race.jobs) <= 4


def test_quick_lessons_do_not_wait_for_networks(pool, submit):
    queue = [submit(LONG.replace(seed=100 + n), visitor=str(n)) for n in range(200)]
    done(submit(SlopeSettings(seed=5), priority=Priority.QUICK))
    assert not queue[-1].jobs[0].history.epochs
    assert 1 < pool.place_in_queue(queue[-1]) <= 200


def test_idle_work_waits_until_nobody_else_does(pool, submit):
    busy = submit(Computation(add_up, 10**6, seconds=9))
    idle = submit(SlopeSettings(seed=6, epochs=5), priority=Priority.IDLE)
    done(submit(Computation(add_up, 60, seconds=1), visitor="you"))
    assert idle.jobs[0].served_at == 0
    pool.release(busy)
    assert done(idle).finished


def test_cancelled_work_gets_no_more_turns_and_its_worker_forgets_it(pool, submit):
    request = submit(Computation(add_up, 10**6, seconds=9))
    [job] = request.jobs
    until(lambda: job.share_done > 0)
    pool.release(request)
    served = job.served_at
    assert request.settled.done()
    assert done(submit(Computation(add_up, 40, seconds=1))).result == 780
    assert job.served_at == served
    assert not job.worker.chores
    assert job not in pool.cache


def test_a_generator_that_is_forgotten_cannot_be_resumed():
    assert not suspended.begin(-1, 0, add_up, (5,)).finished
    suspended.forget(-1)
    with pytest.raises(KeyError):
        suspended.resume(-1, 0)


@pytest.mark.parametrize(
    ("how", "cause"),
    [("input", "No such column."), ("bug", "This could not be computed: too big.")],
)
def test_a_failure_is_a_result_with_its_cause_and_spares_the_worker(submit, how, cause):
    job = done(submit(Computation(fail, how, seconds=1)))
    assert (job.failure, job.result) == (cause, None)
    assert done(submit(Computation(add_up, 3, seconds=1, private=True))).worker is job.worker
    assert submit(Computation(fail, how, seconds=1)).jobs[0] is not job


@pytest.mark.parametrize("fate", ["kill", "suspend"])
@pytest.mark.long
def test_work_goes_on_with_the_same_numbers_when_its_worker_dies_or_hangs(
    submit, fate, monkeypatch
):
    monkeypatch.setattr("jobs.pool.SECONDS_IN_A_TURN", 0.01)
    settings = SHORT.replace(epochs=20, dropout=0.1, scheduler="cosine", seed=len(fate))
    request = submit(settings, Computation(add_up, 50 + len(fate), seconds=1))
    training, sums = request.jobs
    training.keeps_checkpoints = True
    until(lambda: training.share_done and sums.share_done)
    worker = training.worker
    getattr(psutil.Process(worker.process.pid), fate)()
    assert not request.computed
    assert_same(done(request).history, trained(settings).history)
    assert sums.result == sum(range(50 + len(fate)))
    assert worker.is_lost
    assert worker.process.poll() is not None


def test_work_that_ends_its_workers_is_given_up(submit, monkeypatch):
    monkeypatch.setattr("jobs.pool.MOST_WORKERS_LOST", 1)
    assert (
        "process computing this ended" in done(submit(Computation(fail, "exit", seconds=1))).failure
    )
    assert done(submit(SHORT.replace(seed=3))).finished


def test_the_cache_is_bounded(pool, submit, monkeypatch):
    monkeypatch.setattr("jobs.cache.MOST_JOBS", 3)
    jobs = []
    for seed in range(8):
        request = submit(SlopeSettings(epochs=5, seed=seed), priority=Priority.QUICK)
        jobs.append(done(request))
        pool.release(request)
    assert [job.settings.seed for job in jobs if job in pool.cache] == [5, 6, 7]
