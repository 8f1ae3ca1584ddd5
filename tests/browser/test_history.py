"""Back and Forward lead to the experiments that were left."""

import re

from playwright.sync_api import expect

from tests.browser.actions import choose, drag_to, link_of, metric, settle, type_in


def test_the_address_follows_the_controls_and_back_undoes_them_at_once(visit):
    page = visit("gradient_descent")
    final_x = metric(page, "Final x")
    choose(page, "Preset", "Just right")
    expect(final_x).to_have_text("0.0302")
    box = page.get_by_label("Learning rate, exact value")
    box.fill("0.9")
    box.press("Enter")
    page.wait_for_url(re.compile("lr=0.9"))
    link = link_of(page)
    page.go_back()
    expect(final_x).to_have_text("0.0302")
    expect(box).to_have_value("0.2")
    page.go_back()
    expect(final_x).to_have_text("3.7830")
    page.go_forward()
    page.go_forward()
    expect(final_x).to_have_text("0.5369")
    expect(metric(visit(link), "Final x")).to_have_text("0.5369")


def test_one_drag_is_one_step_of_back(visit):
    page = visit("gradient_descent?lr=0.01")
    expect(metric(page, "Verdict")).to_have_text("Converged")
    settle(page)
    steps = page.evaluate("history.length")
    drag_to(page, "Learning rate", 0.2)
    expect(metric(page, "Verdict")).to_have_text("Diverged")
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"lr=0\.2"))
    settle(page)
    assert page.evaluate("history.length") == steps + 1
    page.go_back()
    expect(metric(page, "Verdict")).to_have_text("Converged")
    expect(page.get_by_label("Learning rate, exact value")).to_have_value("0.01")


def test_another_lesson_from_the_menu_then_back_and_forward(visit):
    page = visit("linear_slope")
    type_in(page, "Learning rate, exact value", "0.001")
    expect(metric(page, "Slope")).to_have_text("1.2140")
    page.get_by_role("link", name="Gradient descent").click()
    expect(metric(page, "Final x")).to_have_text("3.7830")
    choose(page, "Preset", "Just right")
    for move, label, value in [
        (lambda: None, "Final x", "0.0302"),
        (page.go_back, "Final x", "3.7830"),
        (page.go_back, "Slope", "1.2140"),
        (page.go_back, "Slope", "2.5740"),
        (page.go_forward, "Slope", "1.2140"),
        (page.go_forward, "Final x", "3.7830"),
        (page.go_forward, "Final x", "0.0302"),
    ]:
        move()
        expect(metric(page, label)).to_have_text(value)
        settle(page)
        expect(metric(page, label)).to_have_text(value)
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
