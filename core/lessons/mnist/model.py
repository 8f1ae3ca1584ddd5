"""Read handwritten digits (MNIST: LeCun, Cortes and Burges, CC BY-SA 3.0)."""

import torch
from torch import Tensor, nn


def make_data(
    images: Tensor, labels: Tensor, train_size: int, validation_size: int
) -> dict[str, tuple[Tensor, Tensor]]:
    """The validation set is split off the end, before any sorting or subsetting."""
    return {
        "training": (images[:train_size], labels[:train_size]),
        "validation": (images[-validation_size:], labels[-validation_size:]),
    }


def to_inputs(images: Tensor) -> Tensor:
    """From 28 by 28 bytes to a row of 784 numbers between 0 and 1."""
    return images.flatten(1).float().div_(255)


def order_rows(labels: Tensor, order: str) -> Tensor:
    """The images in the order in which one epoch visits them."""
    if order == "shuffled":
        return torch.randperm(len(labels))
    if order == "sorted":
        return labels.argsort(stable=True)
    return torch.arange(len(labels))


def make_model(hidden: int, layers: int, dropout: float, seed: int) -> nn.Sequential:
    torch.manual_seed(seed)
    model, width = nn.Sequential(), 784
    for _ in range(layers):
        model.extend([nn.Linear(width, hidden), nn.ReLU()])
        if dropout:
            model.append(nn.Dropout(dropout))
        width = hidden
    return model.append(nn.Linear(width, 10))  # raw scores: the loss applies softmax itself


loss_fn = nn.functional.cross_entropy
