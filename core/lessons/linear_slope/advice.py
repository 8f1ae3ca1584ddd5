"""What this lesson adds to the verdicts and remedies that all share."""

from core.feedback.advice import Advice
from core.lessons.linear_slope.settings import SlopeSettings


class SlopeAdvice(Advice[SlopeSettings]):
    pass
