"""Looks at a network while it trains: how it reads a few digits, and what its filters are."""

from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor, nn

from core.data import mnist
from core.lessons.mnist.model import to_inputs

DIGITS_WATCHED = 24
GLIMPSES_PER_DOUBLING = 4


@dataclass(frozen=True)
class Glimpse:
    answers: bytes  # a digit for each watched image
    filters: bytes  # the first convolution's weights as signed bytes, the largest at ±127


@cache
def watched_digits() -> tuple[Tensor, Tensor]:
    """The file's last images, which are in the validation set whatever its share."""
    images, labels = mnist("train")
    return images[-DIGITS_WATCHED:], labels[-DIGITS_WATCHED:]


def is_due(update: int, updates_per_epoch: int) -> bool:
    """After 1, 2, ... 8, 10, 12, 14, 16, 20, 24, ... updates, and at each epoch's end.

    A network changes fastest at first. The run's length has no say, since Continue changes it.
    """
    last_doubling = 1 << (update.bit_length() - 1)
    spacing = max(last_doubling // GLIMPSES_PER_DOUBLING, 1)
    return update % spacing == 0 or update % updates_per_epoch == 0


def glimpse(model: nn.Module) -> Glimpse:
    images, _ = watched_digits()
    model.eval()  # so that it draws no random numbers, which would change the run
    with torch.no_grad():
        answers = model(to_inputs(images)).argmax(dim=1)
    model.train()
    return Glimpse(bytes(answers.tolist()), _filters(model))


def _filters(model: nn.Module) -> bytes:
    for layer in model.children():
        if isinstance(layer, nn.Conv2d):
            weight = layer.weight.detach()
            scaled = (127 * weight / weight.abs().max()).nan_to_num()
            return scaled.round().to(torch.int8).numpy().tobytes()
    return b""
