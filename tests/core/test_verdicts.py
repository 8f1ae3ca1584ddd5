import math
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from core.verdicts import judge

from core.feedback.by_gap import OUTCOMES
from core.feedback.remedies import remedy
from core.lessons import LESSONS
from core.lessons.five_steps.settings import FiveStepsSettings
from core.lessons.gradient_descent.rate_map import rate_map
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.iris.settings import IrisSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.lessons.mnist.settings import MnistSettings
from core.lessons.own_data.settings import OwnDataSettings
from core.training.optimizers import OPTIMIZERS
from core.training.run import run
from core.training.schedulers import SCHEDULERS
from tests.helpers import trained
from tests.tables import HOSTILE, HOUSES, MIXED, dataset_of

PRESETS = {name: preset for lesson in LESSONS for name, preset in lesson.presets.items()}
LISTED = {
    "Converged": [
        "Find the valley",
        "Just right",
        "Low rate, longer",
        "Scheduled",
        "Long enough",
        "Wider network",
    ],
    "Local minimum": ["Wrong valley"],
    "Oscillating": ["Never settles", "High rate"],
    "Diverged": ["Off the mountain", "Too large"],
    "Too slow": ["Too small", "Low rate"],
    "Still improving": ["Overshoots", "Stopped too early"],
    "Stuck": ["Unlucky start"],
    "Overfitting": ["Overfitting"],
}


def verdict_of(settings):
    return judge(settings, trained(settings).history)


@pytest.mark.parametrize(
    ("preset", "outcome"), [(p, o) for o, names in LISTED.items() for p in names]
)
def test_presets(preset, outcome):
    assert verdict_of(PRESETS[preset]).outcome == outcome


def test_evidence_has_the_runs_own_numbers():
    evidence = verdict_of(PRESETS["Overshoots"]).evidence
    assert "overshoots" in evidence
    assert f"{100 * 0.64**10:.2g}%" in evidence
    assert "−41.849 at x = 3.78" in verdict_of(PRESETS["Wrong valley"]).evidence


@pytest.mark.parametrize("seed", range(3))
def test_the_default_mnist_run_never_overfits(seed):
    assert verdict_of(MnistSettings(seed=seed)).outcome == "Converged"


@pytest.mark.parametrize("steps", [1, 2, 10, 100, 1000])
def test_the_parabola_diverges_exactly_above_one(steps):
    for lr in [1e-5, 0.002, 0.3, 0.5, 0.7, 0.99, 0.999999, 1, 1.000001, 1.01, 2, 10]:
        for start in (5, -0.01):
            settings = DescentSettings(function="parabola", start=start, lr=lr, steps=steps)
            assert (judge(settings, run(settings)).outcome == "Diverged") == (lr > 1), settings


def test_balancing_on_a_saddle_is_not_convergence():
    assert verdict_of(PRESETS["Saddle"].replace(start_y=0)).outcome == "Stuck"
    assert verdict_of(PRESETS["Saddle"].replace(steps=200)).outcome == "Converged"


def test_equal_minima_are_not_local():
    for start in (-3, 3):
        assert verdict_of(PRESETS["Himmelblau"].replace(start=start)).outcome == "Converged"


def log_uniform(draw, low, high):
    return math.exp(draw.uniform(math.log(low), math.log(high)))


def any_descent(draw):
    functions = [
        "mountain",
        "mountain",
        "parabola",
        "valley",
        "saddle",
        "rosenbrock",
        "himmelblau",
        "custom",
    ]
    base = DescentSettings(function=draw.choice(functions), steps=draw.choice([10, 30, 100, 300]))
    starts = [draw.uniform(*span) for span in base.landscape.ranges]
    return base.replace(start=starts[0], start_y=starts[-1], lr=log_uniform(draw, 1e-5, 10))


SAMPLERS = {
    "descent": any_descent,
    "slope": lambda draw: SlopeSettings(
        lr=log_uniform(draw, 1e-5, 10),
        epochs=draw.choice([30, 150, 700]),
        loss=draw.choice(["l1", "mse"]),
        seed=draw.randrange(99),
    ),
    "five_steps": lambda draw: FiveStepsSettings(
        lr=log_uniform(draw, 1e-8, 1),
        epochs=draw.choice([1, 10, 50]),
        zero_grad=draw.random() < 0.8,
        batch_size=draw.randint(1, 4),
    ),
    "iris": lambda draw: IrisSettings(
        lr=log_uniform(draw, 1e-5, 100),
        epochs=draw.choice([100, 500]),
        seed=draw.randrange(99),
        hidden=draw.choice([2, 6]),
        loss=draw.choice(["mse", "cross_entropy"]),
    ),
    "mnist": lambda draw: MnistSettings(
        lr=log_uniform(draw, 1e-7, 100),
        epochs=draw.choice([1, 3, 8]),
        train_size=1000,
        hidden=32,
        validation=0.02,
        order=draw.choice(["shuffled"] * 4 + ["sorted"]),
    ),
    "own_data": lambda draw: OwnDataSettings(
        table=dataset_of(draw.choice([HOUSES, MIXED, HOSTILE])),
        lr=log_uniform(draw, 1e-7, 100),
        epochs=draw.choice([10, 30, 100]),
        layers=draw.choice([0, 0, 1]),
        scale=draw.random() < 0.8,
        seed=draw.randrange(99),
    ),
}


def final_loss(history):
    if history.failure:
        return math.inf
    return history.last("validation_loss" if "validation_loss" in history.epochs else "loss")


def got_better(history, outcome, cured):
    after = run(cured)
    if outcome == "Diverged" and "ran_away" in history.facts:
        # Far off the mountain the loss can be hugely negative, which is no achievement.
        return judge(cured, after).outcome != "Diverged"
    return final_loss(after) < final_loss(history)


@pytest.mark.parametrize("page", SAMPLERS)
def test_the_remedy_improves_nine_failing_runs_in_ten(page):
    draw, results = random.Random(1), []
    while len(results) < 60:
        settings = SAMPLERS[page](draw)
        if draw.random() < 0.5:
            settings = settings.replace(
                optimizer=draw.choice(list(OPTIMIZERS)), scheduler=draw.choice(list(SCHEDULERS))
            )
        history = run(settings)
        verdict = judge(settings, history)
        if verdict.outcome != "Converged":
            cured = remedy(settings, history, verdict)
            results.append(cured is not None and got_better(history, verdict.outcome, cured))
    assert np.mean(results) >= 0.9


@pytest.mark.parametrize(
    "preset", [p for o, names in LISTED.items() if o != "Converged" for p in names]
)
def test_the_remedy_improves_each_failing_preset(preset):
    settings = PRESETS[preset]
    history, verdict = trained(settings).history, verdict_of(settings)
    assert got_better(history, verdict.outcome, remedy(settings, history, verdict))


@pytest.mark.parametrize(
    "base",
    [
        DescentSettings(),
        DescentSettings(steps=300),
        PRESETS["Just right"],
        DescentSettings(function="custom", formula="x ln(x)", steps=30),
    ],
)
def test_the_map_agrees_with_the_run_at_each_point(base):
    picture, draw = rate_map(base.landscape, base.steps), random.Random(0)
    assert min(picture.outcomes.shape) >= 200
    for _ in range(80):
        row, column = draw.randrange(201), draw.randrange(201)
        settings = base.replace(lr=picture.rates[row], start=picture.starts[column])
        assert judge(settings, run(settings)).outcome == OUTCOMES[picture.outcomes[row, column]]


def test_the_maps_limits_are_two_over_the_curvature():
    assert rate_map(DescentSettings().landscape, 100).limits[-1].rate == pytest.approx(
        0.05286, abs=1e-5
    )
    assert [limit.rate for limit in rate_map(PRESETS["Just right"].landscape, 10).limits] == [1]


@pytest.mark.parametrize(
    ("settings", "outcome"),
    [
        (DescentSettings(lr=0.052), "Converged"),
        (DescentSettings(lr=0.0533), "Oscillating"),
        (DescentSettings(lr=0.055, start=3.7), "Oscillating"),
        (DescentSettings(function="custom", formula="x"), "Still improving"),
        (FiveStepsSettings(zero_grad=False, epochs=2), "Oscillating"),
        (MnistSettings(epochs=2), "Still improving"),
    ],
)
def test_borderline_runs(settings, outcome):
    assert verdict_of(settings).outcome == outcome


def test_a_start_outside_the_domain_is_moved_inside_and_a_hopeless_slope_gets_no_remedy():
    outside = DescentSettings(function="custom", formula="ln(x)")
    inside = remedy(outside, run(outside), verdict_of(outside))
    assert inside.start > 0
    assert remedy(inside, run(inside), verdict_of(inside)) is None


def test_a_class_that_opens_the_map_together_shares_one_computation():
    with ThreadPoolExecutor(6) as students:
        maps = students.map(rate_map, [DescentSettings().landscape] * 6, [37] * 6)
    assert len(set(map(id, list(maps)))) == 1
