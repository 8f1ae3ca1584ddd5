"""The default MNIST run in a worker, against its peers, and where its time goes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

import torch
from core.history import History
from core.lessons.slope import SlopeSettings
from core.optimizers import make_optimizer

from benchmarks.peers import DEFAULT, keras_on_jax, tutorial_loop
from core.settings import Settings
from jobs.pool import Pool, usable_cores

ROUNDS = 3


@contextmanager
def warm_pool() -> Iterator[Pool]:
    pool = Pool(usable_cores())
    for settings in (SlopeSettings(), DEFAULT.but(epochs=3, seed=99)):
        timed(pool, settings)
    yield pool
    pool.close()


def timed(pool: Pool, settings: Settings) -> tuple[float, History]:
    began = time.perf_counter()
    watch = pool.watch([settings])
    pool.wait(watch)
    seconds = time.perf_counter() - began
    pool.release(watch)
    return seconds, watch.jobs[0].history


def main() -> None:
    results: dict[str, list[tuple[float, float]]] = {
        "worker": [],
        "tutorial": [],
        "Keras on JAX": [],
    }
    with warm_pool() as pool:
        for seed in range(ROUNDS):
            seconds, history = timed(pool, DEFAULT.but(seed=seed))
            results["worker"].append((seconds, history.last("validation_accuracy")))
            results["tutorial"].append(tutorial_loop())
            results["Keras on JAX"].append(keras_on_jax())
    ours = median(seconds for seconds, _ in results["worker"])
    for name, rounds in results.items():
        seconds, accuracy = (median(values) for values in zip(*rounds, strict=True))
        print(
            f"{name}: {seconds:.2f} s ({seconds / ours:.2f}× the worker), accuracy {accuracy:.2%}"
        )
    _breakdown()


def _breakdown() -> None:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    problem = DEFAULT.problem()
    optimizer = make_optimizer(problem.model, DEFAULT)
    spent = dict.fromkeys(("batch", "zero_grad", "forward", "loss", "backward", "step"), 0.0)
    clock = time.perf_counter()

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
    each = {name: 1e6 * seconds / DEFAULT.updates_per_epoch for name, seconds in spent.items()}
    print("µs in one update:", ", ".join(f"{name} {value:.0f}" for name, value in each.items()))

    weight, outputs, began = torch.rand(128, 784), torch.rand(32, 128), time.perf_counter()
    inputs = torch.rand(32, 784)
    for _ in range(1000):
        torch.mm(inputs, weight.T)
        torch.mm(outputs.T, inputs)
    print(f"of which the two large matrix products: {1e3 * (time.perf_counter() - began):.0f}")
    torch.set_flush_denormal(False)
    torch.set_num_threads(threads)
