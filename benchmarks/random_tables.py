"""Seeded tables of many kinds, and the verdicts that scikit-learn's fit allows for each."""
# mypy: disable-error-code="import-untyped"

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeCV
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler

from core.feedback.verdict import Outcome
from core.lessons.own_data.settings import OwnDataSettings
from core.steps import finish
from core.tables.dataset import Dataset, Variable, make_dataset
from core.training.history import Array, History

KINDS = ("plain", "noisy", "unbalanced", "tiny", "wide", "nonlinear", "pure noise", "correlated")
FRESH_ROWS = 3000

Rows = tuple[Array, Array]


@dataclass(frozen=True)
class Sample:
    kind: str
    dataset: Dataset
    fresh: Rows  # from the same source. The app never sees them


def random_table(seed: int) -> Sample:
    draw, kind = np.random.default_rng(seed), KINDS[seed % len(KINDS)]
    rows = draw.integers(6, 30) if kind == "tiny" else int(np.exp(draw.uniform(3.7, 6.7)))
    columns = draw.integers(1, 3 if kind == "tiny" else 9)
    if kind == "wide":
        rows, columns = draw.integers(60, 300), draw.integers(20, 60)
    total = rows + FRESH_ROWS
    x = draw.normal(size=(total, columns))
    if kind == "correlated":
        x = 0.3 * x + draw.normal(size=(total, 1))
    classes = draw.choice([2, 3] if kind == "unbalanced" else [0, 0, 2, 2, 3])
    signal = x @ draw.normal(size=(columns, max(classes - 1, 1)))
    if kind == "nonlinear":
        signal = x[:, :1] * x[:, -1:] + draw.choice([0, 1]) * signal / signal.std()
    noise = draw.uniform(0.7, 1.5) if kind == "noisy" else draw.choice([0.01, 0.2, 0.5])
    strength = 0 if kind == "pure noise" else 1
    y = strength * signal[:, 0] / signal[:, 0].std() + noise * draw.normal(size=total)
    if classes:
        is_skewed = kind == "unbalanced" or (kind == "pure noise" and draw.random() < 0.5)
        shares = [0.85, 0.95][: classes - 1] if is_skewed else np.arange(1, classes) / classes
        y = np.digitize(y, np.quantile(y, shares))
    else:
        y = (y + draw.normal()) * 10 ** draw.uniform(-4, 5)
    x = (x + draw.normal(size=columns)) * 10 ** draw.uniform(-2, 3, size=columns)
    features = [Variable(f"x{i}", column) for i, column in enumerate(x[:rows].T)]
    target = Variable("y", y[:rows], list("abc")[:classes] or None)
    return Sample(kind, finish(make_dataset(features, target)), (x[rows:], y[rows:]))


def allowed_outcomes(sample: Sample, settings: OwnDataSettings, history: History) -> set[Outcome]:
    """For a linear model with the default settings. Fresh rows show what its fit is worth."""
    rows = settings.split()["training"]
    x, y = sample.dataset.inputs()[rows], sample.dataset.target.values[rows]
    scaler = StandardScaler().fit(x)
    training, fresh = (scaler.transform(x), y), (scaler.transform(sample.fresh[0]), sample.fresh[1])
    if len(set(y)) == 1:
        return {Outcome.ONLY_GUESSING}
    with warnings.catch_warnings(action="ignore"):
        fit = _fit_labels if settings.classifies else _fit_numbers
        is_reached, skill, best_skill = fit(training, fresh, history)
    allowed = set()
    # Without held-out rows, nobody can tell a lucky fit from a true one.
    is_lucky = history.last("loss") < history.facts["baseline_training_loss"] / 2
    if not is_reached:
        allowed.add(Outcome.STILL_IMPROVING)
    elif max(skill, best_skill) > 0.01 or (is_lucky and not settings.has_test_set):
        allowed.add(Outcome.CONVERGED)
    # A weak trend takes many rows to show, and more with each column.
    if skill < 0.1 or skill * len(y) < 10 + x.shape[1]:
        allowed.add(Outcome.ONLY_GUESSING)
    if best_skill > (max(skill + 0.03, 0) if is_reached else skill + 0.05):
        allowed.add(Outcome.OVERFITTING)
    return allowed


def _fit_numbers(training: Rows, fresh: Rows, history: History) -> tuple[bool, float, float]:
    """Whether the run reached the exact fit; the skill of that, and of a regularised one."""
    x, y = training

    def skill(model: Any) -> float:
        errors = model.fit(x, y).predict(fresh[0]) - fresh[1]
        return float(1 - np.mean(errors**2) / np.mean((fresh[1] - y.mean()) ** 2))

    best = np.mean((LinearRegression().fit(x, y).predict(x) - y) ** 2)
    is_reached = history.last("loss") - best < 0.02 * y.var()
    return is_reached, skill(LinearRegression()), skill(RidgeCV((0.1, 1, 10, 100)))


def _fit_labels(training: Rows, fresh: Rows, history: History) -> tuple[bool, float, float]:
    """Skill is the share of the baseline's mistakes that a fit avoids, or else of its loss."""
    x, y = training
    exact = LogisticRegression(C=1e6, max_iter=2000).fit(x, y)
    gentle = LogisticRegression(C=0.3).fit(x, y)
    mistakes = np.mean(fresh[1] != np.bincount(y).argmax())
    skill = 1 - (1 - exact.score(*fresh)) / mistakes
    is_known = np.isin(fresh[1], exact.classes_)

    def loss(predict: Callable[[Array], Array]) -> float:
        return float(log_loss(fresh[1][is_known], predict(fresh[0][is_known])))

    gain = 1 - loss(gentle.predict_proba) / loss(exact.predict_proba)
    is_reached = history.last("loss") - log_loss(y, exact.predict_proba(x)) < 0.02
    is_reached |= history.last("accuracy") >= exact.score(x, y) - 0.03
    has_signal = gentle.score(*fresh) > 1 - 0.97 * mistakes
    return is_reached, skill, skill + gain if has_signal else skill
