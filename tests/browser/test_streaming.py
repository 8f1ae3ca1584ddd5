import re

from playwright.sync_api import expect

from core.lessons.mnist.settings import MnistSettings
from tests.browser.actions import PLOT, button, metric, pixel_of, points, train, type_in
from tests.helpers import trained, until


def progress(page):
    return page.get_by_label("Training progress").evaluate("bar => bar.value")


def start(page):
    button(page, "Train").click()
    expect(page.locator(".lab-progress")).to_contain_text("left")


def test_default_mnist_streams_to_97_percent(visit):
    page = visit("mnist")
    train(page)
    button(page, "Evaluate on test set").click()
    expect(metric(page, "Test accuracy")).to_have_text(re.compile(r"9[78]\.\d\d%"))
    page.get_by_role("tab", name="Digits").click()
    expect(page.locator(".lab-gallery img")).to_have_count(20)


def test_a_streaming_chart_keeps_its_element_and_its_zoom(visit):
    page = visit("mnist?epochs=60&seed=1")
    start(page)
    plot = page.locator(PLOT).first
    plot.evaluate("""plot => {
        window.watched = plot;
        window.blanks = 0;
        const look = () => {
            if (!plot.isConnected || !plot.querySelector(".scatterlayer path")) window.blanks++;
            requestAnimationFrame(look);
        };
        look();
    }""")
    page.mouse.move(*pixel_of(plot, 0.5, 2))
    page.mouse.down()
    page.mouse.move(*pixel_of(plot, 20, 0.1), steps=5)
    page.mouse.up()
    ranges = "plot => [plot.layout.xaxis.range, plot.layout.yaxis.range]"
    page.wait_for_timeout(300)
    zoomed, before = plot.evaluate(ranges), points(plot, "Training")
    assert zoomed[0][1] < 25

    type_in(page, "Epochs, exact value", "50")
    expect(page.get_by_text("still those of 60 epochs")).to_be_visible()
    until(lambda: points(plot, "Training") > before + 1)
    button(page, "Stop").click()
    expect(button(page, "Continue")).to_be_visible()
    assert plot.evaluate(ranges) == zoomed
    assert plot.evaluate("plot => plot === window.watched && window.blanks") == 0
    assert plot.evaluate("plot => plot === window.watched")


def test_pause_resume_and_a_visit_to_another_page(visit):
    page = visit("mnist?epochs=60&seed=2")
    start(page)
    button(page, "Pause").click()
    expect(page.locator(".lab-progress")).to_have_text("Paused")
    paused_at = progress(page)
    page.wait_for_timeout(1000)
    assert progress(page) == paused_at
    button(page, "Resume").click()
    page.get_by_role("link", name="Linear slope").click()
    expect(metric(page, "Slope")).to_have_text("2.5740")
    page.get_by_role("link", name="MNIST").click()
    expect(button(page, "Pause")).to_be_visible()
    until(lambda: progress(page) > paused_at)
    expect(page).to_have_url(re.compile("epochs=60"))


def test_a_run_goes_on_when_its_worker_is_killed(visit, server):
    page = visit("mnist?epochs=4&seed=3")
    start(page)
    for worker in server.workers():
        worker.kill()
    expected = trained(MnistSettings(epochs=4, seed=3)).history.last("loss")
    expect(metric(page, "Training loss")).to_have_text(f"{expected:.4f}", timeout=180_000)


def test_stop_keeps_the_epoch_on_screen(visit):
    page = visit("iris")
    start(page)
    caption = page.locator(".lab-caption")
    expect(caption).to_contain_text("After epoch")
    button(page, "Pause").click()
    expect(page.locator(".lab-progress")).to_have_text("Paused")
    epoch, loss = re.search(
        r"epoch ([\d,]+): training loss ([\d.]+)", caption.inner_text()
    ).groups()
    button(page, "Stop").click()
    expect(page.get_by_text(f"the results are those after {epoch} epochs")).to_be_visible()
    assert float(metric(page, "Training loss").inner_text()) == float(loss)
