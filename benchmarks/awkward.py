"""What an ordinary visitor waits for while one awkward visitor is on the same server."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from statistics import median
from urllib.parse import urlencode

import numpy as np
import psutil

from benchmarks import crowd
from benchmarks.classroom import race_query
from benchmarks.report import compare, unused_number
from benchmarks.table_files import as_csv, as_xlsx, numbers
from jobs.process import BACKGROUND_FLAG
from scripts.harness import Server
from scripts.student import Student, student
from ui.deployment import VISITOR_COOKIE

ROUNDS = 3
MOST_TABS = 12
HEAVY_FORMULA = "+".join(f"sin({n}x)/{n}" for n in range(1, 26))
MEASURES = ("page", "small upload", "default map")

Nuisance = Callable[[Student], Awaitable[object]]


def main() -> None:
    with crowd.warm_server() as server:
        crowd.within(600, _measure(server))


async def _measure(server: Server) -> None:
    url, digits = server.url, np.random.default_rng(0).integers(0, 10, (200_000, 30))
    nuisances: dict[str, Nuisance] = {
        "a line of 100,000 dashes": partial(_upload, b"a,b\n1,2\n" + b"-" * 100_000 + b"x\n3,4"),
        "a workbook of 200,000 × 30": partial(_upload, as_xlsx(digits)),
        "a column near 1e-200": partial(_upload, as_csv(numbers(200, 3) * [1e-200, 1, 1])),
        "a heavy rate map": partial(_map, HEAVY_FORMULA, 1000),
        "the formula x+ln(1e-308)": partial(_map, "x+ln(1e-308)", 100),
        "a race of networks": _race,
        "many tabs with large tables": partial(_many_tabs, url, as_csv(digits[:, :24])),
    }
    await _ordinary(url)
    idle = await _ordinary(url)
    workers = set(server.workers())
    for name, nuisance in nuisances.items():
        async with student(url) as pupil, asyncio.TaskGroup() as group:
            again_and_again = group.create_task(_repeat(nuisance, pupil))
            await asyncio.sleep(1)
            _report(name, await _ordinary(url), idle)
            again_and_again.cancel()
    print(f"workers lost to all of those: {len(workers - set(server.workers()))}")
    await _hung_worker(server, idle)


def _report(name: str, waits: list[float], idle: list[float]) -> None:
    print(f"beside {name}")
    for measure, wait, usual in zip(MEASURES, waits, idle, strict=True):
        compare(f"  {measure}", wait, "idle", usual)


async def _ordinary(url: str) -> list[float]:
    rounds = []
    for _ in range(ROUNDS):
        async with student(url) as pupil:
            page = await pupil.open("gradient_descent", crowd.new_query("gradient_descent"))
            upload = await _upload(as_csv(numbers(150, 5)), pupil)
            assert pupil.results["Rows used"] == "150"
            rate_map = await _map("2x^2 cos(x) - 5x", 100, pupil)
            assert pupil.charts
        rounds.append((page, upload, rate_map))
    return [median(waits) for waits in zip(*rounds, strict=True)]


async def _repeat(nuisance: Nuisance, pupil: Student) -> None:
    while True:
        await nuisance(pupil)
        await asyncio.sleep(0.5)  # no person is quicker


async def _upload(content: bytes, pupil: Student) -> float:
    await pupil.open("own_data")
    return await pupil.upload("table", content)


async def _map(formula: str, steps: int, pupil: Student) -> float:
    wanted = {"function": "custom", "formula": formula, "steps": steps}
    await pupil.open("glossary")  # a lesson reads its link on arrival
    await pupil.open("gradient_descent", urlencode(wanted | {"x_max": f"5.00{unused_number()}"}))
    return await pupil.open_tab("Map")


async def _race(pupil: Student) -> None:
    await pupil.open("mnist", race_query())
    await pupil.train()


async def _many_tabs(url: str, content: bytes, pupil: Student) -> None:
    cookies = {VISITOR_COOKIE: pupil.http.cookies[VISITOR_COOKIE]}
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        for _ in range(MOST_TABS):
            tab = await stack.enter_async_context(student(url, cookies))
            group.create_task(_upload(content, tab))
            await asyncio.sleep(0.5)


async def _hung_worker(server: Server, idle: list[float]) -> None:
    async with student(server.url) as pupil:
        await pupil.open("mnist", crowd.new_query("mnist"))
        _, usual = await pupil.train()
        await pupil.release(lr=0.0011)
        training = asyncio.create_task(pupil.train())
        hung = await _busy_worker(server)
        hung.suspend()
        try:
            _report("a worker that hangs", await _ordinary(server.url), idle)
            compare("  the run that it held", (await training)[1], "undisturbed", usual)
        finally:
            with suppress(psutil.NoSuchProcess):
                hung.resume()


async def _busy_worker(server: Server) -> psutil.Process:
    background = [worker for worker in server.workers() if BACKGROUND_FLAG in worker.cmdline()]
    await asyncio.sleep(1)
    while not (busy := [one for one in background if one.status() == psutil.STATUS_RUNNING]):
        await asyncio.sleep(0.01)
    return busy[0]
