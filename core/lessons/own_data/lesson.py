"""The lesson's presets and results."""

from dataclasses import replace
from pathlib import Path

from core.export.program import Program
from core.lessons.base import TRAINING_ACCURACY, TRAINING_LOSS, VALIDATION_ACCURACY, Lesson, Result
from core.lessons.own_data.advice import OwnDataAdvice
from core.lessons.own_data.files import table_csv
from core.lessons.own_data.settings import OwnDataSettings, starting_settings

FOLDER = Path(__file__).parent
LINEAR_MODEL, SMALL_NETWORK, WIDE_NETWORK = "Linear model", "Small network", "Wide network"

LESSON = Lesson(
    folder=FOLDER,
    title="Your data",
    question="What can a model learn from your own table?",
    presets={
        LINEAR_MODEL: OwnDataSettings(),
        SMALL_NETWORK: OwnDataSettings(layers=1, optimizer="adam", lr=0.01),
        WIDE_NETWORK: OwnDataSettings(layers=3, hidden=64, optimizer="adam", lr=0.01, epochs=500),
    },
    results=(
        TRAINING_LOSS,
        replace(TRAINING_ACCURACY, when=lambda s: s.classifies),
        Result(
            "Validation loss", "validation_loss", when=lambda s: s.has_test_set and not s.classifies
        ),
        replace(VALIDATION_ACCURACY, when=lambda s: s.has_test_set and s.classifies),
    ),
    advice=OwnDataAdvice(),
    program=Program(
        FOLDER,
        columns=("loss", "accuracy", "validation_loss", "validation_accuracy"),
        data_files={"table.csv": table_csv},
    ),
    starts_by_itself=False,
    starting_settings=starting_settings,
)
