"""The best that a model without a hidden layer can do, which training is measured against."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from core.training.history import Array
from core.training.problem import Batch

FEWEST_PASSES, MOST_PASSES = 15, 100  # over the rows, in a logistic fit
MULTIPLICATIONS_ALLOWED = 3e9  # about a second


@dataclass(frozen=True)
class LinearFit:
    weights: Tensor  # [input, output]
    bias: Tensor
    loss: float
    is_exact: bool = True

    def __call__(self, inputs: Tensor) -> Tensor:
        return inputs.to(self.weights.dtype) @ self.weights + self.bias

    def accuracy(self, data: Batch) -> float:
        inputs, labels = data
        return (self(inputs).argmax(dim=1) == labels).double().mean().item()


class Whitened:
    """Inputs as independent directions of spread 1, in which a fit is quick and precise."""

    @np.errstate(all="ignore")
    def __init__(self, inputs: Tensor) -> None:
        values = inputs.double().numpy()
        self.centre, span = values.mean(axis=0), np.ptp(values, axis=0)
        is_usable = np.isfinite(span + self.centre) & (span > 0)
        self.span = np.where(is_usable, span, np.inf)
        self.centred = values - self.centre
        self.centred /= self.span
        self.centred[:, ~is_usable] = self.centre[~is_usable] = 0
        variances, directions = np.linalg.eigh(self.centred.T @ self.centred / len(values))
        varies = variances > 1e-13 * variances.max()
        self.directions = directions[:, varies] / np.sqrt(variances[varies])
        self.rows, self.rank = len(values), int(varies.sum())

    def fit_of(self, weights: Array, bias: Array, loss: float, is_exact: bool = True) -> LinearFit:
        """From weights for the directions to weights for the inputs."""
        weights = self.directions @ weights / self.span[:, None]
        bias = bias - self.centre @ weights
        return LinearFit(torch.from_numpy(weights), torch.from_numpy(bias), loss, is_exact)


@np.errstate(all="ignore")
def least_squares(inputs: Whitened, targets: Tensor) -> LinearFit:
    values = targets.double().numpy()
    mean = values.mean(axis=0)
    weights = inputs.directions.T @ (inputs.centred.T @ (values - mean)) / inputs.rows
    errors = inputs.centred @ (inputs.directions @ weights) + mean - values
    return inputs.fit_of(weights, mean, float(np.mean(errors**2)))


def passes_allowed(inputs: Tensor, classes: int) -> int:
    rows, columns = inputs.shape
    one_pass = rows * (columns + 50) * (classes + 8)
    return min(int(MULTIPLICATIONS_ALLOWED / one_pass), MOST_PASSES)


def logistic_regression(inputs: Whitened, labels: Tensor, classes: int) -> LinearFit:
    """On a very large table the search is cut short, and the fit says that it is not exact."""
    centred, directions = torch.from_numpy(inputs.centred), torch.from_numpy(inputs.directions)
    weights = torch.zeros(inputs.rank, classes, dtype=torch.float64, requires_grad=True)
    bias = (labels.bincount(minlength=classes).double() + 0.01).log().requires_grad_()
    passes = passes_allowed(centred, classes)
    optimizer = torch.optim.LBFGS(
        [weights, bias],
        max_iter=passes,
        max_eval=passes,
        tolerance_change=1e-7,
        history_size=10,
        line_search_fn="strong_wolfe",
    )
    losses = []

    def measure() -> Tensor:
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(centred @ (directions @ weights) + bias, labels)
        loss.backward()
        losses.append(loss.item())
        return loss

    optimizer.step(measure)
    is_exact = len(losses) < passes or passes == MOST_PASSES
    return inputs.fit_of(weights.detach().numpy(), bias.detach().numpy(), min(losses), is_exact)


def lead_over_chance(inputs: Whitened, targets: Tensor) -> float:
    """By how many standard deviations a linear fit beats one to shuffled targets (an F-test)."""
    spare_rows = inputs.rows - inputs.rank - 1
    spread = targets.double().var(dim=0, correction=0).mean().item()
    if spare_rows < 1 or not inputs.rank or not spread > 0:
        return 0.0
    unexplained = np.clip(least_squares(inputs, targets).loss / spread, 1e-12, 1)
    ratio = (1 - unexplained) / inputs.rank / (unexplained / spare_rows)
    # Paulson's approximation: the cube root of this ratio is close to normal.
    outputs = max(targets.shape[1] - 1, 1)
    a, b = 2 / (9 * inputs.rank * outputs), 2 / (9 * spare_rows * outputs)
    root = np.cbrt(ratio)
    return float(((1 - b) * root - (1 - a)) / np.sqrt(b * root**2 + a))
