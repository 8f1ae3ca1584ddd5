"""A lesson's way of judging a finished run, and its ideas for a better one."""

from collections.abc import Iterator
from typing import Any, Generic

from core.feedback.by_gap import judge_by_gap
from core.feedback.by_shape import judge_by_shape, overfitting_from
from core.feedback.verdict import Outcome, Verdict
from core.training.history import History
from core.training.settings import S

Changes = dict[str, Any]


class Advice(Generic[S]):
    def judge(self, settings: S, history: History) -> Verdict:
        if failure := history.failure:
            when = f"stopped at {settings.update_name} {failure.update:,}"
            when = when if failure.update else "could not start"
            return Verdict(Outcome.DIVERGED, f"The run {when}: {failure.cause}.")
        if "best_loss" in history.facts and overfitting_from(history) is None:
            return judge_by_gap(settings, history)
        return judge_by_shape(settings, history)

    def suggestions(self, settings: S, history: History, verdict: Verdict) -> Iterator[Changes]:
        yield {"lr": settings.suitable_rate}
