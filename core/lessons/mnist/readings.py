"""What a trained network makes of the validation images, and of a drawing."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from core.data import mnist
from core.lessons.mnist.drawing import Stroke, ink, like_mnist
from core.lessons.mnist.model import make_data, to_inputs
from core.lessons.mnist.settings import MnistSettings
from core.steps import Steps
from core.training.history import Array
from core.training.snapshots import Snapshot


@dataclass(frozen=True)
class Readings:
    labels: Array
    read: Array
    confidence: Array


def validation_set(settings: MnistSettings) -> tuple[Array, Array]:
    data = make_data(*mnist("train"), settings.rows_per_epoch, settings.validation_size)
    images, labels = data["validation"]
    return images.numpy(), labels.numpy()


def read_validation_set(network: Snapshot[MnistSettings]) -> Steps[Readings]:
    images, labels = validation_set(network.settings)
    scores = yield from network.problem().predict(torch.from_numpy(images))
    confidence, read = scores.softmax(dim=1).max(dim=1)
    return Readings(labels, read.numpy(), confidence.numpy())


def read_drawing(
    network: Snapshot[MnistSettings], strokes: Sequence[Stroke]
) -> Steps[tuple[Array, Array]]:
    """The image that the network sees, and its probability for each digit."""
    image = like_mnist(ink(strokes))
    yield 0.5
    with torch.no_grad():
        scores = network.model()(to_inputs(torch.from_numpy(image)[None]))
    return image, scores.softmax(dim=1)[0].numpy()
