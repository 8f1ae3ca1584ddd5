"""What this lesson adds to the verdicts and remedies that all share."""

from core.feedback.advice import Advice
from core.lessons.iris.settings import IrisSettings


class IrisAdvice(Advice[IrisSettings]):
    pass
