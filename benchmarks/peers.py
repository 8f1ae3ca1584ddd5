"""The app's runs as others would write them, with nothing recorded and nothing drawn."""

import os
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from core.data import mnist
from core.lessons.mnist.settings import MnistSettings
from core.training.run import set_up
from core.training.settings import RunSettings

DEFAULT = MnistSettings()
SPLIT = 60_000 - DEFAULT.validation_size
ONE_STEP = """
import torch
weight = torch.ones(1, requires_grad=True)
optimizer = torch.optim.SGD([weight], lr=0.1)
weight.sum().backward()
optimizer.step()
"""


@contextmanager
def like_a_worker() -> Iterator[None]:
    """Small models are quickest like this, so a bare loop gets the same."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    yield
    torch.set_flush_denormal(False)
    torch.set_num_threads(threads)


def bare_slope(epochs: int = 700) -> None:
    x = torch.arange(10.0).unsqueeze(1)
    y, m = 2 * x, torch.randn((1, 1), requires_grad=True)
    optimizer, points = torch.optim.SGD([m], lr=0.1), list(zip(x.split(1), y.split(1), strict=True))
    for _ in range(epochs):
        point, target = random.choice(points)
        optimizer.zero_grad()
        nn.functional.l1_loss(point * m, target).backward()
        optimizer.step()


def bare_loop(settings: RunSettings) -> None:
    """The five steps on a lesson's own model and batches, at a constant rate."""
    problem, optimizer, *_ = set_up(settings)
    for epoch in range(settings.total_epochs):
        for inputs, targets in problem.batches(epoch):
            optimizer.zero_grad()
            problem.loss_fn(problem.model(inputs), targets).backward()
            optimizer.step()


class Digits(Dataset[tuple[Tensor, int]]):
    """The work that torchvision's MNIST with ToTensor does for each image."""

    def __init__(self, rows: slice) -> None:
        images, labels = mnist("train")
        self.images, self.labels = images[rows].view(-1, 28, 28), labels[rows]

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, index: int) -> tuple[Tensor, int]:
        picture = Image.fromarray(self.images[index].numpy())
        pixels = torch.from_numpy(np.array(picture)).view(28, 28, 1).permute(2, 0, 1).contiguous()
        return pixels.to(torch.float32).div(255), int(self.labels[index])


def tutorial_loop() -> tuple[float, float]:
    """Default MNIST: the seconds, and the validation accuracy."""
    training = DataLoader(Digits(slice(SPLIT)), DEFAULT.batch_size, shuffle=True)
    validation = DataLoader(Digits(slice(SPLIT, None)), 1000)
    model = nn.Sequential(nn.Flatten(), nn.Linear(784, 128), nn.ReLU(), nn.Linear(128, 10))
    optimizer, loss_fn = torch.optim.Adam(model.parameters()), nn.CrossEntropyLoss()
    began = time.perf_counter()
    for _ in range(DEFAULT.epochs):
        for images, labels in training:
            optimizer.zero_grad()
            loss_fn(model(images), labels).backward()
            optimizer.step()
        with torch.no_grad():
            correct = sum(int((model(x).argmax(1) == y).sum()) for x, y in validation)
    return time.perf_counter() - began, correct / (60_000 - SPLIT)


def keras_on_jax() -> tuple[float, float]:
    os.environ["KERAS_BACKEND"] = "jax"
    import keras  # only now: it reads its backend on import

    images, labels = (part.numpy() for part in mnist("train"))
    images = images.reshape(-1, 784).astype("float32") / 255
    layers = [keras.layers.Dense(128, "relu"), keras.layers.Dense(10, "softmax")]
    model = keras.Sequential([keras.Input((784,)), *layers])
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    began = time.perf_counter()
    history = model.fit(
        images[:SPLIT],
        labels[:SPLIT],
        batch_size=DEFAULT.batch_size,
        epochs=DEFAULT.epochs,
        validation_data=(images[SPLIT:], labels[SPLIT:]),
        validation_batch_size=1000,
        verbose=0,
    )
    return time.perf_counter() - began, history.history["val_accuracy"][-1]
