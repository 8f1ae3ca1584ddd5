"""The lesson's presets and results."""

from pathlib import Path

from core.export.program import Program
from core.lessons.base import TRAINING_ACCURACY, VALIDATION_ACCURACY, Lesson
from core.lessons.boundary.advice import BoundaryAdvice
from core.lessons.boundary.settings import BoundarySettings

FOLDER = Path(__file__).parent

SPIRAL = BoundarySettings(dataset="spiral", widths="8,8", epochs=200)
MEMORISER = BoundarySettings(dataset="moons", points=120, noise=1, widths="8,8", epochs=300)

LESSON = Lesson(
    folder=FOLDER,
    title="Decision boundary",
    question="Why does a network need hidden layers?",
    presets={
        "Draw a circle": BoundarySettings(),
        "Only a line": BoundarySettings(widths="none"),
        "Two units, two lines": BoundarySettings(widths="2", epochs=60),
        "Four units close it": BoundarySettings(widths="4", epochs=60),
        "Features for a layer": BoundarySettings(widths="none", features="x2,y2", epochs=60),
        "A line on xor": BoundarySettings(dataset="xor", widths="none"),
        "A layer on xor": BoundarySettings(dataset="xor", widths="4", epochs=60),
        "Spiral": SPIRAL,
        "Vanishing gradients": BoundarySettings(
            widths="4,4,4,4,4,4", activation="sigmoid", optimizer="sgd", lr=0.3
        ),
        "Equal weights": BoundarySettings(
            widths="4", activation="sigmoid", init_scale=0, lr=0.1, epochs=60
        ),
        "Dying ReLUs": BoundarySettings(widths="4,4,4", activation="relu", lr=1),
        "Memorised noise": MEMORISER,
    },
    results=(TRAINING_ACCURACY, VALIDATION_ACCURACY),
    advice=BoundaryAdvice(),
    program=Program(FOLDER, columns=("loss", "accuracy", "validation_loss", "validation_accuracy")),
    starts_by_itself=True,
    comparisons={
        "Each unit adds a line": tuple(
            BoundarySettings(widths=w, epochs=60) for w in ("4", "2", "1")
        ),
        "Spiral: Adam against plain SGD": (SPIRAL, SPIRAL.replace(optimizer="sgd")),
        "Noise, with and without a penalty": (
            MEMORISER.replace(penalty="l2", strength=0.01),
            MEMORISER,
        ),
    },
)
