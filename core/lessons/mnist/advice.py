"""What can spoil a digit reader, whatever its rate."""

from collections.abc import Iterator

from core.feedback.advice import Advice
from core.feedback.suggestions import Changes, rate_is_to_blame
from core.feedback.verdict import Outcome, Verdict
from core.lessons.mnist.settings import MnistSettings
from core.training.history import History


class MnistAdvice(Advice[MnistSettings]):
    def cause(self, settings: MnistSettings, history: History, verdict: Verdict) -> str:
        if settings.order == "sorted" and not rate_is_to_blame(settings, history):
            return "The images are sorted, so it learns one digit at a time."
        return super().cause(settings, history, verdict)

    def suggestions(
        self, settings: MnistSettings, history: History, verdict: Verdict
    ) -> Iterator[Changes]:
        is_stuck = verdict.outcome is Outcome.STUCK
        if not rate_is_to_blame(settings, history):
            if settings.order == "sorted":
                yield {"order": "shuffled"}
            if is_stuck and settings.dropout > 0.5:
                yield {"dropout": 0.2}
            if is_stuck and settings.uses("hidden") and settings.hidden < 32:
                yield {"hidden": 4 * settings.hidden}
        yield from super().suggestions(settings, history, verdict)
        yield {"order": "shuffled"}
        if is_stuck or verdict.outcome is Outcome.OVERFITTING:
            yield {"train_size": None}
        if verdict.outcome is Outcome.OVERFITTING and not settings.shift:
            yield {"shift": 1}
