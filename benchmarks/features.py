"""Each feature through the page, small and large, against the bare library call that it needs."""

import io
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

import pandas as pd
import torch
from playwright.sync_api import Page

from benchmarks import exports
from benchmarks.awkward import HEAVY_FORMULA
from benchmarks.crowd import new_query, warm_server
from benchmarks.pages import HAS_VERDICT, button, new_page, settle, visit
from benchmarks.peers import bare_loop, like_a_worker
from benchmarks.report import compare, seconds_of, unused_number
from benchmarks.table_files import as_csv, as_xlsx, numbers
from core.feedback.comparisons import optimizer_race, other_seeds, scheduler_race
from core.lessons.catalog import LESSONS
from core.lessons.gradient_descent.rate_map import SIZE
from core.lessons.gradient_descent.settings import DescentSettings
from core.steps import finish
from core.tables.load import Reading, load
from core.training.settings import RunSettings
from scripts.harness import chromium

# Draws the main chart's figures afresh, and gives the seconds until they are on screen.
BARE_PLOTLY = """async () => {
    const plots = [...document.querySelectorAll(".lab-main .js-plotly-plot")];
    const boxes = plots.map(() => document.body.appendChild(document.createElement("div")));
    const began = performance.now();
    await Promise.all(plots.map((plot, i) => Plotly.newPlot(boxes[i], plot.data, plot.layout)));
    await new Promise(requestAnimationFrame);
    const seconds = (performance.now() - began) / 1000;
    for (const box of boxes) Plotly.purge(box), box.remove();
    return seconds;
}"""
SKIP = """() => {
    const skip = [...document.querySelectorAll("button")].find(
        (one) => one.textContent === "Skip to the end");
    if (skip && skip !== window.skipped) (window.skipped = skip).click();
}"""
CHART = "document.querySelector('.lab-main [role=figure]')?.ariaLabel"
TABLE_SIZES = ((150, 5), (30_000, 10))


def main() -> None:
    with warm_server() as server, chromium() as browser, new_page(browser) as page, like_a_worker():
        bare_loop(DescentSettings())  # the first optimizer imports much of PyTorch
        for feature in FEATURES:
            feature(page, server.url)


def _until(page: Page, act: Callable[[], object], condition: str) -> float:
    began = time.perf_counter()
    act()
    page.wait_for_function(condition)
    return time.perf_counter() - began


def _loops(runs: Sequence[RunSettings]) -> float:
    return sum(seconds_of(partial(bare_loop, run)) for run in runs)


def changing_page(page: Page, url: str) -> None:
    visit(page, f"{url}/gradient_descent")
    page.wait_for_function(CHART)
    for lesson in ("linear_slope", "iris"):
        link = page.get_by_role("link", name=LESSONS[lesson].title).first
        is_drawn = f"{CHART} && {CHART} !== {page.evaluate(CHART)!r}"
        ours = _until(page, partial(link.dispatch_event, "click"), is_drawn)
        settle(page)
        bare = page.evaluate(BARE_PLOTLY)
        if LESSONS[lesson].starts_by_itself:
            bare += _loops([LESSONS[lesson].default])
        compare(f"changing page to {lesson}", ours, "Plotly and its run", bare)


def races(page: Page, url: str) -> None:
    same, own = (partial(optimizer_race, same_rate=same_rate) for same_rate in (True, False))
    kinds: dict[str, Callable[[Any], Sequence[RunSettings]]] = {
        "Race the schedulers": scheduler_race,
        "Race the optimizers, at the same rate": same,
        "Race the optimizers, each at a rate that suits it": own,
        "Was it luck?": other_seeds,
    }
    for label, runs_of in kinds.items():
        for epochs in (150, 1500):
            # Luck takes the seeds from 0 up, so it is the rate that must be new.
            lr = float(f"0.1000{unused_number()}")
            settings = LESSONS["linear_slope"].default.replace(epochs=epochs, lr=lr)
            settings = settings.replace(seed=unused_number())
            visit(page, f"{url}/linear_slope?epochs={epochs}&lr={lr}&seed={settings.seed}")
            page.wait_for_function(HAS_VERDICT)
            button(page, "Compare").click()
            settle(page)
            is_over = f"!!document.querySelector('.lab-table') && ({HAS_VERDICT})()"
            ours = _until(page, partial(button(page, label).dispatch_event, "click"), is_over)
            bare = _loops([run for run in runs_of(settings) if run != settings])
            compare(f"{label}, {epochs} epochs", ours, "bare loops", bare)


def rate_maps(page: Page, url: str) -> None:
    for steps in (100, 1000):
        visit(page, f"{url}/gradient_descent?steps={steps}")
        tab = page.get_by_role("tab", name="Map", exact=True)
        ours = _until(page, tab.click, "document.querySelector('.heatmaplayer image')")
        bare = seconds_of(partial(_bare_map, steps))
        compare(f"rate map, {steps} steps", ours, "batched autograd", bare)


def _bare_map(steps: int) -> None:
    starts, rates = torch.linspace(-5, 5, SIZE), torch.logspace(-3, -0.3, SIZE)
    x, lr = torch.cartesian_prod(starts, rates).double().T
    for _ in range(steps):
        x.requires_grad_()
        [slope] = torch.autograd.grad((2 * x**2 * x.cos() - 5 * x).sum(), x)
        x = (x.detach() - lr * slope).clamp(-1e3, 1e3)  # the sine of a huge number is slow


def surfaces(page: Page, url: str) -> None:
    for function, steps in (("saddle", 100), ("himmelblau", 1000)):
        visit(page, f"{url}/gradient_descent?function={function}&steps={steps}&lr=0.01")
        switch = page.get_by_text("3-D surface", exact=True)
        ours = _until(page, switch.click, "document.querySelector('.gl-container canvas')")
        settle(page)
        compare(f"3-D surface, {steps} steps", ours, "Plotly", page.evaluate(BARE_PLOTLY))


def formulas(page: Page, url: str) -> None:
    for formula in ("x^4-3x^2+x", HEAVY_FORMULA):
        visit(page, f"{url}/gradient_descent?function=custom")
        page.wait_for_function(CHART)
        box = page.get_by_test_id("stSidebar").get_by_role("textbox").first
        box.fill(formula)
        is_drawn = f"{CHART} !== {page.evaluate(CHART)!r} && ({HAS_VERDICT})()"
        ours = _until(page, partial(box.press, "Enter"), is_drawn)
        bare = _loops([DescentSettings(function="custom", formula=formula)])
        compare(f"a formula of {len(formula)} characters", ours, "a bare loop", bare)


def tables(page: Page, url: str) -> None:
    kinds = {"XLSX": (as_xlsx, pd.read_excel), "CSV": (as_csv, pd.read_csv)}
    for rows, columns in TABLE_SIZES:
        for kind, (write, read) in kinds.items():
            content = write(numbers(rows, columns))
            ours = _upload(page, url, content, rows)
            bare = seconds_of(partial(read, io.BytesIO(content)))
            compare(f"reading {kind}, {rows:,} × {columns}", ours, "pandas", bare)
        settle(page)
        lesson, table = LESSONS["own_data"], finish(load(content, Reading())).selection.dataset
        settings, _ = lesson.starting_settings(lesson.default.replace(table=table))
        compare("  training it", _train(page), "a bare loop", _loops([settings]))


def _upload(page: Page, url: str, content: bytes, rows: int) -> float:
    visit(page, f"{url}/own_data")
    used = "document.querySelector('output[aria-label=\"Rows used\"]')?.textContent"
    with TemporaryDirectory() as folder:
        file = Path(folder, "table")
        file.write_bytes(content)
        choose = partial(page.locator("input[type=file]").set_input_files, file)
        return _until(page, choose, f"{used} === '{rows:,}'")


def _train(page: Page) -> float:
    """A run is played out over four seconds at least, unless it is skipped."""
    train = partial(button(page, "Train").dispatch_event, "click")
    return _until(page, train, f"() => {{ ({SKIP})(); return ({HAS_VERDICT})(); }}")


def digits(page: Page, url: str) -> None:
    for hidden, layers in ((128, 1), (1024, 4)):
        wanted = {"hidden": hidden, "layers": layers, "train_size": 320, "epochs": 1}
        visit(page, f"{url}/mnist?{urlencode(wanted)}&{new_query('mnist')}")
        _train(page)
        page.get_by_role("tab", name="Draw").click()
        pad = page.locator(".lab-pad")
        pad.hover(position={"x": 140, "y": 40})
        settle(page)
        page.mouse.down()
        pad.hover(position={"x": 140, "y": 200})
        ours = _until(page, page.mouse.up, "document.querySelector('[data-testid=stMetric]')")
        model = LESSONS["mnist"].default.replace(**wanted).model_factory()
        bare = seconds_of(partial(model, torch.rand(1, 784)))
        compare(f"reading a drawn digit, {layers} × {hidden} units", ours, "the model", bare)


def exported_files(page: Page, url: str) -> None:
    slope, mnist = LESSONS["linear_slope"], LESSONS["mnist"]
    visit(page, f"{url}/linear_slope")
    page.wait_for_function(HAS_VERDICT)
    exports.measure(page, slope, slope.default)
    seed = unused_number()
    visit(page, f"{url}/mnist?seed={seed}")
    _train(page)
    exports.measure(page, mnist, mnist.default.replace(seed=seed))


FEATURES = (changing_page, races, rate_maps, surfaces, formulas, tables, digits, exported_files)
