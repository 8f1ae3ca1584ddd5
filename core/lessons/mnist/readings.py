"""What a trained network makes of the validation images, and of one digit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from core.data import mnist
from core.lessons.mnist.drawing import Stroke, ink, like_mnist
from core.lessons.mnist.model import make_data, to_inputs
from core.lessons.mnist.settings import FEWEST_VALIDATION_IMAGES, MOST_SHIFT, MnistSettings
from core.lessons.mnist.shifts import accuracy_when_moved, moved_right
from core.steps import Steps, part
from core.training.history import Array
from core.training.snapshots import Snapshot

Digit = int | Sequence[Stroke]  # a row of the file, or a drawing
SHIFTS = range(-MOST_SHIFT, MOST_SHIFT + 1)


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


def image_of(digit: Digit) -> Tensor:
    if isinstance(digit, int):
        return mnist("train")[0][digit]
    return torch.from_numpy(like_mnist(ink(digit)))


def example_of(label: int, number: int) -> int:
    """The row of an image of that digit. After the last example comes the first again."""
    _, labels = mnist("train")
    rows = np.flatnonzero(labels[-FEWEST_VALIDATION_IMAGES:].numpy() == label)
    return int(rows[number % len(rows)]) - FEWEST_VALIDATION_IMAGES


def probabilities(network: Snapshot[MnistSettings], images: Tensor) -> Array:
    with torch.no_grad():
        scores: Tensor = network.model()(to_inputs(images))
    return scores.softmax(dim=1).numpy()


def read_drawing(
    network: Snapshot[MnistSettings], strokes: Sequence[Stroke]
) -> Steps[tuple[Array, Array]]:
    """The image that the network sees, and its probability for each digit."""
    image = image_of(strokes)
    yield 0.5
    return image.numpy(), probabilities(network, image[None])[0]


def read_moved_digit(
    networks: Sequence[Snapshot[MnistSettings]], digit: Digit
) -> Steps[tuple[Array, list[Array]]]:
    """The image at each of `SHIFTS`, and each network's probabilities there."""
    image = image_of(digit)[None]
    images = torch.cat([moved_right(image, pixels) for pixels in SHIFTS])
    yield 0.5
    return images.numpy(), [probabilities(network, images) for network in networks]


def accuracies_when_moved(networks: Sequence[Snapshot[MnistSettings]]) -> Steps[Array]:
    """By network, then at each of `SHIFTS`."""
    accuracies: list[float] = []
    share = 1 / (len(networks) * len(SHIFTS))
    for network in networks:
        problem = network.problem()
        for pixels in SHIFTS:
            done = share * len(accuracies)
            accuracy = yield from part(accuracy_when_moved(problem, pixels), done, done + share)
            accuracies.append(accuracy)
    return np.reshape(accuracies, (len(networks), len(SHIFTS)))
