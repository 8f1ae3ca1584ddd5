"""The slope's best loss is known, so it is judged by the gap to that."""

from core.feedback.advice import Advice
from core.feedback.by_gap import Paths, judge_by_gap, zigzags
from core.feedback.verdict import Verdict
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.history import History


class SlopeAdvice(Advice[SlopeSettings]):
    def judge_curve(self, settings: SlopeSettings, history: History) -> Verdict:
        path = Paths(
            history.epochs["loss"][:, None],
            history.facts["best_loss"],
            zigzags=settings.is_full_batch and bool(zigzags(history.positions)),
            is_noisy=not settings.is_full_batch,
        )
        return judge_by_gap(path, settings.loss_name)
