"""The curve follows the hand."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PLOT,
    button,
    choose,
    drag_to,
    knob_at,
    link_of,
    metric,
    pixel_of,
    results,
    settle,
    slider,
    train,
    type_in,
)
from tests.helpers import until

RATE = "Learning rate"
CURVES = "plots => plots.map((plot) => plot.data.map(({ name, x, y }) => [name, x, y]))"
GHOST = "Without the last change"


def query(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def opened(visit, path, **options):
    page = visit(path, **options)
    expect(metric(page, "Verdict")).not_to_have_text("–")
    settle(page)
    return page


def assert_equals_its_link(visit, page):
    def seen(page):
        return results(page), page.locator(PLOT).evaluate_all(CURVES)

    fresh = opened(visit, link_of(page))
    until(lambda: seen(page) == seen(fresh), seconds=30)


def test_the_verdict_changes_before_the_mouse_lets_go_and_what_stays_is_the_link(visit):
    page = opened(visit, "gradient_descent?lr=0.04")
    expect(metric(page, "Verdict")).to_have_text("Converged")
    drag_to(page, RATE, 0.06)
    expect(metric(page, "Verdict")).to_have_text("Oscillating")
    assert query(page)["lr"] == "0.04"
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"lr=0\.06"))
    expect(metric(page, "Verdict")).to_have_text("Oscillating")
    assert_equals_its_link(visit, page)


SHAPES_HERE_AND_AFRESH = """async (plot) => {
    const shapes = (root) => Array.from(
        root.querySelectorAll(".scatterlayer :is(.js-line, .point)"),
        (one) => [one.getAttribute("d"), one.getAttribute("transform"), one.style.stroke],
    );
    const fresh = document.body.appendChild(document.createElement("div"));
    await Plotly.newPlot(fresh, structuredClone(plot.data), structuredClone(plot.layout));
    const both = [shapes(plot), shapes(fresh)];
    fresh.remove();
    return both;
}"""


@pytest.mark.parametrize("lesson", ["gradient_descent", "linear_slope"])
def test_moved_traces_look_as_if_plotly_had_drawn_them_afresh(visit, lesson):
    page = opened(visit, f"{lesson}?lr=0.002")
    drag_to(page, RATE, 0.003)
    page.wait_for_timeout(1000)
    before = results(page)
    x, y = knob_at(page, RATE)
    page.mouse.move(x + 3, y)
    until(lambda: results(page) != before)
    for plot in page.locator(PLOT).all():
        here, afresh = plot.evaluate(SHAPES_HERE_AND_AFRESH)
        assert here == afresh != []


def test_a_lower_rate_after_an_overflow_starts_afresh(visit):
    page = opened(visit, "gradient_descent?lr=0.2")
    type_in(page, "Learning rate, exact value", "0.05")
    expect(metric(page, "Final x")).to_have_text("3.7830")


def test_by_touch(visit):
    page = opened(visit, "gradient_descent?lr=0.04", has_touch=True)
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", knob_at(page, RATE))
    drag_to(page, RATE, 0.06, move=lambda x, y: touch("touchMove", (x, y)))
    expect(metric(page, "Verdict")).not_to_have_text("Converged")
    assert query(page)["lr"] == "0.04"
    touch("touchEnd")
    until(lambda: page.wait_for_timeout(20) or float(query(page)["lr"]) >= 0.06)
    assert_equals_its_link(visit, page)


def test_by_arrow_keys(visit):
    page = opened(visit, "gradient_descent?lr=0.05")
    slider(page).focus()
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(metric(page, "Verdict")).to_have_text("Oscillating")
    expect(page).to_have_url(re.compile(r"lr=0\.055"))
    settle(page)
    expect(slider(page)).to_be_focused()


@pytest.mark.parametrize(
    ("path", "label", "value"),
    [
        ("linear_slope?lr=0.001", "Epochs", 1000),
        ("linear_slope?scheduler=drop&epochs=150", "Drop at", 40),
        ("five_steps?end=true", RATE, 0.00003),
    ],
)
def test_other_sliders_and_lessons_follow_too(visit, path, label, value):
    page = opened(visit, path)
    before, link = results(page), page.url
    drag_to(page, label, value)
    until(lambda: results(page) != before)
    page.mouse.up()
    expect(page).not_to_have_url(link)
    assert_equals_its_link(visit, page)


@pytest.mark.parametrize(
    ("path", "to", "start"),
    [
        ("gradient_descent?lr=0.01", (-3, 0), {"start": -3}),
        ("gradient_descent?function=himmelblau&lr=0.01", (-3, 3), {"start": -3, "start_y": 3}),
    ],
    ids=["curve", "map"],
)
def test_the_start_is_a_handle(visit, path, to, start):
    page = opened(visit, path)
    before, link = results(page), page.url
    page.get_by_role("button", name="Start: ").hover()
    page.mouse.down()
    page.mouse.move(*pixel_of(page.locator(PLOT).first, *to), steps=5)
    until(lambda: results(page) != before)
    assert page.url == link
    page.mouse.up()
    expect(page).not_to_have_url(link)
    assert {name: float(query(page)[name]) for name in start} == pytest.approx(start, abs=0.05)
    assert_equals_its_link(visit, page)


def test_a_slow_network_gives_no_stale_or_mixed_frame(visit):
    page = opened(visit, "gradient_descent?function=parabola&start=5&steps=10&lr=0.001")
    page.evaluate("""() => {
        const quick = fetch;
        let calls = 0;
        window.fetch = async (url, options) => {
            const response = await quick(url, options);
            const delay = url.endsWith?.("/preview") ? [900, 50, 400][calls++ % 3] : 0;
            await new Promise((wake) => setTimeout(wake, delay));
            return response;
        };
        window.seen = [];
        new MutationObserver(() => seen.push([
            document.querySelector("output").textContent,
            document.querySelector(".lab-caption").textContent,
        ])).observe(document.querySelector(".lab-results"), { subtree: true, childList: true });
    }""")
    drag_to(page, RATE, 0.1)
    expect(metric(page, "Final x")).not_to_have_text("4.9009")
    page.mouse.move(knob_at(page, RATE)[0] + 8, knob_at(page, RATE)[1], steps=4)
    page.mouse.up()
    expect(page).not_to_have_url(re.compile(r"lr=0\.001"))
    page.wait_for_timeout(1500)  # for a late frame to arrive
    seen = page.evaluate("seen")
    final_xs = [float(x) for x, _ in seen]
    assert final_xs == sorted(final_xs, reverse=True)
    assert final_xs[-1] == pytest.approx(5 * (1 - 2 * float(query(page)["lr"])) ** 10, abs=1e-4)
    assert [float(caption.split()[-1]) for _, caption in seen] == pytest.approx(final_xs, abs=1e-3)


def test_a_value_typed_while_the_chart_still_loads_is_not_lost(visit):
    page, held = visit("glossary"), []
    page.route("**/plotly.min.js", lambda route: held.append(route))
    page.goto(page.url.replace("glossary", "linear_slope"), wait_until="commit")
    expect(slider(page)).to_be_disabled()
    until(lambda: page.wait_for_timeout(20) or held)
    for route in held:
        route.continue_()
    type_in(page, "Learning rate, exact value", "0.001")
    expect(metric(page, "Slope")).to_have_text("1.2140")


def test_the_band_says_where_the_verdict_changes(visit):
    page = opened(visit, "gradient_descent")
    band = page.get_by_role("img", name="Verdict by rate")
    expect(band).to_have_accessible_name(re.compile("to 0.052; Oscillating from 0.055"))


@pytest.mark.parametrize("scheduler", ["constant", "cosine"])
def test_branching_on_a_quick_page(visit, scheduler):
    page = opened(visit, f"linear_slope?epochs=150&scheduler={scheduler}")
    page.get_by_label("Position in the run").fill("50")
    button(page, "Branch here").click()
    hint = page.locator(".lab-steering")
    expect(hint).to_contain_text("from update 50 on")
    if scheduler == "cosine":
        expect(hint).to_contain_text("replaces “Cosine”")
    drag_to(page, RATE, 0.001)
    page.mouse.up()
    expect(page).to_have_url(re.compile("scheduler=by_hand"))
    assert query(page)["changes"].split(",")[-1].startswith("50:0.00")
    expect(button(page, GHOST if scheduler == "constant" else "Cosine")).to_be_visible()
    assert_equals_its_link(visit, page)


def test_steering_a_network_while_it_trains(visit):
    page = visit("iris?seed=11")
    button(page, "Train").click()
    expect(page.locator(".lab-caption")).to_contain_text("After epoch")
    drag_to(page, RATE, 0.12)
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"scheduler=by_hand.*changes=[1-9]\d*:0\.1"))
    expect(button(page, GHOST)).to_be_visible()
    expect(button(page, "Continue")).to_be_visible(timeout=240_000)
    fresh = visit(link_of(page))
    train(fresh)
    assert results(fresh) == results(page)
    type_in(page, "Learning rate, exact value", "0.5")
    expect(page.get_by_text("still those of rate 0.1:")).to_be_visible()


def test_a_frame_that_is_long_in_coming_is_announced(visit):
    page = opened(visit, "gradient_descent?lr=0.04")
    page.route("**/preview", lambda route: route.fulfill(status=202, body="null"))
    drag_to(page, RATE, 0.06)
    expect(page.get_by_text("Training at this value")).to_be_visible()
    page.unroute("**/preview")
    expect(metric(page, "Verdict")).to_have_text("Oscillating")
    expect(page.get_by_text("Training at this value")).to_be_hidden()


def test_titles_and_automatic_settings_follow_a_drag(visit):
    page = opened(visit, "linear_slope?bias=true&noise=3&loss=mse&lr=0.01&scheduler=drop&epochs=30")
    drag_to(page, "Batch size", 3)
    expect(page.locator(".lab-main .annotation").first).to_have_text("Batch of 3")
    page.mouse.up()
    settle(page)
    drag_to(page, "Epochs", 90)
    epochs = int(page.get_by_label("Epochs, exact value").input_value())
    expect(page.get_by_label("Drop at, exact value")).to_have_value(str(epochs // 3))


def test_on_a_phone_the_sidebar_makes_way_for_the_chart_during_a_drag(visit):
    page = opened(visit, "gradient_descent?lr=0.04", size=(390, 844))
    page.get_by_test_id("stExpandSidebarButton").click()
    page.wait_for_timeout(1000)
    drag_to(page, RATE, 0.06)
    expect(slider(page, "Steps")).to_be_hidden()
    expect(slider(page)).to_be_visible()
    expect(metric(page, "Verdict")).to_have_text("Oscillating")
    page.mouse.up()
    expect(slider(page, "Steps")).to_be_visible()


def test_the_legend_names_the_best_epoch_only_once_it_is_revealed(visit):
    page = visit("boundary")
    choose(page, "Preset", "Memorised noise")
    mark = page.locator(".lab-legend").get_by_text("Lowest validation loss")
    expect(mark).to_be_visible()
    page.get_by_text("Projector", exact=True).click()
    expect(button(page, "Reveal the result")).to_be_visible()
    expect(mark).to_have_count(0)
    button(page, "Reveal the result").click()
    expect(mark).to_be_visible()
