"""How soon the teacher's page in Chromium shows an answer, and what it costs the students."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from playwright.sync_api import Page

from benchmarks import crowd
from benchmarks.pages import new_page, visit
from benchmarks.report import compare
from scripts.harness import chromium
from scripts.student import Student, student

ANSWERS = 5
SECONDS_ALLOWED = 2
SECONDS_IN_A_SPELL = 5
SECONDS_BETWEEN_MOVES = 3


def measure(url: str) -> None:
    link = f"{url}/class?key={crowd.TEACHER_KEY}"
    # Playwright has this thread's event loop, so the students get another thread.
    with chromium() as browser, new_page(browser) as page, ThreadPoolExecutor(1) as thread:
        waits: dict[str, list[float]] = {link: [], "about:blank": []}
        for address in [*waits] * 2:
            page.goto(address)
            waits[address] += thread.submit(crowd.within, 120, _round_trips(url)).result()
        is_open, closed = map(median, waits.values())
        compare("a round trip with the teacher's page open", is_open, "closed", closed)

        visit(page, link)
        delays = []
        for number in range(ANSWERS):
            name = f"Pupil {number}"
            given_at = thread.submit(crowd.within, 60, _answer(url, name)).result()
            delays.append(_shown_at(page, name) - given_at)
        compare("the slowest answer to show there", max(delays), "allowed", SECONDS_ALLOWED)


async def _answer(url: str, name: str) -> float:
    async with student(url) as pupil:
        await pupil.open("gradient_descent", "task=direction")
        await pupil.fill("Your name", name)
        await asyncio.sleep(random.random())  # or it would keep step with the teacher's page
        given_at = time.perf_counter()
        await pupil.run_task("To the right")
        return given_at


def _shown_at(page: Page, name: str) -> float:
    page.wait_for_function(
        """(name) => [...document.querySelectorAll("tr")].some(
            (row) => row.textContent.includes(name) && row.textContent.includes("To the right"))""",
        arg=name,
    )
    return time.perf_counter()


async def _round_trips(url: str) -> list[float]:
    """Each lasts from letting go of a slider at a new rate until the whole page is there."""
    waits: list[float] = []

    async def work(pupil: Student) -> None:
        await asyncio.sleep(random.uniform(0, SECONDS_BETWEEN_MOVES))
        while time.monotonic() < end:
            await pupil.http.post(pupil.presence)
            waits.append(await pupil.release(lr=random.uniform(0.01, 0.04)))
            await asyncio.sleep(min(SECONDS_BETWEEN_MOVES, end - time.monotonic()))

    async with crowd.students(url, crowd.CLASS) as pupils:
        for pupil in pupils:
            await pupil.open("gradient_descent")
        end = time.monotonic() + SECONDS_IN_A_SPELL
        await asyncio.gather(*map(work, pupils))
    return waits
