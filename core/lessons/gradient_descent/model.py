"""Walk downhill on a function: a model with no data, whose weights are its position."""

from collections.abc import Callable

import torch
from torch import Tensor, nn


def make_data() -> tuple[Tensor, Tensor]:
    """There is nothing to learn from but the slope, so inputs and targets are empty."""
    return torch.empty(1, 0), torch.empty(1, 0)


class Walker(nn.Module):
    def __init__(self, f: Callable[..., Tensor], start: tuple[float, ...]) -> None:
        super().__init__()
        self.f = f
        self.position = nn.Parameter(torch.tensor(start, dtype=torch.float64))

    def forward(self, inputs: Tensor) -> Tensor:
        return self.f(*self.position.unbind())


def make_model(f: Callable[..., Tensor], start: tuple[float, ...]) -> Walker:
    return Walker(f, start)


def loss_fn(height: Tensor, targets: Tensor) -> Tensor:
    """The height is the loss."""
    return height
