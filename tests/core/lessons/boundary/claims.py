"""The point that each preset has to make, whatever its seed."""

from typing import NamedTuple

from core.lessons.boundary.lesson import LESSON
from tests.helpers import trained

CAUSES = ("vanish", "started equal", "dead ReLUs", "memorised", "saturated units", "penalty")


class Claim(NamedTuple):
    lowest: float  # validation accuracy
    highest: float
    verdicts: tuple[str, ...]
    cause: str | None = None


LEARNS = ("Converged", "Still improving")
QUICK = {
    "Draw a circle": Claim(0.98, 1, ("Converged",)),
    "Only a line": Claim(0.3, 0.7, ("Only guessing",)),
    "A line on xor": Claim(0.3, 0.7, ("Only guessing",)),
    "Vanishing gradients": Claim(0.45, 0.55, ("Stuck",), "vanish"),
    "Equal weights": Claim(0.45, 0.75, ("Stuck",), "started equal"),
    "Dying ReLUs": Claim(0.45, 0.75, ("Stuck",), "dead ReLUs"),
}
SLOW = {
    "Two units, two lines": Claim(0.75, 0.9, LEARNS),
    "Four units close it": Claim(0.96, 1, ("Converged",)),
    "Features for a layer": Claim(0.99, 1, ("Converged",)),
    "A layer on xor": Claim(0.93, 1, ("Converged",)),
    # Once all its points are right it only grows surer, which can raise the validation loss.
    "Spiral": Claim(0.85, 1, (*LEARNS, "Overfitting")),
    "Memorised noise": Claim(0.6, 0.8, ("Overfitting",), "memorised"),
}


def judged(settings):
    return LESSON.advice.judge(settings, trained(settings).history)


def causes_named(settings):
    return [cause for cause in CAUSES if cause.lower() in judged(settings).evidence.lower()]


def check_over_ten_seeds(preset, claim):
    for seed in range(10):
        settings = LESSON.presets[preset].replace(seed=seed)
        accuracy = trained(settings).history.last("validation_accuracy")
        assert claim.lowest <= accuracy <= claim.highest, seed
        assert judged(settings).outcome in claim.verdicts, seed
        assert causes_named(settings) == ([claim.cause] if claim.cause else []), seed
