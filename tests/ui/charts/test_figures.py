import json

import numpy as np
import plotly.graph_objects as go
import pytest

from core.lessons.gradient_descent.lesson import LESSON as DESCENT
from core.lessons.linear_slope.lesson import LESSON as SLOPE
from core.lessons.linear_slope.settings import SlopeSettings
from tests.helpers import each_lesson, runnable, shortened
from tests.visiting import drawn
from ui.charts.parts import POINTS_PER_LINE, thin
from ui.charts.serialize import to_json


def test_thinning_is_bounded_and_keeps_every_spike():
    values = np.random.default_rng(0).normal(size=600_000)
    spikes = [7, 123_456, 599_998]
    values[spikes] = [50, -50, 50]
    kept = thin(values)
    assert len(kept) <= POINTS_PER_LINE
    assert {0, *spikes, 599_999} <= set(kept.tolist())


def test_a_long_run_sends_a_bounded_number_of_points():
    scene = drawn(SLOPE, SlopeSettings(epochs=2500, scheduler="cosine"))
    assert len(scene["player"]["captions"]) <= POINTS_PER_LINE
    assert max(len(trace["x"]) for trace in scene["panels"][1]["data"]) <= POINTS_PER_LINE


@pytest.mark.parametrize("log", [False, True])
@each_lesson
def test_figures_are_valid_plotly(lesson, log):
    for changes in ({"lr": 0.2, "steps": 100}, {"scheduler": "halve"}):
        settings = shortened(runnable(lesson)).adjusted(changes)[0]
        for panel in drawn(lesson, settings, log=log, end=True)["panels"]:
            if "data" in panel:
                assert go.Figure(panel["data"], panel["layout"]).layout.xaxis.title.text


def test_the_first_step_is_written_out_and_its_tangent_touches_the_curve():
    scene = drawn(DESCENT, DESCENT.default)
    assert scene["player"]["captions"][1] == "Step 1: x ← −1 − 0.05 × (−5.478) = −0.726"
    tangent = next(t for t in scene["panels"][0]["data"] if t["name"] == "Tangent")["meta"][
        "frames"
    ]
    line = np.polyfit(tangent["x"][1], tangent["y"][1], 1)
    assert (line[0], np.polyval(line, -1)) == pytest.approx((-5.47827, 6.08060), abs=1e-5)


def test_another_optimizer_does_not_claim_the_plain_update():
    chart = drawn(DESCENT, DESCENT.default.replace(optimizer="adam"))
    assert not chart["rule"]
    assert chart["player"]["captions"][1] == "Step 1: x = −0.95, f(x) = 5.8"
    assert chart["equations"]["frames"][1][0][-1].endswith("+ 10⁻⁸) = −0.95")


def test_the_rate_steps_down_exactly_where_it_dropped():
    settings = SlopeSettings(epochs=3000, scheduler="drop", drop_at=1432)
    rate = drawn(SLOPE, settings)["panels"][1]["data"][-1]
    assert rate["line"]["shape"] == "hv"
    assert next(x for x, y in zip(rate["x"], rate["y"], strict=True) if y < 0.1) == 1432


@pytest.mark.parametrize(("formula", "lowest"), [("(x-20)^2", 20), ("(x+300)^2", -300)])
def test_a_minimum_beyond_the_range_is_in_view(formula, lowest):
    settings = DESCENT.default.replace(function="custom", formula=formula)
    layout = drawn(DESCENT, settings)["panels"][0]["layout"]
    (left, right), (bottom, top) = layout["xaxis"]["range"], layout["yaxis"]["range"]
    assert left < min(lowest, settings.start) < max(lowest, settings.start) < right
    assert bottom < 0 < top


def test_numbers_that_json_lacks_become_null():
    content = [np.float32(0.5), float("nan"), np.array([[np.inf, 1.0], [2, 3]])[:, 0]]
    assert json.loads(to_json(content)) == [0.5, None, [None, 2]]
