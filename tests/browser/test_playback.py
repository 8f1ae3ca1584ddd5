import re

import pytest
from playwright.sync_api import expect

from core.lessons.catalog import LESSONS
from scripts.harness import serve
from tests.browser.actions import (
    PLOT,
    button,
    click_at,
    metric,
    pixel_of,
    points,
    settle,
)


def test_a_deep_link_to_a_cold_server(visit):
    with serve() as cold:
        page = visit("linear_slope?scheduler=drop&epochs=150", base=cold.url)
        expect(metric(page, "Slope")).to_have_text("2.0020")
        expect(page.locator(PLOT)).to_have_count(2)


def test_playback_needs_no_round_trip(visit):
    page = visit("gradient_descent")
    caption, plot = page.locator(".lab-caption"), page.locator(PLOT).first
    expect(caption).to_contain_text("Step 100")
    page.context.set_offline(True)
    button(page, "To the start").click()
    button(page, "One step on").click()
    expect(caption).to_have_text("Step 1: x ← −1 − 0.05 × (−5.478) = −0.726")
    assert points(plot, "Path") == 2
    page.get_by_label("Position in the run").fill("40")
    assert points(plot, "Path") == 41
    button(page, "Play").click()
    expect(caption).not_to_contain_text("Step 40:")
    button(page, "Pause").click()
    paused_at = caption.inner_text()
    page.wait_for_timeout(500)
    assert caption.inner_text() == paused_at


def test_playback_from_the_keyboard(visit):
    page = visit("linear_slope")
    caption = page.locator(".lab-caption")
    expect(caption).to_contain_text("Epoch 700")
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(caption).to_contain_text("Epoch 1: error −36.234 at x = 9")
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()


def test_clicking_the_curve_sets_the_start(visit):
    page = visit("gradient_descent?lr=0.01")
    expect(metric(page, "Final x")).to_have_text("3.7830")
    click_at(page.locator(PLOT).first, -3, -2.8)
    expect(metric(page, "Final x")).to_have_text("-3.4832")
    expect(page).to_have_url(re.compile(r"start=-(3|2\.9)"))


def test_hover_gives_the_exact_value_on_a_log_axis(visit):
    page = visit("gradient_descent?log=true&steps=5")
    page.mouse.move(*pixel_of(page.locator(PLOT).nth(1), 0, 0.5), steps=3)
    expect(page.locator(".hoverlayer").nth(1)).to_contain_text("6.080605")


@pytest.mark.parametrize(
    "lesson",
    [one for one in LESSONS.values() if one.default.can_run],
    ids=lambda lesson: lesson.name,
)
def test_the_first_screen_holds_the_lesson(visit, lesson):
    page = visit(lesson.name)
    metric(page, "Verdict").wait_for()
    settle(page)
    for part in (
        page.get_by_role("heading", name=lesson.question),
        page.get_by_role("combobox", name="Preset"),
        page.get_by_role("slider", name="Learning rate"),
        page.get_by_role("combobox", name="Scheduler"),
        page.locator("output").last,
        page.locator(".lab-main"),
    ):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 768, part
