"""The lesson's presets and results."""

from pathlib import Path

from core.export.program import Program
from core.lessons.base import Lesson, Result
from core.lessons.linear_slope.advice import SlopeAdvice
from core.lessons.linear_slope.model import POINTS
from core.lessons.linear_slope.settings import SlopeSettings

FOLDER = Path(__file__).parent
_TWO_WEIGHTS = SlopeSettings(bias=True, loss="mse", lr=0.01)

LESSON = Lesson(
    folder=FOLDER,
    title="Linear slope",
    question="Can a learning rate be both fast and precise?",
    presets={
        "High rate": SlopeSettings(),
        "Low rate": SlopeSettings(lr=0.001),
        "Low rate, longer": SlopeSettings(lr=0.001, epochs=1000),
        "Scheduled": SlopeSettings(scheduler="drop", epochs=150),
        "Halve when stuck": SlopeSettings(scheduler="halve", epochs=150),
        "Slope and intercept": _TWO_WEIGHTS.replace(batch_size=POINTS),
        "Jitter or glide": _TWO_WEIGHTS.replace(noise=3),
    },
    results=(Result("Slope", "m"), Result("Intercept", "b", when=lambda s: s.bias)),
    advice=SlopeAdvice(),
    program=Program(FOLDER, columns=("loss", "m", "b")),
    starts_by_itself=True,
    comparisons={
        "A schedule against both fixed rates": (
            SlopeSettings(scheduler="drop", epochs=150),
            SlopeSettings(),
            SlopeSettings(lr=0.001, epochs=1000),
        )
    },
)
