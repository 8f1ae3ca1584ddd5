"""The lesson's presets and results."""

from pathlib import Path

from core.export.program import Program
from core.lessons.base import TRAINING_ACCURACY, TRAINING_LOSS, VALIDATION_ACCURACY, Lesson
from core.lessons.mnist.advice import MnistAdvice
from core.lessons.mnist.files import mnist_npz
from core.lessons.mnist.settings import MnistSettings

FOLDER = Path(__file__).parent
CONVOLUTION = MnistSettings(
    model="conv",
    lr=0.02,
    epochs=2,
    batch_size=64,
    scheduler="one_cycle",
    optimizer="adamw",
    weight_decay=0.1,
)

LESSON = Lesson(
    folder=FOLDER,
    title="MNIST",
    question="Can a network learn to read digits that it has never seen?",
    presets={
        "First network": MnistSettings(),
        "Plain SGD": MnistSettings(optimizer="sgd"),
        "Overfitting": MnistSettings(train_size=1000, epochs=100),
        "No shuffling": MnistSettings(order="sorted"),
        "Rate too high": MnistSettings(lr=1, epochs=1),
        "Convolution": CONVOLUTION,
    },
    results=(
        TRAINING_LOSS,
        TRAINING_ACCURACY,
        VALIDATION_ACCURACY,
    ),
    advice=MnistAdvice(),
    program=Program(
        FOLDER,
        columns=("loss", "accuracy", "validation_loss", "validation_accuracy", "rows_scored"),
        data_files={"mnist.npz": mnist_npz},
    ),
    starts_by_itself=False,
    comparisons={
        "Three orders of the images": tuple(
            MnistSettings(order=order) for order in ("shuffled", "given", "sorted")
        ),
        "Convolution against dense": (CONVOLUTION, MnistSettings()),
    },
)
