from playwright.sync_api import expect

from tests.browser.actions import PLOT, button, choose, click_at, metric, points, train


def test_iris_gives_its_numbers_and_replays(visit):
    page = visit("iris")
    choose(page, "Preset", "Stopped too early")
    train(page)
    expect(metric(page, "Training loss")).to_have_text("0.0938")
    expect(metric(page, "Training accuracy")).to_have_text("63.08%")
    flowers = page.locator(PLOT).first
    assert points(flowers, "Wrong") == round(130 * (1 - 0.6308))
    page.get_by_label("Position in the run").fill("1")
    expect(page.locator(".lab-caption")).to_contain_text("After epoch 5:")
    assert points(flowers, "Wrong") > 48
    button(page, "Evaluate on test set").click()
    expect(metric(page, "Test accuracy")).to_have_text("65.00%")


def test_five_steps_runs_to_its_end(visit):
    page = visit("five_steps")
    choose(page, "Preset", "Forget zero_grad")
    button(page, "Next step").click()
    expect(page.locator(".lab-code [aria-current]")).to_have_text("optimizer.zero_grad()")
    button(page, "Run to end").click()
    expect(metric(page, "Test prediction")).to_have_text("226.8685")


def test_looking_inside_a_trained_mnist_network(visit):
    page = visit("mnist")
    train(page)
    page.get_by_role("tab", name="Mistakes").click()
    matrix = page.locator(".st-key-confusion .js-plotly-plot")
    click_at(matrix, 3, 3)
    in_cell = matrix.evaluate("plot => plot.data[0].text[3][3]")
    expect(page.get_by_text(f"{in_cell} images of a 3 read as 3.")).to_be_visible()

    page.get_by_role("tab", name="Weights").click()
    expect(page.locator(".lab-gallery img")).to_have_count(128)

    page.get_by_role("tab", name="Draw").click()
    pad = page.get_by_label("Drawing pad")
    pad.scroll_into_view_if_needed()
    corner = pad.bounding_box()
    page.mouse.move(corner["x"] + 20, corner["y"] + 25)
    page.mouse.down()
    for x, y in [(90, 20), (50, 120)]:
        page.mouse.move(corner["x"] + x, corner["y"] + y, steps=8)
    page.mouse.up()
    expect(metric(page, "Read as")).to_have_text("7")
