import re

import pytest

pytestmark = pytest.mark.usefixtures("without_remedies")


def shown(tab):
    return tab.chart["panels"][0]["markup"] + tab.chart["below"]


def test_stepping_shows_each_line_and_its_arithmetic_and_back_undoes_it(open_tab):
    tab = open_tab("five_steps")
    for line, arithmetic in [
        ("optimizer.zero_grad()", "The gradients are cleared"),
        ("predictions = model(inputs)", "0.5 × 22.5 + 0.5 × 72 + 0 = 47.25"),
        ("loss = loss_fn(predictions, targets)", "(47.25 − 95)² = 2280.06"),
        ("loss.backward()", "humidity: 2 × (47.25 − 95) × 72 = −6876"),
        ("optimizer.step()", "humidity: 0.5 − 0.00001 × (−6876) = 0.56876"),
    ]:
        before = shown(tab)
        tab.press("Next step")
        assert f"<li aria-current=step>{line}</li>" in shown(tab)
        assert arithmetic in shown(tab)
    assert shown(tab.press("Back")) == before
    assert tab.results["Test prediction"] == "–"
    assert tab.press("Run to end").results["Test prediction"] == "67.2049"
    assert tab.results["Test loss"] == "9563.8816"


def test_the_strip_follows_batch_size_and_order(open_tab):
    markup = shown(open_tab("five_steps", batch_size=3, order="reversed"))
    batches = re.findall(r"<b[ >].*?</b>", markup)
    assert [re.findall(r"\d", batch) for batch in batches] == [["4", "3", "2"], ["1"]]


def test_without_zero_grad_the_healthy_run_is_drawn_too(open_tab):
    tab = open_tab("five_steps", zero_grad="false").press("Run to end")
    traces = tab.traces(1)
    assert traces["Largest gradient"]["y"][1] > traces["Largest gradient with zero_grad"]["y"][1]
    assert "old " in shown(tab.press("Back"))


def test_a_drag_shows_the_end_of_the_run_and_so_does_its_link(open_tab):
    tab = open_tab("five_steps")
    assert dict(tab.slide(epochs=1000)["results"])["Test prediction"] == "165.4991"
    assert open_tab("five_steps", **tab.release(epochs=1000).query).results == tab.results
    assert tab.results["Test prediction"] == "165.4991"
    assert tab.press("Restart").results["Test prediction"] == "–"
