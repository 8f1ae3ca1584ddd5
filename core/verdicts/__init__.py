"""Judges a finished run from its records and its problem, never from which preset it was."""

from core.history import History
from core.settings import Settings
from core.verdicts.by_gap import judge_by_gap
from core.verdicts.by_shape import judge_by_shape
from core.verdicts.outcome import Outcome, Verdict

__all__ = ["Outcome", "Verdict", "judge"]


def judge(settings: Settings, history: History) -> Verdict:
    if failure := history.failure:
        update = "step" if settings.unit == "step" else "update"
        when = f"stopped at {update} {failure.update:,}" if failure.update else "could not start"
        evidence = f"The run {when}: {failure.cause}."
        if not failure.outside_domain and settings.lr > settings.suitable_rate:
            evidence += " The learning rate is too high for this problem."
        return Verdict(Outcome.DIVERGED, evidence)
    if "best_loss" in history.facts:
        return judge_by_gap(settings, history)
    return judge_by_shape(settings, history)
