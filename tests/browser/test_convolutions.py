import json
import os
import re
import subprocess
import sys

import pytest
import torch
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from core.data import mnist
from core.export.keras import keras_code
from core.lessons.mnist.lesson import CONVOLUTION, LESSON
from core.lessons.mnist.model import to_inputs
from core.lessons.mnist.readings import example_of
from tests.browser.actions import button, settle
from tests.core.export.exporting import lay_out_files
from tests.helpers import trained

SHORT = LESSON.default.replace(model="conv", lr=0.01, epochs=1, train_size=1500)
LINK = "mnist?model=conv&lr=0.01&epochs=1&train_size=1500"
BOTH = f"{LINK}&keep=model:dense"


def train(page):
    button(page, "Train").click()
    expect(button(page, "Continue")).to_be_visible(timeout=300_000)


def open_tab(page, name, part):
    settle(page)
    page.get_by_role("tab", name=name).click()
    expect(page.locator(part).first).to_be_visible()
    settle(page)


def result(page, label):
    return page.get_by_role("status", name=label, exact=True)


def model_of(settings):
    return settings.trained(trained(settings).weights).model.eval().requires_grad_(False)


def test_the_preset_reaches_99_percent_on_the_test_set():
    problem = CONVOLUTION.trained(trained(CONVOLUTION).weights)
    assert problem.score(problem.test_set())["accuracy"] >= 0.99


def test_only_shifted_images_solve_the_challenge():
    task = LESSON.tasks["augment"]
    [start] = task.settings(LESSON.default)
    for changes in ({}, {"dropout": 0.3}, {"batch_size": 16}, task.solution):
        run = start.replace(**changes)
        judgement = task.judge(LESSON.advice, [(run, trained(run).history)], None)
        assert judgement.success == (changes == task.solution)


def test_keras_learns_as_well(tmp_path):
    runs = [SHORT.replace(validation=0.01, shift=shift, weight_decay=1e-4) for shift in (0, 2)]
    lay_out_files(SHORT, tmp_path)
    report = "print(json.dumps([model.count_params(), history.history['loss'][-1]]))\n"
    code = "".join(keras_code(LESSON.program, run) + report for run in runs)
    environment = os.environ | {"KERAS_BACKEND": "torch", "KERAS_HOME": str(tmp_path)}
    output = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, encoding="utf-8"
    )
    reports = re.findall(r"^\[\d+, .*\]$", output, re.MULTILINE)
    for run, line in zip(runs, reports, strict=True):
        loss = trained(run).history.last("loss")
        assert json.loads(line) == [18_378, pytest.approx(loss, rel=0.25)]


def test_digits_lead_the_page_and_turn_right(visit):
    page = visit(LINK)
    expect(page.locator(".lab-wall b")).to_have_text(["?"] * 24)
    train(page)
    answers = model_of(SHORT)(to_inputs(mnist("train")[0][-24:])).argmax(dim=1)
    expect(page.locator(".lab-wall b")).to_contain_text([str(one) for one in answers.tolist()])
    expect(page.locator(".lab-filters canvas")).to_have_count(16)
    expect(page.locator(".lab-main")).to_be_in_viewport(ratio=1)
    wall, *others = (box.bounding_box() for box in page.locator(".lab-panels > *").all())
    assert all(wall["width"] > other["width"] for other in others)
    right = page.locator(".lab-wall .right")
    assert right.count() > 20
    page.get_by_label("Position in the run").fill("1")
    expect(page.locator(".lab-digits")).to_contain_text("After 1 update:")
    assert right.count() < 10


def test_a_cell_is_explained_by_pointer_and_by_keys(visit):
    page = visit(LINK)
    train(page)
    open_tab(page, "Feature maps", ".lab-layer")
    inputs = to_inputs(mnist("train")[0][example_of(3, 0)][None])

    def assert_explained(place, value):
        sentence = page.locator(".lab-cell p")
        expect(sentence).to_contain_text(place)
        numbers = sentence.inner_text().replace("−", "-").partition("add up to")[2]
        total, bias, shown = map(float, re.findall(r"-?\d+(?:\.\d+)?", numbers))
        assert shown == pytest.approx(float(value), abs=0.006)
        assert total + bias == pytest.approx(shown, abs=0.02)

    model, layers = model_of(SHORT), page.locator(".lab-layer")
    for layer, modules, side in ((1, 2, 24), (3, 5, 8)):
        maps, box = model[:modules](inputs)[0], layers.nth(layer).locator("div").nth(2)
        cell = box.bounding_box()["width"] / side
        box.click(position={"x": 5.5 * cell, "y": 6.5 * cell})
        assert_explained("Map 3, row 7, column 6", maps[2, 6, 5])
        for key in ("ArrowUp", "ArrowRight", "PageDown"):
            page.keyboard.press(key)
        assert_explained("Map 4, row 6, column 7", maps[3, 5, 6])
    page.keyboard.press("Tab")
    expect(page.locator(".lab-cell p")).to_contain_text("the largest of the four")
    page.keyboard.press("Tab")
    assert_explained("The score for 3", model(inputs)[0, 3])

    page.get_by_text("Draw one", exact=True).click()
    pad = page.get_by_label("Drawing pad")
    for key in ["Space", *["ArrowDown"] * 8, "Space"]:
        pad.press(key)
    expect(page.get_by_text("Scores: it reads a 1")).to_be_visible()


def test_both_networks_answer_a_sliding_digit_without_the_server(visit):
    page = visit(BOTH)
    open_tab(page, "Slide", "text=This needs a dense network and a convolutional network")
    train(page)  # the open tab fills in when the runs end
    expect(result(page, "Dense reads")).to_be_visible()
    settle(page)
    page.context.set_offline(True)
    for _ in range(4):
        page.get_by_role("slider", name="Slide the digit").press("ArrowRight")
    image = torch.zeros(1, 28, 28, dtype=torch.uint8)
    image[0, :, 4:] = mnist("train")[0][example_of(3, 0), :, :-4]
    for name, settings in (("Convolution", SHORT), ("Dense", SHORT.replace(model="dense"))):
        share, digit = model_of(settings)(to_inputs(image))[0].softmax(0).max(0)
        expect(result(page, f"{name} reads")).to_have_text(f"{digit} ({share:.0%})")


def test_a_dense_network_offers_a_convolution_beside_it(visit):
    page = visit("mnist?epochs=1&train_size=500")
    train(page)
    open_tab(page, "Feature maps", "text=This needs a convolutional network")
    button(page, "Train a convolutional network").click()
    expect(page).to_have_url(re.compile("model=conv.*keep=.*model:dense"))
    button(page, "Stop").click()


@pytest.mark.parametrize(("scheme", "size"), [("light", (1366, 2600)), ("dark", (390, 3000))])
def test_axe_finds_no_fault_and_nothing_is_too_wide(visit, scheme, size):
    page = visit(BOTH, size=size, color_scheme=scheme)
    train(page)
    page.get_by_label("Position in the run").fill("6")  # with right and wrong answers
    tabs = {"Mistakes": "text=most confident", "Feature maps": ".lab-layer", "Slide": ".lab-slide"}
    for name, part in tabs.items():
        open_tab(page, name, part)
        page.mouse.move(0, 0)
        page.wait_for_timeout(700)  # fades have a lower contrast on the way
        faults = Axe().run(page).response["violations"]
        serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
        assert [(f["id"], node["html"]) for f in serious for node in f["nodes"]] == []
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= size[0]
