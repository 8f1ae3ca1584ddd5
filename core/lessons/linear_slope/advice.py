"""The slope's best loss is known, so it is judged by the gap to that."""

from core.feedback.advice import Advice
from core.feedback.by_gap import Paths, judge_by_gap
from core.feedback.verdict import Verdict
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.history import History


class SlopeAdvice(Advice[SlopeSettings]):
    def judge_curve(self, settings: SlopeSettings, history: History) -> Verdict:
        path = Paths(history.epochs["loss"][:, None], best_loss=0.0, is_noisy=True)
        return judge_by_gap(path, settings.loss_name)
