"""Thirty students against one, on loopback."""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import median, quantiles

from benchmarks.student import Student, student
from scripts.harness import Server, serve

CLASS = 30
QUICK_PAGES = ("gradient_descent", "linear_slope")
SECONDS_BETWEEN_MOVES = 3
MNIST_RUNS = 6  # more than there are workers, so that some always queue


def main() -> None:
    with serve() as server:
        asyncio.run(asyncio.wait_for(_measure(server), timeout=900))


@asynccontextmanager
async def students(server: Server, amount: int) -> AsyncIterator[list[Student]]:
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(student(server)) for _ in range(amount)]


async def _measure(server: Server) -> None:
    await _train_together(server, ["seed=99"])  # warm up
    _, alone = await _train_together(server, ["seed=1"])
    _, together = await _train_together(server, ["seed=2"] * CLASS)
    print(
        f"one preset: {alone:.2f} s alone, "
        f"{together:.2f} s for the last of {CLASS} ({together / alone:.2f}×)"
    )
    first, last = await _train_together(server, [f"seed={100 + i}" for i in range(CLASS)])
    print(f"{CLASS} different runs: first point by {first:.1f} s, result by {last:.0f} s")

    idle = {}
    async with student(server) as pupil:
        for page in QUICK_PAGES:
            await pupil.open(page)
            idle[page] = [await pupil.set_rate(_new_rate()) for _ in range(30)]
    busy = await lesson(server, seconds=60)
    for name, pages in {
        **{page: [page] for page in QUICK_PAGES},
        "both": list(QUICK_PAGES),
    }.items():
        # The pages' waits differ, so a median over both would fall anywhere between the two.
        usual = sum(median(idle[page]) for page in pages) / len(pages)
        waits = [wait for page in pages for wait in busy[page]]
        slow = quantiles(waits, n=20)[-1]
        print(
            f"sliders, {name}: idle median {1e3 * usual:.0f} ms; in class median "
            f"{1e3 * median(waits):.0f} ms, "
            f"95th percentile {1e3 * slow:.0f} ms ({slow / usual:.1f}×)"
        )


async def _train_together(server: Server, queries: list[str]) -> list[float]:
    async with students(server, len(queries)) as pupils:
        for pupil, query in zip(pupils, queries, strict=True):
            await pupil.open("mnist", query)
        waits = await asyncio.gather(*(pupil.train() for pupil in pupils))
    return [max(column) for column in zip(*waits, strict=True)]


def _new_rate() -> float:
    return random.uniform(0.001, 0.05)


async def lesson(server: Server, seconds: float) -> dict[str, list[float]]:
    """A class moves sliders while MNIST runs queue. Returns each page's round trips."""
    waits: dict[str, list[float]] = {page: [] for page in QUICK_PAGES}

    async def move_slider(pupil: Student) -> None:
        while time.monotonic() < end:
            # Students do not keep step, and a fixed beat would repeat the same collisions.
            pause = random.uniform(0.5, 1.5) * SECONDS_BETWEEN_MOVES
            await asyncio.sleep(pause - (waits[pupil.page][-1] if waits[pupil.page] else 0))
            waits[pupil.page].append(await pupil.set_rate(_new_rate()))

    async def keep_training(pupil: Student) -> None:
        await pupil.open("mnist")
        while time.monotonic() < end:
            await pupil.set_rate(_new_rate() / 20)
            await pupil.train()

    async with students(server, CLASS) as sliders, students(server, MNIST_RUNS) as trainers:
        for position, pupil in enumerate(sliders):
            await pupil.open(QUICK_PAGES[position % 2])
        end = time.monotonic() + seconds
        await asyncio.gather(*map(move_slider, sliders), *map(keep_training, trainers))
    return waits
