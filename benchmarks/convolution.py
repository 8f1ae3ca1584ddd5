"""The Convolution preset against Keras on JAX: the same recipe, and Keras's own MNIST example."""

import contextlib
import math
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from core.data import mnist
from core.export.keras import keras_code
from core.lessons.mnist.files import mnist_npz
from core.lessons.mnist.lesson import CONVOLUTION, LESSON
from core.lessons.mnist.settings import MnistSettings
from core.steps import finish
from core.training.run import run

GOAL = 0.99
EXAMPLE_EPOCHS = 15

Fit = Callable[[], float]  # it trains, and returns the last validation accuracy


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float  # JAX uses every core, and a worker only one
    accuracy: float


def timed(fit: Fit) -> Timing:
    began, cpu_began = time.perf_counter(), time.process_time()
    accuracy = fit()
    return Timing(time.perf_counter() - began, time.process_time() - cpu_began, accuracy)


def in_the_app(settings: MnistSettings) -> Fit:
    run(settings.replace(train_size=100, epochs=1))  # a worker has its data and is warmed up
    return lambda: run(settings).last("validation_accuracy")


def same_recipe_in_keras() -> Fit:
    """The code of the page's Keras tab, of which only `fit` is timed."""
    setup, call, arguments = keras_code(LESSON.program, CONVOLUTION).partition("model.fit(")
    names: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("mnist.npz").write_bytes(finish(mnist_npz(CONVOLUTION)))
        exec(setup.removesuffix("history = "), names)
    quiet_fit = call + arguments.removesuffix(")\n") + "verbose=0, validation_batch_size=500)"
    return lambda: float(eval(quiet_fit, names).history["val_accuracy"][-1])


def keras_example() -> Fit:
    """The recipe of keras.io's "Simple MNIST convnet", stopped once it has reached the goal."""
    import keras  # only now: it reads its backend on import

    layers = keras.layers
    keras.utils.set_random_seed(0)
    model = keras.Sequential(
        [
            keras.Input((28, 28, 1)),
            layers.Conv2D(32, 3, activation="relu"),
            layers.MaxPooling2D(2),
            layers.Conv2D(64, 3, activation="relu"),
            layers.MaxPooling2D(2),
            layers.Flatten(),
            layers.Dropout(0.5),
            layers.Dense(10, activation="softmax"),
        ]
    )
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    images, labels = (part.numpy() for part in mnist("train"))
    inputs = images[..., None].astype("float32") / 255

    def fit() -> float:
        for _ in range(EXAMPLE_EPOCHS):
            history = model.fit(inputs, labels, batch_size=128, validation_split=0.1, verbose=0)
            accuracy = float(history.history["val_accuracy"][-1])
            if _reaches_goal(accuracy):
                break
        return accuracy

    return fit


def _reaches_goal(accuracy: float) -> bool:
    return accuracy >= GOAL or math.isclose(accuracy, GOAL, rel_tol=1e-6)  # Keras counts in float32


def report(name: str, timing: Timing, preset: Timing) -> None:
    seconds = f"{timing.seconds:.1f} s ({timing.seconds / preset.seconds:.2f}× the preset)"
    cpu = f"{timing.cpu_seconds:.1f} s of CPU ({timing.cpu_seconds / preset.cpu_seconds:.2f}×)"
    missed = "" if _reaches_goal(timing.accuracy) else f", short of {GOAL:.0%}"
    print(
        f"{name}: {seconds}, {cpu}, validation accuracy {timing.accuracy:.2%}{missed}", flush=True
    )


def main() -> None:
    os.environ["KERAS_BACKEND"] = "jax"
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # as in a worker
    torch.set_flush_denormal(True)
    preset, dense = timed(in_the_app(CONVOLUTION)), timed(in_the_app(LESSON.default))
    torch.set_flush_denormal(False)
    torch.set_num_threads(threads)
    report("Convolution preset", preset, preset)
    report("Dense default", dense, preset)
    report("The same model and recipe in Keras on JAX", timed(same_recipe_in_keras()), preset)
    report(f"Keras's own example on JAX, until {GOAL:.0%}", timed(keras_example()), preset)


if __name__ == "__main__":
    main()
