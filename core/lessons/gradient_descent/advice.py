"""What this lesson adds to the verdicts and remedies that all share."""

from core.feedback.advice import Advice
from core.lessons.gradient_descent.settings import DescentSettings


class DescentAdvice(Advice[DescentSettings]):
    pass
