"""Many students against one, on loopback."""

import asyncio
import time
from statistics import median

from benchmarks import crowd, teacher
from benchmarks.crowd import CLASS, new_query, students
from benchmarks.report import compare, unused_number
from core.feedback.comparisons import scheduler_race
from core.lessons.catalog import LESSONS
from core.lessons.mnist.lesson import CONVOLUTION
from core.training.settings import RunSettings
from scripts.student import Student
from ui.workspace.experiment import Experiment
from ui.workspace.links import query_text, to_query

LARGE_CLASS = 60
TIMES_RUNNING = 5


def main() -> None:
    with crowd.warm_server() as server:
        teacher.measure(server.url)
        crowd.within(600, _presets(server.url))
        crowd.within(300, _races(server.url))


def link_query(lesson: str, settings: RunSettings, *kept: RunSettings) -> str:
    return query_text(to_query(LESSONS[lesson], Experiment(settings, kept)))


def race_query() -> str:
    """MNIST's schedulers, with a seed that is new."""
    settings = LESSONS["mnist"].default.replace(seed=unused_number())
    return link_query("mnist", *(run.canonical() for run in scheduler_race(settings)))


async def _presets(url: str) -> None:
    async with students(url, LARGE_CLASS) as pupils:
        alone = await _train(pupils[:1], new_query("mnist"))
        for _ in range(TIMES_RUNNING):
            together = await _train(pupils, new_query("mnist"))
            compare(f"the last of {LARGE_CLASS} on default MNIST", together, "one", alone)

    async with students(url, CLASS) as pupils:
        alone, together = [
            await _train(some, link_query("mnist", CONVOLUTION.replace(seed=unused_number())))
            for some in (pupils[:1], pupils)
        ]
        compare(f"the last of {CLASS} on the convolution", together, "one", alone)
        for pupil in pupils:
            await pupil.open("boundary")
        rounds = [(await _set_rate(pupils[:1]), await _set_rate(pupils)) for _ in range(3)]
        alone, together = map(median, zip(*rounds, strict=True))
        compare(f"the last of {CLASS} on the default boundary", together, "one", alone)


async def _train(pupils: list[Student], query: str) -> float:
    for pupil in pupils:
        await pupil.open("glossary")  # a lesson reads its link on arrival
        await pupil.open("mnist", query)
    return max(result for _, result in await asyncio.gather(*(p.train() for p in pupils)))


async def _set_rate(pupils: list[Student]) -> float:
    """The seconds until all have the result of one new rate on their stage."""

    async def set_rate(pupil: Student) -> None:
        await pupil.send(values={"lr": rate})
        while pupil.stage["progress"]:
            await pupil.poll()

    rate, began = f"0.03{unused_number()}", time.perf_counter()
    await asyncio.gather(*map(set_rate, pupils))
    return time.perf_counter() - began


async def _races(url: str) -> None:
    """Thirty races would take the cores a quarter of an hour, so only their start is awaited."""

    async def first_point(pupil: Student) -> float | None:
        began = time.perf_counter()
        await pupil.send(press="Train")
        while pupil.stage["progress"] and not pupil.stage["progress"]["share"]:
            await pupil.poll()
        return time.perf_counter() - began if pupil.stage["progress"] else None

    async with students(url, CLASS) as pupils:
        for pupil in pupils:
            await pupil.open("mnist", race_query())
        waits = [wait for wait in await asyncio.gather(*map(first_point, pupils)) if wait]
    print(f"{CLASS} different races of MNIST's schedulers: {CLASS - len(waits)} refused")
    compare("  the last one's first point", max(waits), "the first one's", min(waits))
