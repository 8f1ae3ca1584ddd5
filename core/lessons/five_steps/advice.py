"""What this lesson adds to the verdicts and remedies that all share."""

from core.feedback.advice import Advice
from core.lessons.five_steps.settings import FiveStepsSettings


class FiveStepsAdvice(Advice[FiveStepsSettings]):
    pass
