"""The lesson's presets and results."""

from pathlib import Path

from core.export.program import Program
from core.lessons.base import TRAINING_ACCURACY, TRAINING_LOSS, Lesson
from core.lessons.iris.advice import IrisAdvice
from core.lessons.iris.files import iris_csv
from core.lessons.iris.settings import IrisSettings

FOLDER = Path(__file__).parent

LESSON = Lesson(
    folder=FOLDER,
    title="Iris",
    question="When the loss flattens, has the network finished learning?",
    presets={
        "Stopped too early": IrisSettings(epochs=1000),
        "Long enough": IrisSettings(),
        "Unlucky start": IrisSettings(split_seed=7, seed=3),
        "Wider network": IrisSettings(split_seed=7, seed=3, hidden=6),
    },
    results=(
        TRAINING_LOSS,
        TRAINING_ACCURACY,
    ),
    advice=IrisAdvice(),
    program=Program(FOLDER, columns=("loss", "accuracy"), data_files={"iris.csv": iris_csv}),
    starts_by_itself=False,
    comparisons={
        "Unlucky start: the split or the weights?": (
            IrisSettings(split_seed=7, seed=3),
            IrisSettings(split_seed=4, seed=3),
            IrisSettings(split_seed=7, seed=10),
        )
    },
)
