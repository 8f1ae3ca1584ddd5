"""The equations, the arrows and the momentum map of Gradient descent."""

import math
import re

import numpy as np
import pytest
import torch

from core.feedback.verdict import Outcome
from core.lessons.gradient_descent.lesson import LESSON
from core.lessons.gradient_descent.momentum_map import momentum_map
from core.lessons.gradient_descent.settings import DescentSettings
from core.steps import finish
from core.training.optimizers import OPTIMIZERS, OptimizerEntry
from core.training.run import advance, run
from ui.charts.serialize import to_json
from ui.lessons.gradient_descent.equations import EQUATIONS
from ui.lessons.gradient_descent.momentum_map import momentum_chart
from ui.lessons.gradient_descent.view import VIEW
from ui.stage.view import Showing
from ui.workspace.experiment import Experiment
from ui.workspace.state import LessonState

VALLEY = DescentSettings(function="valley", start=-4.5, start_y=1.5, lr=0.03, steps=12)
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def chart_of(settings, replay=True):
    experiment = Experiment(settings)
    curves = experiment.curves([run(one) for one in experiment.runs])
    return VIEW.chart(Showing(experiment, curves, True, replay, is_preview=not replay))


def calculate(text):
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: f"**{power[0].translate(RAISED)}", text)
    text = re.sub(r"√([\d.]+(e[-+]\d+)?)", r"sqrt(\1)", text)
    return eval(text.replace("−", "-").replace("×", "*"), {"sqrt": math.sqrt})


def arrows_of(chart):
    """By name, as [frame, axis], at their true length."""
    *traces, scale = chart["panels"][0]["data"]
    frames = {trace["name"]: trace["meta"]["frames"] for trace in traces if is_arrow(trace)}
    times = [[int(text.partition("×")[2] or 1)] for [text] in scale["meta"]["frames"]["customdata"]]
    return {
        name: np.hstack([np.diff(ends["x"]), np.diff(ends["y"])]) / times
        for name, ends in frames.items()
    }


def is_arrow(trace):
    return trace.get("marker", {}).get("symbol") == "arrow"


@pytest.mark.parametrize("optimizer", EQUATIONS)
@pytest.mark.parametrize(
    "base",
    [
        VALLEY.replace(scheduler="cosine", beta1=0.7, beta2=0.95, initial_sum=2, weight_decay=0.3),
        DescentSettings(function="parabola", start=1e-8, steps=12),  # where ε matters
    ],
)
def test_every_sum_checks_on_a_calculator_and_is_pytorchs_own(base, optimizer):
    settings = base.replace(optimizer=optimizer)
    table, rates = chart_of(settings)["equations"], run(settings).updates["lr"]
    x = torch.tensor(settings.start_point, dtype=torch.float64, requires_grad=True)
    real = OPTIMIZERS[optimizer].torch_class([x], **settings.optimizer_arguments)
    for columns, lr in zip(table["frames"][1:], rates, strict=True):
        real.param_groups[0]["lr"] = lr
        real.zero_grad()
        settings.landscape(*x).backward()
        real.step()
        state = [values for name, values in real.state[x].items() if name != "step"]
        for axis, (heading, *sums) in enumerate(columns):
            results = []
            for text in sums:
                left, right = text.split(" = ")
                digits = re.sub(r"e.*|\D", "", right).lstrip("0")
                last_digit = 10 ** (math.floor(math.log10(abs(calculate(right)))) - len(digits) + 1)
                assert abs(calculate(left) - calculate(right)) <= 0.5001 * last_digit, text
                results.append(calculate(right))
            shown = [calculate(heading.split(" = ")[1]), *results[: len(state)], results[-1]]
            true = [values[axis].item() for values in (x.grad, *state, x)]
            assert shown == pytest.approx(true, rel=6e-3, abs=0)


def test_a_frame_of_a_drag_has_the_last_steps_equations():
    settings = VALLEY.replace(optimizer="adam")
    preview, whole = (chart_of(settings, replay)["equations"] for replay in (False, True))
    assert preview["frames"] == whole["frames"][-1:]
    assert preview["titles"] == ["Adam, step 12"]


def test_the_recorded_state_survives_the_end_of_a_turn():
    settings = VALLEY.replace(optimizer="adam")
    first = advance(settings, seconds=0)
    joined = first.history.then(advance(settings, first.next).history)
    assert np.array_equal(joined.updates["exp_avg_sq"], run(settings).updates["exp_avg_sq"])


@pytest.mark.parametrize("optimizer, push", [("momentum", 1), ("nesterov", 1.9)])
def test_gradient_and_carried_momentum_add_up_to_the_step(optimizer, push):
    settings = VALLEY.replace(optimizer=optimizer, steps=5)
    arrows, path = arrows_of(chart_of(settings)), run(settings).positions
    gradients = path[:-1] * [1, 20]
    assert arrows["Step taken"][1:] == pytest.approx(np.diff(path, axis=0))
    assert arrows["Downhill gradient"][1:] == pytest.approx(-0.03 * push * gradients)
    assert np.isnan(arrows["Carried momentum"][:2]).all()  # the first step has none
    parts = arrows["Downhill gradient"] + arrows["Carried momentum"]
    assert parts[2:] == pytest.approx(arrows["Step taken"][2:])


def test_on_a_curve_adams_arrows_add_up_too():
    arrows = arrows_of(chart_of(DescentSettings(optimizer="adam", steps=6)))
    parts = arrows["Downhill gradient"] + arrows["Carried momentum"]
    assert parts[2:] == pytest.approx(arrows["Step taken"][2:])


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.filterwarnings("error")
def test_runs_that_fail_or_stand_still_are_drawn(optimizer):
    for formula, start in [("exp(x^2)", 5), ("sqrt(x)", 0), ("ln(x)", -1), ("x^2 + y^2", 0)]:
        settings = DescentSettings(
            function="custom", formula=formula, start=start, start_y=0, lr=10, steps=5
        )
        chart = chart_of(settings.replace(optimizer=optimizer))
        assert len(chart["panels"]) == 2
        assert not re.search(rb"\bnan\b", to_json([chart["player"], chart["equations"]]))


def test_an_optimizer_that_is_added_later_gets_the_plain_caption(monkeypatch):
    monkeypatch.setitem(OPTIMIZERS, "adamax", OptimizerEntry("Adamax", torch.optim.Adamax))
    monkeypatch.setitem(DescentSettings.fields()["optimizer"].options, "adamax", "Adamax")
    chart = chart_of(VALLEY.replace(optimizer="adamax"))
    assert chart["equations"] is None
    assert "x ← −4.5 + 0.03 = −4.47 (Adamax's move" in chart["player"]["captions"][1]
    assert set(arrows_of(chart)) == {"Downhill gradient", "Step taken"}


@pytest.mark.parametrize("optimizer", ["momentum", "nesterov"])
@pytest.mark.parametrize("base", [DescentSettings(), VALLEY.replace(function="himmelblau")])
def test_the_momentum_map_agrees_with_single_runs(base, optimizer):
    settings = base.replace(optimizer=optimizer, steps=25)
    landscape, start = settings.landscape, tuple(settings.start_point)
    picture = finish(momentum_map(landscape, start, 25, nesterov=optimizer == "nesterov"))
    assert 0.02 < np.isnan(picture.losses).mean() < 0.5
    for row, column in [(0, 0), (50, 40), (89, 70), (98, 80), (20, 85), (70, 90), (5, 99)]:
        history = run(settings.replace(lr=picture.rates[column], momentum=picture.betas[row]))
        is_lost = history.failure or not landscape.is_near(history.positions[-1], reach=1)
        expected = math.nan if is_lost else history.last("loss")
        assert picture.losses[row, column] == pytest.approx(expected, rel=1e-6, nan_ok=True)


def test_a_map_on_which_no_run_can_start_says_so():
    settings = DescentSettings(function="custom", formula="ln(x)", start=-1)
    picture = finish(momentum_map(settings.landscape, (-1.0,), 3, nesterov=False))
    assert "100% diverge" in momentum_chart(picture, settings, "momentum")["panels"][0]["alt"]


def test_the_momentum_preset_brings_plain_descent_and_takes_it_away_again():
    state = LessonState(LESSON, claims=None, coursework=None)
    own = DescentSettings(lr=0.01)
    state.update(kept=(own,))
    state.choose_preset("Momentum in the valley")
    momentum, _, plain = state.experiment.compared
    assert plain == momentum.replace(optimizer="sgd").canonical()
    assert LESSON.advice.judge(momentum, run(momentum)).outcome is Outcome.CONVERGED
    assert run(plain).last("x") == pytest.approx(-4.5 * 0.99**60)  # not yet half way
    state.choose_preset("Saddle")
    assert state.experiment.kept == (own,)
