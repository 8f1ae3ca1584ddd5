"""How many different curves Chromium draws in a second of a drag, alone and in a class."""

import asyncio
import multiprocessing
import time
from multiprocessing.connection import Connection
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks import crowd
from benchmarks.pages import CURVE, new_page
from benchmarks.report import compare

LESSONS = ("gradient_descent", "linear_slope")
SECONDS_IN_CLASS = 4 * crowd.SECONDS_FOR_A_DRAG
# At each frame of the screen, it notes the lines that are in the chart.
WATCH = """() => {
    window.seen = [];
    const look = () => {
        const lines = document.querySelectorAll(".lab-main .scatterlayer .js-line");
        seen.push(Array.from(lines, (line) => line.getAttribute("d")).join());
        window.watching = requestAnimationFrame(look);
    };
    look();
}"""
# Playwright moves its mouse about 25 times a second, and a real one reports at every frame.
SWEEP = """async (slider, [seconds, secondsAcross]) => {
    const began = performance.now();
    for (let elapsed = 0; elapsed < seconds; elapsed = (performance.now() - began) / 1000) {
        const stop = Math.round(slider.max * (1 - Math.abs((elapsed / secondsAcross) % 2 - 1)));
        if (stop !== slider.valueAsNumber) {
            slider.value = stop;
            slider.dispatchEvent(new Event("input"));
        }
        await new Promise(requestAnimationFrame);
    }
}"""
COUNT = """() => {
    cancelAnimationFrame(watching);
    return seen.filter((lines, i) => i > 0 && lines !== seen[i - 1]).length;
}"""
BAND_IS_WHOLE = """async () => {
    const boot = document.querySelector("script[src$='boot.js']");
    const { connection } = await import(new URL("connection.js", boot.src));
    return (await connection.post("band")).isWhole;
}"""


def measure(browser: Browser, url: str) -> None:
    with new_page(browser) as page:
        for lesson in LESSONS:
            rounds = []
            for _ in range(3):
                open_lesson(page, url, lesson, crowd.new_query(lesson))
                rounds.append(drag(page, crowd.SECONDS_FOR_A_DRAG))
            alone, screen = median(rounds), crowd.SCREEN_FRAMES_PER_SECOND
            compare(f"{lesson}, dragged at once", alone, "the screen", screen, "a second")
            while not page.evaluate(BAND_IS_WHOLE):
                time.sleep(0.4)
            warm = drag(page, crowd.SECONDS_FOR_A_DRAG)
            compare("  once its band is whole", warm, "the screen", screen, "a second")
            for shares_link in (True, False):
                own, others = in_class(page, url, lesson, shares_link)
                name = "all on one new link" if shares_link else "each on a link of their own"
                compare(f"  in class, {name}", own, "alone", alone, "a second")
                compare("    the slowest", min(others), "the median", median(others), "a second")


def open_lesson(page: Page, url: str, lesson: str, query: str) -> None:
    page.goto(f"{url}/{lesson}?{query}&lr=0.00001")
    page.wait_for_selector(CURVE, state="attached")


def drag(page: Page, seconds: float) -> float:
    """The knob goes by the clock, as a hand does, however far the chart may lag."""
    slider = page.get_by_role("slider", name="Learning rate", exact=True)
    track = slider.bounding_box()
    assert track
    page.mouse.move(track["x"] + 10, track["y"] + track["height"] / 2)
    page.mouse.down()
    page.evaluate(WATCH)
    began = time.monotonic()
    slider.evaluate(SWEEP, [seconds, crowd.SECONDS_FOR_A_DRAG])
    curves: int = page.evaluate(COUNT)
    elapsed = time.monotonic() - began
    page.mouse.up()
    return curves / elapsed


def in_class(page: Page, url: str, lesson: str, shares_link: bool) -> tuple[float, list[float]]:
    """The browser's frames a second, and each simulated student's."""
    queries = [crowd.new_query(lesson) for _ in range(crowd.CLASS)]
    if shares_link:
        queries = queries[:1] * crowd.CLASS
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    # In a process of their own, or they would hold up the mouse.
    others = context.Process(target=_run_class, args=(url, lesson, queries[1:], theirs))
    others.start()
    theirs.close()
    ours.recv()
    open_lesson(page, url, lesson, queries[0])
    ours.send("drag")
    own, rates = drag(page, SECONDS_IN_CLASS), ours.recv()
    others.join()
    return own, rates


def _run_class(url: str, lesson: str, queries: list[str], line: Connection) -> None:
    async def lesson_in_class() -> None:
        async with crowd.students(url, len(queries)) as pupils:
            for pupil, query in zip(pupils, queries, strict=True):
                await pupil.open(lesson, query)
            async with crowd.training_meanwhile(url):
                line.send("ready")
                await asyncio.to_thread(line.recv)
                line.send(await asyncio.gather(*(crowd.drag(p, SECONDS_IN_CLASS) for p in pupils)))

    crowd.within(180, lesson_in_class())
