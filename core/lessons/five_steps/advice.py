"""This lesson is judged update by update, as its chart shows it."""

from collections.abc import Iterator

import numpy as np

from core.feedback.advice import Advice
from core.feedback.by_gap import Paths, judge_by_gap
from core.feedback.suggestions import Changes
from core.feedback.verdict import Outcome, Verdict
from core.lessons.five_steps.model import SALES, WEATHER
from core.lessons.five_steps.settings import FiveStepsSettings
from core.training.history import History

LAST_UPDATES = 12
FEW_EPOCHS = 20


class FiveStepsAdvice(Advice[FiveStepsSettings]):
    def judge_curve(self, settings: FiveStepsSettings, history: History) -> Verdict:
        losses = np.concatenate([history.epochs["loss"][:1], history.updates["training_loss"]])
        path = Paths(
            losses[:, None],
            history.facts["best_loss"],
            zigzags=_overshoots(history),
            is_noisy=settings.uses_chance and settings.updates_per_epoch > 1,
            is_early=settings.zero_grad and settings.epochs <= FEW_EPOCHS,
        )
        return judge_by_gap(path, settings.loss_name)

    def cause(self, settings: FiveStepsSettings, history: History, verdict: Verdict) -> str:
        # Gradients that pile up make the steps longer, so they are no reason for a slow run.
        if not settings.zero_grad and verdict.outcome not in (Outcome.TOO_SLOW, Outcome.STUCK):
            return "Without zero_grad, the gradients pile up."
        return super().cause(settings, history, verdict)

    def suggestions(
        self, settings: FiveStepsSettings, history: History, verdict: Verdict
    ) -> Iterator[Changes]:
        if not settings.zero_grad:
            yield {"zero_grad": True}
            yield {"zero_grad": True, "lr": settings.suitable_rate}
        yield from super().suggestions(settings, history, verdict)


def _overshoots(history: History) -> bool:
    """Whether at least half of the last updates turned their own rows' errors round."""
    rows, before, weights = (
        history.updates[name][-LAST_UPDATES:] for name in ("rows", "predictions", "weights")
    )
    weather, sales = np.array(WEATHER)[rows], np.array(SALES)[rows]
    after = (weather * weights[:, None, :-1]).sum(axis=-1) + weights[:, -1:]
    turned = np.nansum((before - sales) * (after - sales), axis=1) < 0
    return bool(turned.mean() >= 0.5)
