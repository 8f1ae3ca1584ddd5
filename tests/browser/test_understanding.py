import re

from playwright.sync_api import expect

from tests.browser.actions import PLOT, button, choose, click_at, metric, points, settle, type_in


def test_three_clicks_show_what_a_schedule_gains_and_how_much_was_luck(visit):
    page = visit("linear_slope")
    for name in ("Compare", "A schedule against both fixed rates", "Was it luck?"):
        settle(page)
        button(page, name).click()
    expect(
        page.get_by_text("Seed by seed, the current run ends with a lower loss")
    ).to_be_in_viewport()
    expect(page.locator(".st-key-comparison tbody tr")).to_have_count(3)
    expect(page.locator(".lab-main")).to_be_in_viewport(ratio=1)


def test_clicking_the_map_runs_that_point(visit):
    page = visit("gradient_descent")
    page.get_by_role("tab", name="Map").click()
    for start, lr, verdict in [(-3, 0.01, "Local minimum"), (0, 0.3, "Diverged")]:
        click_at(page.locator(".st-key-map .js-plotly-plot"), start, lr)
        expect(metric(page, "Verdict")).to_have_text(verdict)
        settle(page)


def test_a_race_plays_on_a_contour_map_and_on_a_surface(visit):
    page = visit("gradient_descent")
    choose(page, "Preset", "Narrow valley")
    plot = page.locator(PLOT).first
    click_at(plot, 4, -1)
    expect(page).to_have_url(re.compile(r"start=4&start_y=-1"))
    button(page, "Compare").click()
    button(page, "Race the optimizers, at the same rate").click()
    expect(page.locator(".st-key-comparison tbody tr")).to_have_count(7)
    page.get_by_text("3-D surface").click()
    expect(plot.locator("canvas").first).to_be_visible()
    page.get_by_label("Position in the run").fill("9")
    assert points(plot, "Adam") == 10


def test_an_own_formula_is_typeset_and_descended(visit):
    page = visit("gradient_descent?function=custom")
    type_in(page, "Formula", "2x²cos(x) − 5x")
    expect(metric(page, "Final x")).to_have_text("3.7830")
    expect(page.locator(".st-key-sentence .katex")).to_contain_text("cos")
