"""The functions that can be descended."""

from collections.abc import Callable
from dataclasses import dataclass

import torch


@dataclass(frozen=True)
class Landscape:
    label: str
    height: Callable[..., torch.Tensor]
    ranges: tuple[tuple[float, float], ...]


LANDSCAPES = {
    "mountain": Landscape("Mountain", lambda x: 2 * x**2 * torch.cos(x) - 5 * x, ((-5, 5),)),
    "parabola": Landscape("Parabola", lambda x: x**2, ((-6, 6),)),
}
