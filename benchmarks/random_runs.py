"""Random settings for each lesson, and whether a much longer run bears a verdict out."""

import math
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from benchmarks.random_tables import random_table
from core.feedback.verdict import Outcome, Verdict
from core.lessons.catalog import LESSONS
from core.training.history import History
from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from core.training.settings import RunSettings

LONGER = 10
FUNCTIONS = ["mountain"] * 3 + ["parabola", "valley", "saddle", "rosenbrock", "himmelblau"]
FORMULAS = ["sin(3x)+x²/4", "(x-20)^2", "x^4-3x^2+x", "abs(x)", "x^3-3x", "x ln(x)", "exp(x)-2x"]
# With these words a verdict says itself that the improvement will not last.
WARNINGS = ("too large to settle", "no valley floor", "gradients pile up")

Values = dict[str, Any]


def _between(draw: Random, low: float, high: float) -> float:
    return float(f"{math.exp(draw.uniform(math.log(low), math.log(high))):.2g}")


def _descent(draw: Random) -> Values:
    values: Values = {"function": draw.choice([*FUNCTIONS, "custom", "custom", "custom"])}
    values["formula"] = draw.choice(FORMULAS)
    ranges = LESSONS["gradient_descent"].default.replace(**values).landscape.ranges
    return values | {
        "start": round(draw.uniform(*ranges[0]), 2),
        "start_y": round(draw.uniform(*ranges[-1]), 2),
        "steps": draw.choice([5, 10, 20, 50, 100]),
        "lr": _between(draw, 1e-4, 2),
    }


def _slope(draw: Random) -> Values:
    return {
        "lr": _between(draw, 1e-4, 2),
        "epochs": draw.choice([20, 60, 150, 400]),
        "loss": draw.choice(["l1", "l1", "mse"]),
        "seed": draw.randrange(999),
    }


def _five_steps(draw: Random) -> Values:
    return {
        "lr": _between(draw, 1e-7, 1e-3),
        "epochs": draw.choice([1, 3, 10, 50]),
        "zero_grad": draw.random() < 0.85,
        "batch_size": draw.randint(1, 4),
        "order": draw.choice(["given", "reversed", "shuffled"]),
    }


def _iris(draw: Random) -> Values:
    return {
        "lr": _between(draw, 1e-4, 30),
        "epochs": draw.choice([100, 300, 1000]),
        "seed": draw.randrange(999),
        "hidden": draw.choice([2, 6]),
        "activation": draw.choice(["sigmoid", "sigmoid", "tanh", "relu"]),
        "loss": draw.choice(["mse", "cross_entropy"]),
    }


def _mnist(draw: Random) -> Values:
    return {
        "lr": _between(draw, 1e-6, 3),
        "epochs": draw.choice([1, 3, 8]),
        "train_size": 1000,
        "hidden": 32,
        "validation": 0.02,
        "order": draw.choice(["shuffled"] * 4 + ["sorted"]),
    }


def _boundary(draw: Random) -> Values:
    return {
        "dataset": draw.choice(["blobs", "circle", "xor", "moons", "spiral"]),
        "widths": draw.choice(["none", "2", "4", "6,3", "8,8", "4,4,4"]),
        "activation": draw.choice(["tanh", "tanh", "relu", "sigmoid"]),
        "noise": draw.choice([0.1, 0.1, 0.4, 1]),
        "points": draw.choice([60, 120, 250]),
        "lr": _between(draw, 1e-3, 3),
        "epochs": draw.choice([10, 20, 40]),
        "seed": draw.randrange(999),
    }


def _own_data(draw: Random) -> Values:
    return {
        "table": random_table(draw.randrange(10**6)).dataset,
        "optimizer": "sgd",
        "lr": _between(draw, 1e-4, 3),
        "epochs": draw.choice([10, 30, 100]),
        "batch_size": draw.choice([32, 8192]),
        "layers": draw.choice([0, 0, 1]),
        "scale": draw.random() < 0.85,
        "seed": draw.randrange(999),
    }


SAMPLERS: dict[str, Callable[[Random], Values]] = {
    "gradient_descent": _descent,
    "linear_slope": _slope,
    "five_steps": _five_steps,
    "iris": _iris,
    "mnist": _mnist,
    "boundary": _boundary,
    "own_data": _own_data,
}


def random_settings(lesson: str, seed: int, any_scheduler: bool = False) -> RunSettings:
    draw = Random(f"{lesson} {seed}")
    settings: RunSettings = LESSONS[lesson].default.replace(**SAMPLERS[lesson](draw))
    if draw.random() < 0.4:
        settings = settings.replace(optimizer=draw.choice(list(OPTIMIZERS)))
    if any_scheduler and draw.random() < 0.5:
        changes = f"{draw.randrange(settings.total_updates)}:{_between(draw, 1e-7, 3)}"
        settings = settings.replace(scheduler=draw.choice(list(SCHEDULERS)), changes=changes)
    return settings.canonical()


def longer(settings: RunSettings) -> RunSettings:
    return settings.replace(**{settings.length_setting: LONGER * settings.length})


def is_borne_out(verdict: Verdict, short: History, long: History) -> bool:
    """Decided from the longer run's losses alone, without the rules that are being checked."""
    if short.failure:
        return long.failure == short.failure
    done, losses = short.epochs_done, long.epochs["loss"]
    first, last, later, late = losses[0], losses[done], losses[done:], losses[-max(done, 4) :]
    scale = max(first - losses.min(), 1e-300)
    held_out = long.epochs.get("validation_loss", losses)
    blows_up = bool(long.failure) or late.mean() > max(first, last) + 0.05 * scale
    match verdict.outcome:
        case Outcome.DIVERGED if last > 1e6 * abs(first):
            return True  # even if all its units die later, which brings the loss back down
        case Outcome.DIVERGED:
            ran_off = "position" in long.epochs and np.abs(long.positions[-1]).max() > 15
            return bool(long.failure or ran_off or late.max() > losses.min() + 0.05 * scale)
        case Outcome.OSCILLATING:
            is_no_better = late.mean() > last - 0.05 * scale
            return bool(long.failure or np.ptp(late) > 0.005 * scale or is_no_better)
        case Outcome.STILL_IMPROVING | Outcome.TOO_SLOW:
            if any(warning in verdict.evidence for warning in WARNINGS):
                return bool(long.failure or later.min() < last)
            return bool(not blows_up and np.median(later[1:]) < last)
        case Outcome.STUCK:
            return bool(held_out[done] - held_out[done : 2 * done].min() < 0.1 * abs(first))
        case Outcome.OVERFITTING:
            return bool(np.median(held_out[done:]) > held_out[:done].min())
        case _:
            gain = held_out[done] - np.quantile(held_out[done:], 0.1)
            stays = not long.failure and np.median(late) < last + 0.05 * max(scale, last)
            return bool(stays and gain < 0.1 * max(scale, abs(held_out[done])))
