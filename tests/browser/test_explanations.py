"""Optimizers' equations, the two batches side by side, and the example tables."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.actions import PLOT, button, choose, click_at, settle

VALLEY = "gradient_descent?function=valley&start=-4.5&start_y=1.5"
JITTER = "linear_slope?bias=true&noise=3&loss=mse&lr=0.01"


def result(page, label):
    return page.locator(f'output[aria-label="{label}"]')


def drag(page, name, shares):
    """Yields at each stop, with the button still down."""
    box = page.get_by_role("slider", name=name, exact=True).bounding_box()
    page.mouse.move(box["x"] + box["width"] * shares[0], box["y"] + box["height"] / 2)
    page.mouse.down()
    for share in shares:
        page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2)
        yield
    page.mouse.up()


def test_the_equations_follow_the_player_and_a_drag_without_moving_the_chart(visit):
    page = visit(f"{VALLEY}&optimizer=adam&lr=0.2")
    equations, plot = page.locator(".lab-equations"), page.locator(PLOT).first
    expect(equations).to_contain_text("Adam, step 100")
    settle(page)
    for part in (equations, page.get_by_role("slider", name="β₂", exact=True)):
        expect(part).to_be_in_viewport(ratio=1)
    boxes = plot.bounding_box(), equations.bounding_box()

    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(equations).to_contain_text("0.9 × 0 + 0.1 × (−4.5) = −0.45")
    assert (plot.bounding_box(), equations.bounding_box()) == boxes
    page.keyboard.press("End")

    for _ in drag(page, "β₁", [0.5, 0.1, 0.7]):
        beta = page.get_by_label("β₁, exact value").input_value()
        expect(equations).to_contain_text(f"(1 − {beta}¹⁰⁰)")
        assert (plot.bounding_box(), equations.bounding_box()) == boxes


@pytest.mark.parametrize("page_path", [VALLEY, "gradient_descent?start=-1"])
@pytest.mark.parametrize("optimizer", ["momentum", "nesterov", "adamw"])
def test_the_equations_and_the_legend_fit_the_projector(visit, page_path, optimizer):
    page = visit(f"{page_path}&optimizer={optimizer}&lr=0.02&projector=true")
    button(page, "Reveal the result").click()
    equations = page.locator(".lab-equations")
    expect(equations).to_contain_text("step 100")
    assert equations.evaluate("box => box.scrollWidth <= box.clientWidth")
    entries = page.locator(".lab-main .lab-legend button").all()
    assert len({entry.bounding_box()["y"] for entry in entries}) == 1


def test_the_preset_shows_both_paths_and_a_click_on_the_map_runs_that_point(visit):
    page = visit("gradient_descent")
    choose(page, "Preset", "Momentum in the valley")
    for name in ("Momentum", "SGD", "Carried momentum"):
        expect(button(page.locator(".lab-main"), name)).to_be_visible()
    page.get_by_role("tab", name="Rate and momentum").click()
    plot = page.get_by_role("tabpanel").locator(".js-plotly-plot")
    lr, beta, loss = plot.evaluate(
        "({ data: [cells] }) => [cells.x[40], cells.y[49], cells.customdata[49][40]]"
    )
    click_at(plot, lr, beta)
    expect(page.get_by_label("β, exact value")).to_have_value("0.5")
    expect(result(page, "Final f(x)")).to_have_text(f"{loss:.4f}")


def test_both_batches_maps_follow_the_noise_while_it_is_dragged(visit):
    page = visit(JITTER)
    expect(page.locator(PLOT)).to_have_count(4)
    settle(page)
    left, right = page.locator(PLOT).nth(0), page.locator(PLOT).nth(1)
    expect(left).to_contain_text("Batch of 1")
    expect(right).to_contain_text("Full batch")
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    terrain = right.locator("image")
    before = terrain.get_attribute("href")
    for _ in drag(page, "Noise", [0.3]):
        expect(terrain).not_to_have_attribute("href", before)


def test_the_noisy_sine_overfits_and_iris_then_opens_as_ever(visit):
    page = visit("own_data")
    expect(page.get_by_role("img", name="Noisy sine")).to_be_in_viewport(ratio=1)
    settle(page)
    button(page, "Use the noisy sine").press("Enter")
    expect(result(page, "Rows used")).to_have_text("34")
    button(page, "Train").click()
    expect(result(page, "Verdict")).to_have_text("Overfitting")
    page.get_by_role("tab", name="Table").click()
    button(page, "Use an example").click()
    expect(result(page, "Rows used")).to_have_text("150")
    assert "layers" not in page.url


@pytest.mark.parametrize("size, scheme", [((1366, 1400), "light"), ((390, 2000), "dark")])
@pytest.mark.parametrize("path", [f"{VALLEY}&optimizer=adamw", JITTER, "own_data"])
def test_axe_finds_no_serious_fault_and_nothing_sticks_out(visit, path, size, scheme):
    page = visit(path, size=size, color_scheme=scheme)
    page.locator(f"{PLOT}, .st-key-examples img").first.wait_for()
    settle(page)
    violations = Axe().run(page).response["violations"]
    assert [fault for fault in violations if fault["impact"] in ("serious", "critical")] == []
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
