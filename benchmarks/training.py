"""Default runs in a worker, against their peers, and where MNIST's time goes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import torch

from benchmarks.peers import DEFAULT, bare_slope, keras_on_jax, like_a_worker, tutorial_loop
from benchmarks.report import compare, seconds_of, unused_number
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.history import History
from core.training.run import set_up
from core.training.settings import RunSettings
from jobs.pool import Pool, usable_cores
from jobs.request import Priority
from jobs.training import Training

MNIST_ROUNDS = 3
SLOPE_ROUNDS = 31


@contextmanager
def warm_pool() -> Iterator[Pool]:
    pool = Pool(usable_cores())
    try:
        timed(pool, SlopeSettings())
        timed(pool, DEFAULT.replace(epochs=2))
        yield pool
    finally:
        pool.close()


def timed(pool: Pool, settings: RunSettings) -> tuple[float, History]:
    """It is submitted as its page would, with a seed that is new."""
    began, job = time.perf_counter(), Training(settings.replace(seed=unused_number()))
    is_quick = isinstance(settings, SlopeSettings)
    job.keeps_checkpoints = not is_quick
    request = pool.submit("benchmark", [job], Priority.QUICK if is_quick else Priority.NORMAL)
    request.wait()
    seconds = time.perf_counter() - began
    pool.release(request)
    assert job.finished, job.failure
    return seconds, job.history


def main() -> None:
    with warm_pool() as pool:
        _slope(pool)
        _mnist(pool)
    with like_a_worker():
        _breakdown()


def _slope(pool: Pool) -> None:
    with like_a_worker():
        rounds = [
            (timed(pool, SlopeSettings())[0], seconds_of(bare_slope)) for _ in range(SLOPE_ROUNDS)
        ]
    ours, bare = map(median, zip(*rounds, strict=True))
    compare("default slope in a worker", ours, "a bare loop", bare)


def _mnist(pool: Pool) -> None:
    def in_a_worker() -> tuple[float, float]:
        seconds, history = timed(pool, DEFAULT)
        return seconds, history.last("validation_accuracy")

    rounds = [(in_a_worker(), tutorial_loop(), keras_on_jax()) for _ in range(MNIST_ROUNDS)]
    (ours, our_accuracy), *peers = (
        map(median, zip(*results, strict=True)) for results in zip(*rounds, strict=True)
    )
    for name, (seconds, accuracy) in zip(("tutorial loop", "Keras on JAX"), peers, strict=True):
        worker = f"a worker ({our_accuracy:.1%})"
        compare(f"default MNIST, {name} ({accuracy:.1%})", seconds, worker, ours)


def _breakdown() -> None:
    problem, optimizer, *_ = set_up(DEFAULT)
    steps = ("batch", "zero_grad", "forward", "loss", "backward", "step", "validation")
    spent, clock = dict.fromkeys(steps, 0.0), time.perf_counter()

    def lap(name: str) -> None:
        nonlocal clock
        before, clock = clock, time.perf_counter()
        spent[name] += clock - before

    for inputs, targets in problem.batches(0):
        lap("batch")
        optimizer.zero_grad()
        lap("zero_grad")
        predictions = problem.model(inputs)
        lap("forward")
        loss = problem.loss_fn(predictions, targets)
        lap("loss")
        loss.backward()
        lap("backward")
        optimizer.step()
        lap("step")
    problem.evaluate()
    lap("validation")
    each = {name: 1e6 * seconds / DEFAULT.updates_per_epoch for name, seconds in spent.items()}
    print("µs for each update:", ", ".join(f"{name} {value:.0f}" for name, value in each.items()))

    weight, outputs, inputs = torch.rand(128, 784), torch.rand(32, 128), torch.rand(32, 784)
    began = time.perf_counter()
    for _ in range(1000):
        torch.mm(inputs, weight.T)
        torch.mm(outputs.T, inputs)
    print(f"of which the two large matrix products: {1e3 * (time.perf_counter() - began):.0f}")
