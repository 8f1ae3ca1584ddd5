"""The default MNIST run as others would write it. Each returns seconds and validation accuracy."""

import os
import time

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from core import datasets
from core.lessons.mnist import MnistSettings

DEFAULT = MnistSettings()
SPLIT = DEFAULT.first_validation_row


class Digits(Dataset[tuple[Tensor, int]]):
    """The work that torchvision's MNIST with ToTensor does for each image."""

    def __init__(self, rows: slice) -> None:
        images, labels = datasets.mnist("train")
        self.images, self.labels = images[rows].view(-1, 28, 28), labels[rows]

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, index: int) -> tuple[Tensor, int]:
        picture = Image.fromarray(self.images[index].numpy())
        pixels = torch.from_numpy(np.array(picture)).view(28, 28, 1).permute(2, 0, 1).contiguous()
        return pixels.to(torch.float32).div(255), int(self.labels[index])


def tutorial_loop() -> tuple[float, float]:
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

    images, labels = (part.numpy() for part in datasets.mnist("train"))
    images = images.astype("float32") / 255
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
