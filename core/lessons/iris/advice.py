"""A loss that flattens high calls for a larger network, or another start."""

from collections.abc import Iterator

from core.feedback.advice import Advice
from core.feedback.suggestions import Changes, rate_is_to_blame
from core.feedback.verdict import Outcome, Verdict
from core.lessons.iris.settings import IrisSettings
from core.training.history import History


class IrisAdvice(Advice[IrisSettings]):
    def suggestions(
        self, settings: IrisSettings, history: History, verdict: Verdict
    ) -> Iterator[Changes]:
        is_stuck = verdict.outcome is Outcome.STUCK
        is_held_back = rate_is_to_blame(settings, history) or settings.value("weight_decay") > 0.01
        if is_stuck and not is_held_back and settings.hidden < 16:
            yield {"hidden": 3 * settings.hidden}
        yield from super().suggestions(settings, history, verdict)
        if is_stuck:
            yield {"hidden": 3 * settings.hidden}
            yield {"layers": 1}
