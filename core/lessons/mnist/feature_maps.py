"""One image on its way through a convolutional network."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import nn

from core.lessons.mnist.model import to_inputs
from core.lessons.mnist.readings import Digit, image_of
from core.lessons.mnist.settings import MnistSettings
from core.steps import Steps
from core.training.history import Array
from core.training.snapshots import Snapshot


@dataclass(frozen=True)
class Layer:
    kind: Literal["image", "convolution", "pooling", "scores"]
    maps: Array  # by map, row and column
    weight: Array | None = None  # by map, then like a patch of the layer before
    bias: Array | None = None


def feature_maps(network: Snapshot[MnistSettings], digit: Digit) -> Steps[list[Layer]]:
    """Pooling and the ReLU after it count as one layer."""
    values, layers = to_inputs(image_of(digit)[None]), list[Layer]()
    yield 0.5
    for module in network.model().requires_grad_(False).children():
        values = module(values)
        maps = values[0].numpy()
        if isinstance(module, nn.Unflatten):
            layers.append(Layer("image", maps))
        elif isinstance(module, nn.Conv2d):
            assert module.bias is not None
            layers.append(Layer("convolution", maps, module.weight.numpy(), module.bias.numpy()))
        elif isinstance(module, nn.ReLU):
            layers.append(Layer("pooling", maps))
        elif isinstance(module, nn.Linear):  # a score is a cell whose patch is all the maps
            weight = torch.unflatten(module.weight, 1, layers[-1].maps.shape).numpy()
            layers.append(Layer("scores", maps[:, None, None], weight, module.bias.numpy()))
    return layers
