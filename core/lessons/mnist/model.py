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
    """The order in which one epoch visits the images. A DataLoader deals out batches likewise."""
    if order == "shuffled":
        return torch.randperm(len(labels))
    if order == "sorted":
        return labels.argsort(stable=True)
    return torch.arange(len(labels))


def move(images: Tensor, down: Tensor, right: Tensor, most: int) -> Tensor:
    """Each image by its own number of pixels, `most` at the most. What it uncovers is blank."""
    padded = nn.functional.pad(images, (most, most, most, most))
    windows = padded.unfold(1, 28, 1).unfold(2, 28, 1)  # every 28 by 28 part of each image
    return windows[torch.arange(len(images)), most - down, most - right]


class RandomShift(nn.Module):
    """Data augmentation. Like dropout, it acts only while the network trains."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.training:
            return inputs
        down, right = torch.randint(-self.most, self.most + 1, (2, len(inputs)))
        return move(inputs.view(-1, 28, 28), down, right, self.most).flatten(1)


def dense_layers(hidden: int, layers: int, dropout: float) -> list[nn.Module]:
    stack: list[nn.Module] = []
    width = 784
    for _ in range(layers):
        stack += [nn.Linear(width, hidden), nn.ReLU()]
        if dropout:
            stack.append(nn.Dropout(dropout))
        width = hidden
    return [*stack, nn.Linear(width, 10)]


def convolution_layers(dropout: float) -> list[nn.Module]:
    """Pooling before ReLU gives the same numbers as after it, for a quarter of ReLU's work."""
    stack = [
        nn.Unflatten(1, (1, 28, 28)),
        nn.Conv2d(1, 16, kernel_size=5),  # 16 maps of 24 by 24
        nn.MaxPool2d(2),  # 12 by 12
        nn.ReLU(),
        nn.Conv2d(16, 32, kernel_size=5),  # 32 maps of 8 by 8
        nn.MaxPool2d(2),  # 4 by 4
        nn.ReLU(),
        nn.Flatten(),
    ]
    if dropout:
        stack.append(nn.Dropout(dropout))
    return [*stack, nn.Linear(32 * 4 * 4, 10)]


def make_model(
    kind: str, hidden: int, layers: int, dropout: float, shift: int, seed: int
) -> nn.Sequential:
    """It gives ten raw scores: the loss applies softmax itself."""
    torch.manual_seed(seed)
    model = nn.Sequential(RandomShift(shift)) if shift else nn.Sequential()
    if kind == "dense":
        return model.extend(dense_layers(hidden, layers, dropout))
    model.extend(convolution_layers(dropout))
    # The same numbers in another order in memory, in which a processor convolves twice as fast.
    return nn.utils.convert_conv2d_weight_memory_format(model, torch.channels_last)


loss_fn = nn.functional.cross_entropy
