"""Fit y = m * x, or y = m * x + b, to ten points, learning from a random batch at a time."""

import random
from collections.abc import Callable

import torch
from torch import Tensor, nn

TRUE_SLOPE = 2
POINTS = 10
NOISE_SEED = 9  # every run gets the same points, so that their losses can be compared


def make_data(noise: float = 0.0) -> tuple[Tensor, Tensor]:
    x = torch.arange(POINTS, dtype=torch.float32).unsqueeze(1)
    draw = random.Random(NOISE_SEED)
    scatter = torch.tensor([[draw.gauss(0, noise)] for _ in range(POINTS)])
    return x, TRUE_SLOPE * x + scatter


def pick_points(epochs: int, seed: int, batch_size: int = 1) -> list[list[int]]:
    """The points that each epoch learns from."""
    draw = random.Random(seed)
    return [sorted(draw.sample(range(POINTS), batch_size)) for _ in range(epochs)]


class Line(nn.Module):
    def __init__(self, bias: bool) -> None:
        super().__init__()
        self.m = nn.Parameter(torch.randn((1, 1)))
        self.b = nn.Parameter(torch.randn(1)) if bias else None

    def forward(self, x: Tensor) -> Tensor:
        return x * self.m if self.b is None else x * self.m + self.b


def make_model(seed: int, bias: bool = False) -> Line:
    torch.manual_seed(seed)
    return Line(bias)


def make_loss(loss: str) -> Callable[..., Tensor]:
    return nn.functional.l1_loss if loss == "l1" else nn.functional.mse_loss
