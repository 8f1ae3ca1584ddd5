"""The memory of the server and its workers over a long class."""

import asyncio
import random

import psutil

from benchmarks import crowd
from benchmarks.report import compare
from scripts.harness import Server
from scripts.student import student

MINUTES = 20
LOOKS = 4
LESSONS = ("gradient_descent", "linear_slope")


def main(minutes: float = MINUTES) -> None:
    with crowd.warm_server() as server:
        crowd.within(60 * (minutes + 5), _measure(server, minutes))


async def _measure(server: Server, minutes: float) -> None:
    megabytes, between = [], minutes / LOOKS
    async with crowd.training_meanwhile(server.url), asyncio.TaskGroup() as group:
        seats = [group.create_task(_seat(server.url)) for _ in range(crowd.CLASS)]
        for look in range(1, LOOKS + 1):
            await asyncio.sleep(60 * between)
            megabytes.append(_megabytes(server))
            print(f"after {look * between:g} minutes: {megabytes[-1]:,.0f} MB", flush=True)
        for seat in seats:
            seat.cancel()
    compare("at the end", megabytes[-1], f"after {between:g} minutes", megabytes[0], "MB")


async def _seat(url: str) -> None:
    """A student drags now and then, on ever new settings, and at times gives way to another."""
    while True:
        async with student(url) as pupil:
            for lesson in random.choices(LESSONS, k=10):
                await pupil.open("glossary")  # a lesson reads its link on arrival
                await pupil.open(lesson, crowd.new_query(lesson))
                for _ in range(3):
                    await asyncio.sleep(random.uniform(2, 6))
                    await pupil.post("band")
                    await crowd.drag(pupil, seconds=1)


def _megabytes(server: Server) -> float:
    """Resident sizes count shared libraries once for each process, so their sum errs high."""
    processes = [psutil.Process(server.process.pid), *server.workers()]
    return float(sum(process.memory_info().rss for process in processes) / 1e6)
