"""The band under the rate's slider, and the Rate sweep tab."""

import pytest

from core.training.run import run
from tests.helpers import each_quick_lesson
from tests.visiting import short_link

pytestmark = pytest.mark.usefixtures("without_remedies")

PARABOLA = {"function": "parabola", "start": "5", "steps": "10"}


def whole_band(tab):
    while not tab.post("band")["isWhole"]:
        assert tab.state.claims.get("band").wait(300)
    return {rate: verdict for rate, verdict, _ in tab.post("band")["stops"]}


@each_quick_lesson
@pytest.mark.long
def test_the_bands_verdicts_are_those_that_the_page_then_gives(open_tab, lesson, monkeypatch):
    monkeypatch.setattr("ui.workspace.rates.MOST_SECONDS", 0.03)
    tab = open_tab(lesson.name, **short_link(lesson))
    band = whole_band(tab)
    assert len(set(band.values())) > 1
    for rate in list(band)[:: len(band) // 7]:
        settings = tab.state.settings.replace(lr=rate)
        assert lesson.advice.judge(settings, run(settings)).outcome == band[rate]
        assert tab.type(lr=rate).results["Verdict"] == band[rate]


def test_a_parabola_diverges_from_a_rate_of_one_on(open_tab):
    band = whole_band(open_tab("gradient_descent", **PARABOLA))
    assert all((verdict == "Diverged") == (rate > 1) for rate, verdict in band.items())
    assert band[0.5] == "Converged"


def test_the_band_is_another_one_after_any_change_but_the_rates(open_tab):
    tab = open_tab("linear_slope", epochs=20)
    name = tab.stage["band"]
    assert tab.type(lr=0.3).stage["band"] == name != tab.type(epochs=21).stage["band"]


@pytest.mark.parametrize("link", [{"task": "three-steps"}, {"projector": "true"}])
def test_a_task_and_an_unrevealed_projector_get_neither_band_nor_frames(open_tab, link):
    tab = open_tab("gradient_descent", **link)
    assert tab.stage["band"] is tab.post("band") is tab.slide(lr=0.5) is None
    if "projector" in link:
        assert tab.press("Reveal the result").post("band")


def test_the_sweep_draws_each_rates_final_loss(open_page):
    [chart] = open_page("gradient_descent", **PARABOLA).open_tab("Rate sweep").mounted("chart")
    line = chart["panels"][0]["data"][0]
    assert len(line["x"]) > 20
    for rate, loss in zip(line["x"], line.get("customdata") or line["y"], strict=True):
        assert loss == pytest.approx(25 * (1 - 2 * rate) ** 20, abs=1e-12)


def test_a_network_gets_the_range_test_with_its_reasons(open_page):
    page = open_page("iris").open_tab("Rate sweep")
    assert "Try a rate from" in page.text
    assert "The loss is clearly falling by" in page.text
    assert page.mounted("chart")[0]["panels"][0]["clickable"]
