"""What this lesson adds to the verdicts and remedies that all share."""

from core.feedback.advice import Advice
from core.lessons.mnist.settings import MnistSettings


class MnistAdvice(Advice[MnistSettings]):
    pass
