"""Linear slope with a bias, batches and noise."""

import random
import re

import numpy as np
import pytest

from core.export.script import script
from core.feedback.verdict import Outcome
from core.lessons.linear_slope.lesson import LESSON
from core.lessons.linear_slope.lines import best_line, points
from core.lessons.linear_slope.model import pick_points
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.run import run
from tests.helpers import seeds
from ui.lessons.linear_slope.view import VIEW
from ui.stage.view import Showing
from ui.workspace.experiment import Experiment

NOISY = SlopeSettings(bias=True, noise=2, batch_size=3, loss="mse", lr=0.01, epochs=20)


def showing(settings, kept=()):
    experiment = Experiment(settings, kept)
    return Showing(experiment, experiment.curves([run(one) for one in experiment.runs]), True, True)


def test_a_batch_of_one_draws_the_points_of_the_first_release():
    draw = random.Random(1337)
    assert pick_points(500, 1337) == [[draw.randint(0, 9)] for _ in range(500)]


def test_each_update_follows_the_mean_gradient_of_its_batch():
    history, (x, y) = run(NOISY), points(2)
    m, b = history.positions[0]
    for rows in history.updates["batch"]:
        assert len(set(rows)) == 3
        errors = m * x[rows] + b - y[rows]
        m, b = m - 0.01 * np.mean(2 * errors * x[rows]), b - 0.01 * np.mean(2 * errors)
    assert history.positions[-1] == pytest.approx([m, b], rel=1e-4)
    assert history.last("loss") == pytest.approx(np.mean((m * x + b - y) ** 2), rel=1e-4)


@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize("loss, power", [("l1", 1), ("mse", 2)])
def test_no_line_on_a_fine_grid_beats_the_best(loss, power, bias):
    x, y = points(3)
    m, b = np.meshgrid(np.linspace(1, 3, 401), np.linspace(-4, 4, 201) if bias else 0)
    lowest = (np.abs(m[..., None] * x + b[..., None] - y) ** power).mean(axis=-1).min()
    assert lowest - 0.01 < best_line(loss, 3, bias)[0] <= lowest + 1e-9
    assert best_line(loss, 0, bias) == (0, [2, 0] if bias else [2])


def test_absolute_error_is_judged_by_what_noise_leaves_reachable():
    settings = NOISY.replace(loss="l1", batch_size=10, scheduler="cosine", lr=0.1, epochs=300)
    verdict = LESSON.advice.judge(settings, run(settings))
    assert verdict.outcome is Outcome.CONVERGED
    assert f"({best_line('l1', 2, True)[0]:.3f}".rstrip("0") in verdict.evidence


@pytest.mark.parametrize("seed", seeds(10))
def test_a_batch_of_one_jitters_and_the_full_batch_glides(seed):
    settings = LESSON.presets["Jitter or glide"].replace(seed=seed, epochs=100)
    single, full = (np.diff(run(one).epochs["loss"]) for one in (settings, settings.companion))
    assert (single > 0).mean() > 0.3
    assert (full <= 1e-5).all()


def test_the_two_batches_get_the_same_map_side_by_side():
    left, right, *_ = VIEW.chart(showing(NOISY))["panels"]
    assert [panel["data"][0]["name"] for panel in (left, right)] == ["Batch of 3", "Full batch"]
    assert left["layout"]["images"] == right["layout"]["images"]
    assert left["data"][0]["y"] == pytest.approx(run(NOISY).epochs["b"], abs=1e-4)


def test_captions_and_notes_speak_of_the_noisy_point_and_the_intercept():
    shown, (_, y) = showing(NOISY.replace(batch_size=1)), points(2)
    caption = VIEW.chart(shown)["player"]["captions"][1].replace("−", "-").replace("×", "*")
    error, x = map(float, re.search(r"error (\S+) at x = (\d)", caption).groups())
    m, b = shown.current.history.positions[0]
    assert error == pytest.approx(m * x + b - y[int(x)], abs=1e-3)
    sums = re.findall(r"([mb]) ← (.*) = (\S+)", caption)
    assert [name for name, _, _ in sums] == ["m", "b"]
    assert all(eval(left) == pytest.approx(float(right), abs=5.1e-4) for _, left, right in sums)
    assert VIEW.notes(showing(NOISY))[-1].endswith("on 3 random points.")


@pytest.mark.filterwarnings("error")
def test_a_run_that_overflows_is_drawn_beside_runs_of_other_kinds():
    exploding = NOISY.replace(lr=10, epochs=60)
    assert len(VIEW.chart(showing(exploding))["panels"]) == 4
    mixed = VIEW.chart(showing(exploding, kept=(SlopeSettings(epochs=5),)))
    paths = [trace for trace in mixed["panels"][0]["data"] if trace["mode"] == "lines"]
    assert len(paths) == 1


@pytest.mark.parametrize("changes", [{}, {"bias": False, "scheduler": "halve", "loss": "l1"}])
def test_the_exported_script_reproduces_the_run(changes, capsys):
    settings, names = NOISY.replace(**changes), {}
    exec(script(LESSON.program, settings, settings.epochs), names)
    history = run(settings)
    assert names["losses"] == pytest.approx(history.epochs["loss"][1:], rel=1e-5)
    assert capsys.readouterr().out.splitlines() == [
        f"{result.label}: {result.text(history.last(result.column))}"
        for result in LESSON.results_of(settings)
    ]
