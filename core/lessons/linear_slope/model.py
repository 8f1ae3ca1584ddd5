"""Fit y = m * x to ten points, learning from one random point at a time."""

import random
from collections.abc import Callable

import torch
from torch import Tensor, nn

TRUE_SLOPE = 2
POINTS = 10


def make_data() -> tuple[Tensor, Tensor]:
    x = torch.arange(POINTS, dtype=torch.float32).unsqueeze(1)
    return x, TRUE_SLOPE * x


def pick_points(epochs: int, seed: int) -> list[int]:
    """The point that each epoch learns from."""
    draw = random.Random(seed)
    return [draw.randint(0, POINTS - 1) for _ in range(epochs)]


class Line(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.m = nn.Parameter(torch.randn((1, 1)))

    def forward(self, x: Tensor) -> Tensor:
        return x * self.m


def make_model(seed: int) -> Line:
    torch.manual_seed(seed)
    return Line()


def make_loss(loss: str) -> Callable[..., Tensor]:
    return nn.functional.l1_loss if loss == "l1" else nn.functional.mse_loss
