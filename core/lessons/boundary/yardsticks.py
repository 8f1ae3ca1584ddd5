"""What a run is measured against: guessing, the best line, and asking a point's neighbours."""

import torch
from torch import Tensor

from core.lessons.boundary.model import cross_entropy
from core.training.history import Array, Record
from core.training.linear_fit import Whitened, logistic_regression
from core.training.problem import Batch

NEIGHBOURS = 5


def facts(training: Batch, validation: Batch, validation_scores: Tensor) -> Record:
    (inputs, labels), (_, held_out) = training, validation
    blue = labels.mean().item()
    guess = torch.tensor(blue).logit(eps=1e-3)
    commonest = float(blue > 0.5)
    return {
        "training_rows": len(labels),
        "judged_rows": len(held_out),
        "baseline_accuracy": (held_out == commonest).double().mean().item(),
        "baseline_training_accuracy": max(blue, 1 - blue),
        "baseline_training_loss": float(_row_losses(guess, labels).mean()),
        "baseline_row_losses": _row_losses(guess, held_out),
        "row_losses": _row_losses(validation_scores, held_out),
        "linear_loss": logistic_regression(Whitened(inputs), labels.ravel().long(), 2).loss,
        "neighbour_accuracy": _neighbour_accuracy(training, validation),
    }


def _row_losses(scores: Tensor, labels: Tensor) -> Array:
    losses = cross_entropy(scores.expand_as(labels), labels, reduction="none")
    return losses.double().numpy().ravel()


def _neighbour_accuracy(training: Batch, validation: Batch) -> float:
    """It shows how much pattern the features hold, whatever its shape."""
    (inputs, labels), (asked, answers) = training, validation
    nearest = torch.cdist(asked, inputs).topk(NEIGHBOURS, largest=False).indices
    return ((labels[nearest].mean(dim=1) > 0.5) == answers).double().mean().item()
