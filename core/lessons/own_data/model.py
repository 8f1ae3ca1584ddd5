"""Train on your own table. It is in float64, as its numbers may need more digits than float32."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn


def split_rows(rows: int, held_out: int, split_seed: int) -> dict[str, NDArray[Any]]:
    """`held_out` rows for the test set, as many again for validation, and the rest."""
    shuffled = np.random.RandomState(split_seed).permutation(rows)
    test, validation, training = np.split(shuffled, [held_out, 2 * held_out])
    return {"test": test, "validation": validation, "training": training}


def mean_and_spread(training_values: NDArray[Any], scale: bool) -> tuple[Any, Any]:
    """What to subtract from each column, and to divide it by. Only training rows may decide."""
    if not scale:
        return 0.0, 1.0
    varies = np.ptp(training_values, axis=0) > 0
    return training_values.mean(axis=0), np.where(varies, training_values.std(axis=0), 1.0)


def make_data(
    x: NDArray[Any], y: NDArray[Any], split: dict[str, NDArray[Any]], scale: bool, classify: bool
) -> dict[str, tuple[Tensor, Tensor]]:
    mean, spread = mean_and_spread(x[split["training"]], scale)
    inputs = torch.from_numpy((x - mean) / spread)
    if classify:
        targets = torch.tensor(y, dtype=torch.int64)
    else:
        mean, spread = mean_and_spread(y[split["training"]], scale)
        targets = torch.from_numpy((y - mean) / spread).unsqueeze(1)  # a column, like predictions
    return {name: (inputs[rows], targets[rows]) for name, rows in split.items()}


def make_model(inputs: int, hidden: int, layers: int, outputs: int, seed: int) -> nn.Sequential:
    torch.manual_seed(seed)
    model, width = nn.Sequential(), inputs
    for _ in range(layers):
        model.extend([nn.Linear(width, hidden), nn.ReLU()])
        width = hidden
    return model.append(nn.Linear(width, outputs)).double()


def make_loss(classify: bool) -> Callable[[Tensor, Tensor], Tensor]:
    return nn.functional.cross_entropy if classify else nn.functional.mse_loss
