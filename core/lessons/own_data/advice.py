"""What this lesson adds to the verdicts and remedies that all share."""

from core.feedback.advice import Advice
from core.lessons.own_data.settings import OwnDataSettings


class OwnDataAdvice(Advice[OwnDataSettings]):
    pass
