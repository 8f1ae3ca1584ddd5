"""The lesson's presets and results."""

from pathlib import Path

from core.export.program import Program
from core.lessons.base import Lesson, Result
from core.lessons.five_steps.advice import FiveStepsAdvice
from core.lessons.five_steps.settings import FiveStepsSettings

FOLDER = Path(__file__).parent

LESSON = Lesson(
    folder=FOLDER,
    title="Five steps",
    question="What exactly happens in one update?",
    presets={
        "One epoch": FiveStepsSettings(),
        "Reversed order": FiveStepsSettings(order="reversed"),
        "Keep going": FiveStepsSettings(epochs=1000),
        "Forget zero_grad": FiveStepsSettings(epochs=50, zero_grad=False),
    },
    results=(
        Result("Test prediction", "test_prediction"),
        Result("Test loss", "test_loss"),
    ),
    advice=FiveStepsAdvice(),
    program=Program(FOLDER, columns=("loss", "test_loss")),
    starts_by_itself=True,
)
