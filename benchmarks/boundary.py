"""Decision boundary in Chromium: a spiral against a bare loop, a drag, and playback."""

import time
from statistics import median

import torch
from playwright.sync_api import Page

from core.lessons.boundary.lesson import SPIRAL
from core.lessons.boundary.model import cross_entropy, make_data
from scripts.harness import chromium, serve

SPIRAL_LINK = "boundary?dataset=spiral&widths=8,8&epochs=200"
LARGEST_LINK = "boundary?dataset=spiral&widths=8,8,8,8,8,8&features=x,y,x2,y2,xy,sin_x,sin_y"
# Notes when each new picture is drawn, and whether it is of a finished run.
WATCH = """() => {
    window.drawn = [];
    new MutationObserver(() => drawn.push({
        at: performance.now(),
        isResult: !document.querySelector(".lab-player").hidden,
    })).observe(document.querySelector(".lab-network"), {
        subtree: true,
        attributeFilter: ["stroke-width"],
    });
}"""
ENTER_RATE = """(box, rate) => {
    box.value = rate;
    box.dispatchEvent(new Event("change"));
    return performance.now();
}"""


def main() -> None:
    torch.set_num_threads(1)
    with chromium() as browser, serve() as server:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(180_000)
        _open(page, f"{server.url}/{SPIRAL_LINK}")
        _bare_loop()
        time.sleep(10)  # the background workers are still starting
        ours, bare = [], []
        for attempt in range(5):
            ours.append(_release_to_result(page, 0.0301 + attempt / 1000))  # between the stops
            bare.append(_bare_loop())
        print(
            f"spiral, release to result: {median(ours):.2f} s; a bare loop takes "
            f"{median(bare):.2f} s ({median(ours) / median(bare):.2f}×)"
        )
        _open(page, f"{server.url}/boundary")
        print(f"default, during a drag: {_drag(page):.1f} results a second")
        for name, link in (("default", "boundary"), ("largest", LARGEST_LINK)):
            _open(page, f"{server.url}/{link}")
            print(f"{name} network, playback: {_playback(page):.1f} frames a second")


def _open(page: Page, link: str) -> None:
    page.goto(link)
    page.wait_for_selector(".lab-unit canvas")
    page.wait_for_selector(".lab-player:not([hidden])")
    time.sleep(1)
    page.evaluate(WATCH)


def _bare_loop() -> float:
    """The same points, model and updates, with nothing scored or drawn."""
    inputs, labels = make_data(SPIRAL.tables["training"], SPIRAL.feature_names)
    began, model = time.perf_counter(), SPIRAL.model_factory()
    optimizer = torch.optim.Adam(model.parameters(), lr=SPIRAL.lr)
    for _ in range(SPIRAL.epochs):
        for rows in torch.randperm(len(labels)).split(SPIRAL.batch_size):
            optimizer.zero_grad()
            cross_entropy(model(inputs[rows]), labels[rows]).backward()
            optimizer.step()
    return time.perf_counter() - began


def _release_to_result(page: Page, rate: float) -> float:
    page.evaluate("drawn = []")
    began = page.get_by_label("Learning rate, exact value").evaluate(ENTER_RATE, f"{rate:.4f}")
    shown = page.wait_for_function("drawn.find((one) => one.isResult)?.at").json_value()
    time.sleep(1)
    return float(shown - began) / 1000


def _drag(page: Page) -> float:
    """It moves on faster than results can come, so that each is of another rate."""
    track = page.get_by_role("slider", name="Learning rate", exact=True).bounding_box()
    assert track
    x, y = track["x"] + track["width"] / 4, track["y"] + track["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for pixels in range(140):
        page.mouse.move(x + pixels, y)
        time.sleep(0.02)
    per_second = _drawn_per_second(page)
    page.mouse.up()
    return per_second


def _playback(page: Page) -> float:
    page.get_by_role("button", name="Play", exact=True).click()
    time.sleep(3)
    return _drawn_per_second(page)


def _drawn_per_second(page: Page) -> float:
    times: list[float] = page.evaluate("drawn.map((one) => one.at)")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])
