"""Train on a visitor's own table."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from core.fields import Number, Switch, setting
from core.history import Array, Record
from core.least_squares import least_squares
from core.lesson import Lesson
from core.network import (
    NetworkProblem,
    NetworkSettings,
    hidden_layers,
    hidden_width,
    relu_network,
)
from core.problem import Examples, Update
from core.settings import learning_rate, random_seed, run_length
from core.tables.dataset import Dataset
from core.wording import number

FEWEST_ROWS_TO_SPLIT = 20
HELD_OUT_SHARE = 0.15  # for validation, and as much again for the test set
CURVE_POINTS = 41
ROWS_FOLLOWED = 50
WEIGHTS_RECORDED = 20  # enough to tell a bouncing run from a steady one


@dataclass(frozen=True, kw_only=True)
class OwnDataSettings(NetworkSettings):
    private = True

    table: Dataset | None = None  # never part of a link
    lr: float = learning_rate(0.05, low=1e-12, high=100)
    epochs: int = run_length(300, 5000, "An epoch is one pass over the training rows.")
    scale: bool = setting(
        True,
        Switch(
            "Scaling",
            "Gives each column mean 0 and spread 1 on the training rows, so that one rate suits "
            "them all. Results stay in the file's units.",
        ),
    )
    layers: int = hidden_layers(0, "With none, the model is linear: a line, or a flat boundary.")
    hidden: int = hidden_width(16, 256, when=lambda s: s.layers > 0)
    batch_size: int | None = setting(
        None,
        Number(
            "Batch size",
            "The number of rows that each update learns from.",
            1,
            8192,
            whole=True,
            slider="doubling",
            automatic=lambda s: max(32, s.training_rows // 32) if s.table else 32,
        ),
    )
    seed: int = random_seed(0, "Fixes the starting weights and the shuffling.")
    split_seed: int = random_seed(0, "Fixes which rows are held out.", label="Split seed")

    @property
    def data(self) -> Dataset:
        assert self.table
        return self.table

    @property
    def held_out_rows(self) -> int:
        rows = self.data.rows
        return round(HELD_OUT_SHARE * rows) if rows >= FEWEST_ROWS_TO_SPLIT else 0

    @property
    def has_test_set(self) -> bool:
        return self.held_out_rows > 0

    @property
    def training_rows(self) -> int:
        return self.data.rows - 2 * self.held_out_rows

    @property
    def updates_per_epoch(self) -> int:
        return math.ceil(self.training_rows / int(self.value("batch_size")))

    @property
    def widths(self) -> list[int]:
        outputs = len(self.data.target.labels or "1")
        return [self.data.input_count, *[self.hidden] * self.layers, outputs]

    @property
    def good_rates(self) -> tuple[float, float]:
        sharpest = self.data.sharpness(self.scale) * (2 if self.layers else 1)
        return (1 if self.data.target.labels else 0.25) / sharpest, 0.01 if self.layers else 0.03

    @property
    def safe_rate(self) -> float:
        """The chosen rate, unless it could diverge on this table."""
        suitable = self.suitable_rate
        return suitable if self.lr > 3 * suitable else self.lr

    @property
    def trouble(self) -> tuple[str, dict[str, Any]] | None:
        numeric = [column for column in self.data.features if not column.labels]
        largest = max(numeric, key=lambda column: np.abs(column.values).max(), default=None)
        if self.scale or largest is None or np.abs(largest.values).max() < 5:
            return None
        reach = number(np.abs(largest.values).max())
        return (
            f"The cause is the scale: the data is not scaled, and {largest.name} reaches {reach}.",
            {"scale": True, "lr": self.but(scale=True).safe_rate},
        )

    def reports(self, column: str) -> bool:
        if column.startswith("validation") and not self.held_out_rows:
            return False
        return column != "validation_loss" if self.data.target.labels else "accuracy" not in column

    def split(self) -> list[Array]:
        """The row numbers of the test set, the validation set and the training set."""
        rows = np.random.RandomState(self.split_seed).permutation(self.data.rows)
        return np.split(rows, [self.held_out_rows, 2 * self.held_out_rows])

    def followed_rows(self) -> Array:
        """The rows whose predictions are recorded, where there is no one curve to draw."""
        _, validation, training = self.split()
        return (validation if len(validation) else training)[:ROWS_FOLLOWED]

    def problem(self) -> "TableProblem":
        return Classification(self) if self.data.target.labels else Regression(self)


class Scaling:
    def __init__(self, training_values: Array, wanted: bool) -> None:
        self.mean = training_values.mean(axis=0) if wanted else 0.0
        spread = training_values.std(axis=0)
        varies = training_values.max(axis=0) > training_values.min(axis=0)
        self.spread = np.where(varies & wanted, spread, 1.0)

    def __call__(self, values: Array) -> Tensor:
        return torch.from_numpy((values - self.mean) / self.spread)


class TableProblem(NetworkProblem):
    """In float64, since a table's numbers may need more digits than float32 has."""

    def __init__(self, settings: OwnDataSettings, targets: Tensor) -> None:
        super().__init__(settings.seed)
        splits, raw = settings.split(), settings.data.inputs()
        self.scale_inputs = Scaling(raw[splits[-1]], settings.scale)
        self.test, validation, self.training = (
            Examples(self.scale_inputs(raw[rows]), targets[rows]) for rows in splits
        )
        self.validation = validation if settings.held_out_rows else None
        self.model = relu_network(settings.widths, self.generator).double()
        self.batch_size = settings.value("batch_size")

    def test_set(self) -> Examples:
        return self.test

    def order(self, epoch: int) -> Tensor:
        return torch.randperm(len(self.training.targets), generator=self.generator)

    def evaluate(self) -> Record:
        return self.score(self.training) | self.validation_scores()


class Classification(TableProblem):
    def __init__(self, settings: OwnDataSettings) -> None:
        super().__init__(settings, torch.from_numpy(settings.data.target.values))
        self.loss_fn = nn.functional.cross_entropy


class Regression(TableProblem):
    """It learns in scaled units, and reports in the file's."""

    watched = "scaled_loss"

    def __init__(self, settings: OwnDataSettings) -> None:
        data = settings.data
        targets = data.target.values[:, None]  # a column, like the predictions
        self.scale_targets = Scaling(targets[settings.split()[-1]], settings.scale)
        super().__init__(settings, self.scale_targets(targets))
        self.loss_fn = nn.functional.mse_loss
        self.to_file_units = self.scale_targets.spread.item() ** 2
        self.is_linear = not settings.layers
        if data.is_one_curve:
            self.followed = self.scale_inputs(curve_points(data)[:, None])
        else:
            self.followed = self.scale_inputs(data.inputs(settings.followed_rows()))

    def observe(self, update: Update) -> Record:
        return {"loss": update.loss * self.to_file_units}

    def grade(self, outputs: Tensor, targets: Tensor) -> Record:
        loss = self.loss_fn(outputs, targets).item()
        return {"loss": loss * self.to_file_units, "scaled_loss": loss}

    def evaluate(self) -> Record:
        scores = super().evaluate()
        if self.is_linear:
            scores["position"] = nn.utils.parameters_to_vector(self.model.parameters())[
                :WEIGHTS_RECORDED
            ].tolist()
        scaled = self.model(self.followed).numpy().ravel()
        scores["predictions"] = scaled * self.scale_targets.spread + self.scale_targets.mean
        return scores

    def conclude(self) -> Record:
        fit = least_squares(self.training)
        loss = fit["best_loss"] * self.to_file_units
        if self.is_linear:
            return {"best_loss": loss, "best_position": fit["best_position"][:WEIGHTS_RECORDED]}
        return {"linear_loss": loss}


def curve_points(data: Dataset) -> Array:
    x = data.features[0].values
    return np.linspace(x.min(), x.max(), CURVE_POINTS)


def best_line(data: Dataset, rows: Array | slice = slice(None)) -> list[float] | None:
    """The exact slope and intercept for a table with one numeric feature that varies."""
    if not data.is_one_curve or not np.ptp(data.features[0].values[rows]):
        return None
    x, y = (torch.from_numpy(column.values[rows, None]) for column in (*data.features, data.target))
    line: list[float] = least_squares(Examples(x, y))["best_position"]
    is_flat = abs(line[0]) * float(x.max() - x.min()) <= 1e-12 * float(y.abs().max())
    return [0.0, line[1]] if is_flat else line


OWN_DATA = Lesson(
    name="own_data",
    title="Your data",
    question="What can a model learn from your own table?",
    presets={
        "Linear model": OwnDataSettings(),
        "Small network": OwnDataSettings(layers=1, optimizer="adam", lr=0.01),
    },
    headlines={
        "Training loss": "loss",
        "Training accuracy": "accuracy",
        "Validation loss": "validation_loss",
        "Validation accuracy": "validation_accuracy",
    },
)
