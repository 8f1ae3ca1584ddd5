import json

import numpy as np
import plotly.graph_objects as go
import pytest

from core.lessons.gradient_descent.settings import DESCENT
from core.lessons.mnist.settings import MnistSettings
from core.lessons.linear_slope.settings import SLOPE, SlopeSettings
from core.training.run import run
from ui.figures.descent import descent_scene
from ui.figures.network import network_scene
from ui.figures.parts import POINTS_PER_LINE, Curve, thin
from ui.figures.slope import slope_scene
from ui.routes import to_json


def drawn(draw, settings, *options):
    return json.loads(to_json(draw([Curve(settings, run(settings))], *options)))


def test_thinning_is_bounded_and_keeps_every_spike():
    values = np.random.default_rng(0).normal(size=600_000)
    spikes = [7, 123_456, 599_998]
    values[spikes] = [50, -50, 50]
    kept = thin(values)
    assert len(kept) <= POINTS_PER_LINE
    assert {0, *spikes, 599_999} <= set(kept.tolist())


def test_a_long_run_sends_a_bounded_number_of_points():
    scene = drawn(slope_scene, SlopeSettings(epochs=7000, scheduler="cosine"), False)
    assert len(scene["player"]["captions"]) <= POINTS_PER_LINE
    assert max(len(trace["x"]) for trace in scene["panels"][1]["data"]) <= POINTS_PER_LINE


@pytest.mark.parametrize("log", [False, True])
def test_figures_are_valid_plotly(log):
    for scene in (
        drawn(descent_scene, DESCENT.presets["Off the mountain"], log),
        drawn(slope_scene, SLOPE.presets["Halve when stuck"], log),
        drawn(network_scene, MnistSettings(train_size=64), log, True),
    ):
        for panel in scene["panels"]:
            assert go.Figure(panel["data"], panel["layout"]).layout.xaxis.title.text


def test_the_first_step_is_written_out_and_its_tangent_touches_the_curve():
    scene = drawn(descent_scene, DESCENT.default, False)
    assert scene["player"]["captions"][1] == "Step 1: x ← −1 − 0.05 × (−5.478) = −0.726"
    tangent = next(t for t in scene["panels"][0]["data"] if t["name"] == "Tangent")["meta"][
        "frames"
    ]
    line = np.polyfit(tangent["x"][1], tangent["y"][1], 1)
    assert (line[0], np.polyval(line, -1)) == pytest.approx((-5.47827, 6.08060), abs=1e-5)


def test_another_optimizer_does_not_claim_the_plain_update():
    caption = drawn(descent_scene, DESCENT.default.replace(optimizer="adam"), False)["player"][
        "captions"
    ][1]
    assert caption.startswith("Step 1: x ← −1 + 0.05 = −0.95 (Adam's move")


def test_the_rate_steps_down_exactly_where_it_dropped():
    settings = SlopeSettings(epochs=9000, scheduler="drop", drop_at=4321)
    rate = drawn(slope_scene, settings, False)["panels"][1]["data"][-1]
    assert rate["line"]["shape"] == "hv"
    assert next(x for x, y in zip(rate["x"], rate["y"], strict=True) if y < 0.1) == 4321


def test_numbers_that_json_lacks_become_null():
    content = [np.float32(0.5), float("nan"), np.array([[np.inf, 1.0], [2, 3]])[:, 0]]
    assert json.loads(to_json(content)) == [0.5, None, [None, 2]]
