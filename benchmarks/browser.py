"""What one person in Chromium waits for and fetches, and how a curve follows their hand."""

import subprocess
import sys
import time
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from benchmarks import dragging
from benchmarks.crowd import warm_server
from benchmarks.pages import CURVE, new_page, settle
from benchmarks.peers import ONE_STEP
from benchmarks.report import compare, seconds_of
from scripts.harness import chromium, serve

LAUNCHES = 3


def main() -> None:
    with chromium() as browser:
        rounds = [(_launch(browser), seconds_of(_bare_process)) for _ in range(LAUNCHES)]
        ours, bare = map(median, zip(*rounds, strict=True))
        compare("launch to first chart", ours, "a process that makes one step", bare)
    with warm_server() as server, chromium() as browser:
        with new_page(browser) as page:
            first, second = (_kilobytes(page, server.url) for _ in range(2))
        compare("a second visit", second, "the first", first, "kB")
        dragging.measure(browser, server.url)


def _launch(browser: Browser) -> float:
    with new_page(browser) as page:
        began = time.perf_counter()
        with serve() as server:
            page.goto(f"{server.url}/gradient_descent", wait_until="commit")
            page.wait_for_selector(CURVE, state="attached")
            return time.perf_counter() - began


def _bare_process() -> None:
    # The app has not ended when its chart shows, so this must not be timed as it shuts down.
    subprocess.run([sys.executable, "-c", f"{ONE_STEP}import os; os._exit(0)"], check=True)


def _kilobytes(page: Page, url: str) -> float:
    """Of the home page and then a lesson, with headers. The websocket's count uncompressed."""
    sizes: list[float] = []

    def count_frame(event: dict[str, Any]) -> None:
        sizes.append(len(event["response"]["payloadData"]) * 3 / 4)  # it is given in Base64

    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on("Network.webSocketFrameReceived", count_frame)
    page.goto(url)
    page.get_by_role("link", name="Gradient descent").first.wait_for()
    settle(page)
    page.get_by_role("link", name="Gradient descent").first.click()
    page.wait_for_selector(".lab-band span")
    page.wait_for_selector(CURVE, state="attached")
    page.wait_for_timeout(1000)
    page.goto("about:blank")
    network.detach()
    return sum(sizes) / 1000
