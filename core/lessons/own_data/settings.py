"""How a visitor's table is trained on."""

import math
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from core.formatting import rate
from core.lessons.own_data.model import make_model, split_rows
from core.lessons.own_data.problem import RegressionProblem, Split, TableProblem
from core.settings.fields import Switch, setting
from core.tables.dataset import Dataset
from core.training.network import NetworkSettings, hidden_layers, hidden_width, rows_per_update
from core.training.settings import RunSettings, learning_rate, random_seed, run_length

FEWEST_ROWS_TO_SPLIT = 20
LARGEST_BATCH = 8192
HELD_OUT_SHARE = 0.15  # for validation, and as much again for the test set


def _automatic_batch_size(settings: "OwnDataSettings") -> int:
    """All the rows, so that the loss does not bounce. Or as few batches as can be, all full."""
    if not settings.table:
        return LARGEST_BATCH
    rows = settings.rows_per_epoch
    return math.ceil(rows / math.ceil(rows / LARGEST_BATCH))


@dataclass(frozen=True, kw_only=True)
class OwnDataSettings(NetworkSettings):
    private = True

    table: Dataset | None = None  # never part of a link
    lr: float = learning_rate(0.2, low=1e-12, high=100)
    optimizer: str = setting("nesterov", RunSettings.fields()["optimizer"])
    epochs: int = run_length(500, 5000, "An epoch is one pass over the training rows.")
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
    batch_size: int | None = rows_per_update(None, LARGEST_BATCH, automatic=_automatic_batch_size)
    seed: int = random_seed(0, "Fixes the starting weights and the shuffling.")
    split_seed: int = random_seed(0, "Fixes which rows are held out.", label="Split seed")

    @property
    def data(self) -> Dataset:
        assert self.table
        return self.table

    @property
    def can_run(self) -> bool:
        return self.table is not None

    @property
    def private_bytes(self) -> int:
        return self.data.size_in_bytes

    @property
    def classifies(self) -> bool:
        return bool(self.data.target.labels)

    @property
    def held_out_rows(self) -> int:
        rows = self.data.rows
        return round(HELD_OUT_SHARE * rows) if rows >= FEWEST_ROWS_TO_SPLIT else 0

    @property
    def has_test_set(self) -> bool:
        return self.held_out_rows > 0

    @property
    def rows_per_epoch(self) -> int:
        return self.data.rows - 2 * self.held_out_rows

    @property
    def updates_per_epoch(self) -> int:
        return math.ceil(self.rows_per_epoch / int(self.value("batch_size")))

    @property
    def good_rates(self) -> tuple[float, float]:
        sharpest = self.data.sharpness(self.scale) * (2 if self.layers else 1)
        return (1 if self.classifies else 0.25) / sharpest, 0.01 if self.layers else 0.03

    @property
    def model_factory(self) -> partial[nn.Sequential]:
        labels = self.data.target.labels
        ends = {"inputs": self.data.input_count, "outputs": len(labels) if labels else 1}
        return partial(make_model, **ends, **self.values(("hidden", "layers", "seed")))

    @property
    def blank_sample(self) -> Tensor:
        return torch.zeros(1, self.data.input_count, dtype=torch.float64)

    def split(self) -> Split:
        return split_rows(self.data.rows, self.held_out_rows, self.split_seed)

    def problem(self) -> TableProblem:
        kind = TableProblem if self.classifies else RegressionProblem
        batch_size = self.value("batch_size")
        return kind(self.model_factory(), self.data, self.split(), self.scale, batch_size)


def starting_settings(preset: OwnDataSettings) -> tuple[OwnDataSettings, list[str]]:
    """A preset that has been given a table, made to suit it, with a notice for each change."""
    sharpest = preset.data.sharpness(preset.scale) * (2 if preset.layers else 1)
    # Nesterov's limit is 1.36 / curvature, the lowest of the optimizers that do not rescale.
    safe_rate = float(f"{(2 if preset.classifies else 0.5) / sharpest:.2g}")
    if preset.optimizer not in ("sgd", "momentum", "nesterov") or preset.lr <= safe_rate:
        return preset, []
    settings, _ = preset.adjusted({"lr": safe_rate})
    return settings, [
        f"The usual rate could diverge on this table, so it is now {rate(settings.lr)}."
    ]
