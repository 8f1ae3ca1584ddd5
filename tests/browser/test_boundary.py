import re
from itertools import combinations
from urllib.parse import parse_qs, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.actions import button, metric

OUTPUT = "document.querySelector('.lab-plane canvas').toDataURL()"


def opened(visit, query="", **options):
    page = visit(f"boundary?{query}", **options)
    expect(page.locator(".lab-unit").first).to_be_visible()
    expect(button(page, "Play")).to_be_visible()
    return page


def wait_for_link(page, name, value):
    page.wait_for_url(lambda url: parse_qs(urlsplit(url).query).get(name, [""]) == [value])


def click_plane(page, x, y):
    plane = page.locator(".lab-plane")
    side = plane.bounding_box()["width"]
    plane.click(position={"x": (x + 4) / 8 * side, "y": (4 - y) / 8 * side})


@pytest.mark.parametrize("query", ["", "widths=8,8,8,8,8,8&epochs=2", "projector=true"])
def test_the_first_screen_holds_the_picture_and_the_whole_loss_chart(visit, query):
    page = opened(visit, query)
    for part in (".lab-network", ".lab-plane", ".lab-main .xtitle", ".lab-player"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("button", name="Train", exact=True)).to_have_count(0)


@pytest.mark.parametrize(
    "query", ["task=bend&projector=true", "epochs=2&keep=lr:0.01&keep=lr:0.1&keep=lr:0.3"]
)
def test_the_plane_stays_large_beside_a_task_or_a_race(visit, query):
    page = visit(f"boundary?{query}")
    expect(page.locator(".lab-unit canvas").first).to_be_attached()
    if "keep" in query:
        expect(page.locator(".lab-main .xtitle, .lab-main .x4title").first).to_be_visible()
    expect(page.locator(".lab-plane")).to_be_in_viewport(ratio=0.99)
    page.wait_for_function("document.querySelector('.lab-plane').clientWidth > 250")
    # The task has nothing to play yet, and the race's charts have their own titles.
    expect(button(page, "Play" if "task" in query else "Rate 0.1")).to_have_count(0)


def test_edits_on_the_diagram_reach_the_link_and_back_undoes_them(visit):
    page = opened(visit, "widths=none")
    expect(metric(page, "Verdict")).to_have_text("Only guessing")
    button(page, "Add a layer").click()
    button(page, "Add a unit to layer 1").dblclick()
    wait_for_link(page, "widths", "6")
    expect(page.locator(".lab-unit")).to_have_count(2 + 6)
    expect(metric(page, "Verdict")).to_have_text("Converged")
    button(page, "Feature xy").click()
    expect(page.locator(".lab-unit")).to_have_count(3 + 6)
    page.go_back()
    expect(page.locator(".lab-unit")).to_have_count(2 + 6)
    expect(page.get_by_role("textbox", name="Hidden layers")).to_have_value("6")


def test_points_are_added_and_removed_by_hand(visit):
    page = opened(visit, "epochs=2&points=20")
    button(page, "Add blue points").click()
    click_plane(page, -3.5, 3.5)
    click_plane(page, 3.5, -3.5)
    wait_for_link(page, "added", "-3.5:3.5:blue,3.5:-3.5:blue")
    expect(page.locator(".lab-boundary")).to_have_attribute("aria-label", re.compile("the 12 tr"))
    button(page, "Remove points").click()
    click_plane(page, -3.5, 3.5)
    wait_for_link(page, "added", "3.5:-3.5:blue")
    button(page, "Undo all changes to the points").click()
    wait_for_link(page, "added", "")


def test_scrubbing_moves_the_boundary_and_the_chain_rule_both_ways(visit):
    page = opened(visit)
    weight = page.locator(".lab-network path").nth(5)
    end = (
        "path => { const p = path.getPointAtLength(path.getTotalLength() - 3); return [p.x, p.y] }"
    )
    x, y = weight.evaluate(end)
    page.locator(".lab-network").click(position={"x": x, "y": y})
    chain = page.get_by_role("region", name="Backpropagation")
    expect(chain).to_contain_text("update 280")
    expect(chain).to_contain_text("its input, y")
    expect(page.locator(".lab-network b:not(:empty)")).to_have_count(1 + 3 + 1)
    trained = page.evaluate(OUTPUT)
    button(page, "To the start").click()
    expect(chain).to_contain_text("update 0")
    assert page.evaluate(OUTPUT) != trained
    untrained = page.evaluate(OUTPUT)
    button(page, "Play").click()
    page.wait_for_function(f"ends => !ends.includes({OUTPUT})", arg=[untrained, trained])
    expect(chain).to_contain_text("update 280")
    assert page.evaluate(OUTPUT) == trained


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_keyboard_reaches_weights_and_points_and_axe_agrees(visit, scheme):
    page = opened(visit, "widths=6,6&activation=relu&lr=3", color_scheme=scheme)
    page.get_by_role("application", name="Weights").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator(".lab-status")).to_contain_text("unit 2 of layer 1 to unit 1 of layer 2")
    expect(page.locator(".lab-status")).to_contain_text(re.compile(r"\(bias −?\d"))
    expect(page.locator(".lab-bias")).to_have_count(6 + 6 + 1)
    page.keyboard.press("Enter")
    chain = page.get_by_role("region", name="Backpropagation")
    expect(chain).to_contain_text("slope of ReLU")
    assert Axe().run(page, ".lab-boundary").response["violations"] == []
    page.keyboard.press("Escape")
    expect(chain).to_be_hidden()

    button(page, "Add orange points").press("Enter")
    for _ in range(3):
        page.keyboard.press("Shift+Tab")
    expect(page.get_by_role("application", name="The plane")).to_be_focused()
    for key in ("Shift+ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    wait_for_link(page, "added", "1:0.2:orange")


def test_a_phone_shows_the_chain_rule_after_a_tap(visit):
    page = opened(visit, size=(390, 844), has_touch=True, is_mobile=True)
    page.locator(".lab-plane").tap()
    chain = page.get_by_role("region", name="Backpropagation")
    expect(chain).to_be_in_viewport()
    expect(chain).to_have_css("font-size", "16px")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390


def test_a_long_run_streams(visit):
    page = visit("boundary?dataset=spiral&widths=8,8&epochs=2000&batch_size=4")
    expect(page.locator(".lab-unit").first).to_be_visible()
    early = page.evaluate(OUTPUT)
    page.wait_for_function(f"early => {OUTPUT} !== early", arg=early)
    expect(metric(page, "Verdict")).to_have_text("–")


def test_on_the_projector_a_deep_networks_gradients_are_large_and_apart(visit):
    page = visit("boundary?widths=4,4,4,4,4,4&activation=sigmoid&epochs=2&projector=true")
    button(page, "Reveal the result").click()
    expect(metric(page, "Verdict")).to_be_visible()
    page.locator(".lab-network").press("Enter")
    tags = page.locator(".lab-network b:not(:empty)")
    expect(tags.first).to_have_css("font-size", "18px")
    boxes = tags.evaluate_all("tags => tags.map((tag) => tag.getBoundingClientRect().toJSON())")
    assert len(boxes) > 1
    for a, b in combinations(boxes, 2):
        side_by_side = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert side_by_side or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
