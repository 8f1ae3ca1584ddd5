"""What is recorded of a run on a visitor's table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from core.lessons.own_data.model import make_data, make_loss, mean_and_spread
from core.tables.dataset import Dataset
from core.training.baselines import label_facts, mean_facts
from core.training.history import Array, Record
from core.training.linear_fit import (
    FEWEST_PASSES,
    Whitened,
    lead_over_chance,
    least_squares,
    logistic_regression,
    passes_allowed,
)
from core.training.network import NetworkProblem
from core.training.problem import Batch, MiniBatches, Update

LINE_POINTS = 41
CURVE_POINTS = 121  # enough to show a network bending from one row to the next
ROWS_FOLLOWED = 50
WEIGHTS_RECORDED = 20  # enough to tell a bouncing run from a steady one

Split = dict[str, Array]


def curve_points(table: Dataset, is_linear: bool = True) -> Array:
    x = table.features[0].values
    return np.linspace(x.min(), x.max(), LINE_POINTS if is_linear else CURVE_POINTS)


def followed_rows(split: Split) -> Array:
    """The rows whose predictions are recorded, where there is no one curve to draw."""
    return (split["validation"] if len(split["validation"]) else split["training"])[:ROWS_FOLLOWED]


class TableProblem(NetworkProblem):
    """As it stands, it classifies."""

    def __init__(
        self, model: nn.Sequential, table: Dataset, split: Split, scale: bool, batch_size: int
    ) -> None:
        classify = bool(table.target.labels)
        data = make_data(table.inputs(), table.target.values, split, scale, classify)
        super().__init__(model, make_loss(classify), data["training"])
        self.classes = len(table.target.labels or ())
        self.test, self.is_linear = data["test"], len(model) == 1
        self.validation = data["validation"] if len(split["validation"]) else None
        shuffle = partial(torch.randperm, len(split["training"]))
        self.mini_batches = MiniBatches(self.training, batch_size, shuffle)

    def test_set(self) -> Batch:
        return self.test

    def batches(self, epoch: int) -> Iterator[Batch]:
        return self.mini_batches.of(epoch)

    def evaluate(self) -> Record:
        scores = self.score(self.training) | self.validation_scores()
        if self.is_linear:
            weights = nn.utils.parameters_to_vector(self.model.parameters())
            scores["position"] = weights[:WEIGHTS_RECORDED].tolist()
        return scores

    def conclude(self) -> Record:
        facts = label_facts(self, self.classes)
        if passes_allowed(self.training[0], self.classes) < FEWEST_PASSES:
            return facts  # too large to fit, so it is judged by its curves alone
        inputs, labels = Whitened(self.training[0]), self.training[1]
        facts["lead_over_chance"] = lead_over_chance(inputs, nn.functional.one_hot(labels))
        fit = logistic_regression(inputs, labels, self.classes)
        accuracy = fit.accuracy(self.training)
        loss = 0.0 if accuracy == 1 else fit.loss  # with no mistakes, it could grow ever surer
        if self.is_linear and fit.is_exact:
            return facts | {"best_loss": loss, "best_accuracy": accuracy}
        return facts | {"linear_loss": loss}

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"batches": self.mini_batches.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self.mini_batches.load_state_dict(state["batches"])


class RegressionProblem(TableProblem):
    """It learns in scaled units, and reports in the file's."""

    def __init__(
        self, model: nn.Sequential, table: Dataset, split: Split, scale: bool, batch_size: int
    ) -> None:
        super().__init__(model, table, split, scale, batch_size)
        self.mean, self.spread = mean_and_spread(table.target.values[split["training"]], scale)
        self.to_file_units = float(self.spread) ** 2
        if table.is_one_curve:
            mean, spread = mean_and_spread(table.features[0].values[split["training"]], scale)
            grid = curve_points(table, self.is_linear)
            self.followed = torch.from_numpy((grid[:, None] - mean) / spread)
        else:
            self.followed = (self.validation or self.training)[0][:ROWS_FOLLOWED]

    def observe(self, update: Update) -> Record:
        return {"loss": update.loss * self.to_file_units}

    def grade(self, outputs: Tensor, targets: Tensor) -> Record:
        loss = self.loss_fn(outputs, targets).item()
        return {"loss": loss * self.to_file_units, "scaled_loss": loss}

    @torch.no_grad()
    def evaluate(self) -> Record:
        scores = super().evaluate()
        scores["predictions"] = self.model(self.followed).numpy().ravel() * self.spread + self.mean
        return scores

    def watched_loss(self, scores: Record) -> float:
        return float(scores["scaled_loss"])

    def conclude(self) -> Record:
        inputs, targets = Whitened(self.training[0]), self.training[1]
        fit = least_squares(inputs, targets)
        facts = mean_facts(self, self.to_file_units)
        facts["lead_over_chance"] = lead_over_chance(inputs, targets)
        if not self.is_linear:
            return facts | {"linear_loss": fit.loss * self.to_file_units}
        position = [*fit.weights.ravel().tolist(), fit.bias.item()][:WEIGHTS_RECORDED]
        return facts | {"best_loss": fit.loss * self.to_file_units, "best_position": position}
