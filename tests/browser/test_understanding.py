import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PLOT, button, choose, click_at, metric, points, settle, type_in
from tests.helpers import until


def test_three_clicks_show_what_a_schedule_gains_and_how_much_was_luck(visit):
    page = visit("linear_slope")
    for name in ("Compare", "A schedule against both fixed rates", "Was it luck?"):
        settle(page)
        button(page, name).click()
    expect(
        page.get_by_text("Seed by seed, the current run ends with a lower loss")
    ).to_be_in_viewport()
    expect(page.locator(".lab-comparison tbody tr")).to_have_count(3)
    expect(page.locator(".lab-main")).to_be_in_viewport(ratio=1)


def test_clicking_the_map_runs_that_point(visit):
    page = visit("gradient_descent")
    page.get_by_role("tab", name="Map").click()
    for start, lr, verdict in [(-3, 0.01, "Local minimum"), (0, 0.3, "Diverged")]:
        click_at(page.locator(".st-key-map .js-plotly-plot"), start, lr)
        expect(metric(page, "Verdict")).to_have_text(verdict)
        settle(page)


def test_a_heavy_map_shows_its_progress_and_can_be_cancelled(visit):
    formula = quote("x^2+" + "+".join(f"sin({n}x)/{n * n}" for n in range(2, 12)))
    page = visit(f"gradient_descent?function=custom&formula={formula}&steps=1000")
    page.get_by_role("tab", name="Map").click()
    expect(page.get_by_text(re.compile(r"Running every point: \d+%"))).to_be_visible()
    button(page, "Cancel").click()
    expect(button(page, "Start again")).to_be_visible()
    type_in(page, "Steps, exact value", "5")
    expect(page.locator(".st-key-map .js-plotly-plot")).to_be_visible()


def test_a_click_on_the_sweep_takes_that_rate(visit):
    page = visit("gradient_descent?function=parabola&start=5&steps=10")
    page.get_by_role("tab", name="Rate sweep").click()
    plot = page.locator(".st-key-gradient_descent_sweep .js-plotly-plot")
    converged = "plot => plot.data.find((trace) => trace.name === 'Converged')"
    until(lambda: plot.evaluate(converged))
    trace = plot.evaluate(converged)
    rate = trace["x"][0]
    click_at(plot, rate, trace["y"][0])
    expect(page.get_by_label("Learning rate, exact value")).to_have_value(str(rate))
    final_x = metric(page, "Final x")
    until(lambda: float(final_x.inner_text()) == pytest.approx(5 * (1 - 2 * rate) ** 10, abs=1e-4))


NOTE_STATUS = """() => new MutationObserver(() => {
    window.announced ??= document.querySelector(".lab-panel [role=status]")?.textContent;
}).observe(document.body, { subtree: true, childList: true })"""


def test_a_race_plays_on_a_contour_map_and_on_a_surface(visit):
    page = visit("gradient_descent")
    choose(page, "Preset", "Narrow valley")
    plot = page.locator(PLOT).first
    click_at(plot, 4, -1)
    expect(page).to_have_url(re.compile(r"start=4&start_y=-1"))
    button(page, "Compare").click()
    button(page, "Race the optimizers, at the same rate").click()
    expect(page.locator(".lab-comparison tbody tr")).to_have_count(7)
    page.evaluate(NOTE_STATUS)
    page.get_by_text("3-D surface").click()
    expect(plot.locator("canvas").first).to_be_visible()
    assert page.evaluate("announced") == "Drawing the surface…"
    page.get_by_label("Position in the run").fill("9")
    assert points(plot, "Adam") == 10


def test_an_own_formula_is_typeset_and_descended(visit):
    page = visit("gradient_descent?function=custom")
    type_in(page, "Formula", "2x²cos(x) − 5x")
    expect(metric(page, "Final x")).to_have_text("3.7830")
    expect(page.locator(".lab-formula math")).to_contain_text("cos")
