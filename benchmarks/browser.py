"""What one person in Chromium waits for."""

import time
from statistics import median

from playwright.sync_api import Page

from benchmarks.peers import tutorial_loop
from scripts.harness import chromium, serve

DRAWN = ".lab-main .scatterlayer path"
# From the release of the slider to the first frame after the chart has new numbers.
RELEASE_TO_PAINT = """() => {
    const plot = document.querySelectorAll(".lab-main .js-plotly-plot")[1];
    const rate = () => plot.data.at(-1).y[0], before = rate();
    window.painted = null;
    addEventListener("pointerup", () => {
        const began = performance.now();
        const look = () => requestAnimationFrame(
            rate() === before ? look : () => { window.painted = performance.now() - began; }
        );
        look();
    }, { once: true, capture: true });
}"""


def main() -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        began = time.perf_counter()
        with serve() as server:
            page.goto(f"{server.url}/gradient_descent")
            page.wait_for_selector(DRAWN, state="attached")
            print(f"launch to first chart: {time.perf_counter() - began:.1f} s")
            time.sleep(10)  # the background workers are still starting
            for lesson in ("gradient_descent", "linear_slope"):
                page.goto(f"{server.url}/{lesson}?lr=0.00001")
                page.wait_for_selector(DRAWN, state="attached")
                print(f"slider release to paint, {lesson}: {_slider(page):.0f} ms")
            ours, theirs = [], []
            for seed in range(3):
                ours.append(_train(page, f"{server.url}/mnist?seed={seed}"))
                theirs.append(tutorial_loop()[0])
            print(
                f"Train to finished: {median(ours):.2f} s; the tutorial loop takes "
                f"{median(theirs):.2f} s ({median(theirs) / median(ours):.2f}×)"
            )


def _slider(page: Page) -> float:
    slider = page.get_by_test_id("stSlider").first
    waits = []
    for _ in range(9):
        time.sleep(0.5)
        knob = slider.get_by_role("slider").locator("xpath=../..").bounding_box()
        assert knob
        x, y = knob["x"] + knob["width"] / 2, knob["y"] + knob["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 9, y, steps=3)
        page.evaluate(RELEASE_TO_PAINT)
        page.mouse.up()
        waits.append(float(page.wait_for_function("window.painted").json_value()))
    return median(waits)


def _train(page: Page, link: str) -> float:
    page.goto(link)
    page.wait_for_selector(".lab-main .main-svg")
    time.sleep(1)
    began = time.perf_counter()
    page.get_by_role("button", name="Train", exact=True).first.click()
    page.wait_for_function("document.querySelector('.st-key-headline').innerText.includes('%')")
    return time.perf_counter() - began
