"""Judges a finished run from its records and its problem, never from which preset it was."""

from dataclasses import replace

from core.history import History
from core.settings import Settings
from core.verdicts.by_gap import judge_by_gap
from core.verdicts.by_shape import judge_by_shape, overfitting_from
from core.verdicts.outcome import Outcome, Verdict

__all__ = ["Outcome", "Verdict", "judge"]


def judge(settings: Settings, history: History) -> Verdict:
    if failure := history.failure:
        update = "step" if settings.unit == "step" else "update"
        when = f"stopped at {update} {failure.update:,}" if failure.update else "could not start"
        verdict = Verdict(Outcome.DIVERGED, f"The run {when}: {failure.cause}.")
        if failure.outside_domain:
            return verdict
    elif "best_loss" in history.facts and overfitting_from(history) is None:
        verdict = judge_by_gap(settings, history)
    else:
        verdict = judge_by_shape(settings, history)
    if verdict.outcome is Outcome.DIVERGED:
        return replace(verdict, evidence=f"{verdict.evidence} {_cause(settings)}".strip())
    return verdict


def _cause(settings: Settings) -> str:
    if settings.trouble:
        return settings.trouble[0]
    return "The learning rate is too high for this problem." * (
        settings.lr > settings.suitable_rate
    )
