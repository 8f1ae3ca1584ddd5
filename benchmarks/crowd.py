"""Simulated students on loopback, and what a class does during a lesson."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import Any

from benchmarks.report import unused_number
from core.lessons.catalog import LESSONS
from core.settings.stops import slider_stops
from scripts.harness import Server, serve
from scripts.student import Student, student

CLASS = 30
TRAINERS = 6  # more than there are workers, so that some always queue
SECONDS_FOR_A_DRAG = 3  # from one end of the rate's slider to the other
SCREEN_FRAMES_PER_SECOND = 60
TEACHER_KEY = "the-benchmarks-key"


@contextmanager
def warm_server() -> Iterator[Server]:
    with serve(environment={"DESCENT_LAB_TEACHER_KEY": TEACHER_KEY}) as server:
        within(120, _warm_up(server.url))
        yield server


async def _warm_up(url: str) -> None:
    async with student(url) as pupil:
        await pupil.open("gradient_descent")
        await pupil.open("mnist", "epochs=2")
        await pupil.train()


def within(seconds: float, work: Coroutine[Any, Any, Any]) -> Any:
    """No load goes on for ever, whatever becomes of the server."""
    return asyncio.run(asyncio.wait_for(work, seconds))


@asynccontextmanager
async def students(url: str, amount: int) -> AsyncIterator[list[Student]]:
    async with AsyncExitStack() as stack:
        yield [await stack.enter_async_context(student(url)) for _ in range(amount)]


def new_query(lesson: str) -> str:
    """As good as the lesson's default, but nothing has cached it."""
    number = unused_number()
    return f"start=-1.00{number}" if lesson == "gradient_descent" else f"seed={number}"


def share_of_track(seconds: float) -> float:
    """Where a hand is that sweeps to and fro."""
    return 1 - abs(seconds / SECONDS_FOR_A_DRAG % 2 - 1)


async def drag(pupil: Student, seconds: float) -> float:
    """Frames a second. As in a browser, one request is in flight, and the latest value wins."""
    stops = slider_stops(LESSONS[pupil.page].default, "lr")
    head_start = random.uniform(0, 2 * SECONDS_FOR_A_DRAG)  # students do not keep step
    began, frames, reported = time.monotonic(), 0, 0
    while (now := time.monotonic()) < began + seconds:
        tick = round((now - began) * SCREEN_FRAMES_PER_SECOND)
        moments = (n / SCREEN_FRAMES_PER_SECOND for n in range(min(reported + 1, tick), tick + 1))
        path = [stops[round(share_of_track(at + head_start) * (len(stops) - 1))] for at in moments]
        frames, reported = frames + await pupil.slide("lr", path), tick
        await asyncio.sleep(now + 1 / SCREEN_FRAMES_PER_SECOND - time.monotonic())
    per_second = frames / (time.monotonic() - began)
    await pupil.release(lr=path[-1])
    return per_second


async def keep_training(pupil: Student) -> None:
    """One MNIST run after another, until it is cancelled."""
    await pupil.open("mnist")
    while True:
        await pupil.release(lr=random.uniform(0.0005, 0.002))
        await pupil.train()


@asynccontextmanager
async def training_meanwhile(url: str) -> AsyncIterator[None]:
    async with students(url, TRAINERS) as trainers, asyncio.TaskGroup() as group:
        tasks = [group.create_task(keep_training(pupil)) for pupil in trainers]
        yield
        for task in tasks:
            task.cancel()
