"""A lesson's way of judging a finished run, and its ideas for a better one."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Generic

from core.feedback import rates
from core.feedback.baseline import beats_baseline, beside_baseline, judged_loss, no_clear_gain
from core.feedback.by_shape import judge_by_shape
from core.feedback.overfitting import overfitting_from, unproven_rise
from core.feedback.suggestions import FAR, Changes, shared_suggestions
from core.feedback.verdict import Outcome, Verdict
from core.formatting import number, rate, told_apart
from core.training.history import Failure, History
from core.training.settings import RunSettings, S


class Advice(Generic[S]):
    """A lesson overrides `judge_curve`, `cause` and `suggestions`, as far as it knows more."""

    def judge(self, settings: S, history: History) -> Verdict:
        """The evidence is a finding, its cause if one is known, any doubt, and the baseline."""
        if not history.facts:
            return Verdict(Outcome.STILL_IMPROVING, "The run was stopped before its end.")
        verdict = self._finding(settings, history)
        cause = "" if verdict.outcome.is_final else self.cause(settings, history, verdict)
        verdict = replace(verdict, cause=cause or verdict.cause)
        is_going_well = verdict.outcome in (Outcome.CONVERGED, Outcome.STILL_IMPROVING)
        if is_going_well and not verdict.overshoots:
            verdict = replace(verdict, doubt=unproven_rise(history))
        baseline = beside_baseline(history) if verdict.outcome.is_sound else ""
        sentences = verdict.evidence, cause, verdict.doubt, baseline
        return replace(verdict, evidence=" ".join(filter(None, sentences)))

    def judge_curve(self, settings: S, history: History) -> Verdict:
        """How the training went, in a run that did not fail."""
        return judge_by_shape(settings, history)

    def cause(self, settings: S, history: History, verdict: Verdict) -> str:
        """A sentence on why the run went wrong, or none."""
        if verdict.outcome in (Outcome.DIVERGED, Outcome.OSCILLATING) or verdict.overshoots:
            is_high = rates.highest(settings, history) > settings.suitable_rate
            return "The learning rate is too large." if is_high and history.epochs else ""
        if rates.is_spent(settings, history):
            last = rate(history.updates["lr"][-1])
            return f"The schedule had run its course, so it continued at a rate of {last}."
        if verdict.outcome is not Outcome.OVERFITTING and rates.is_choked(settings, history):
            return f"The rate had been cut to {rate(history.updates['lr'][-1])}."
        usual = settings.suitable_rate
        if verdict.outcome is Outcome.STUCK and rates.highest(settings, history) > FAR * usual:
            return f"The learning rate is far above the usual {rate(usual)}."
        return ""

    def suggestions(self, settings: S, history: History, verdict: Verdict) -> Iterator[Changes]:
        """The likeliest first. None may undo another, since a costly run gets the first untried."""
        return shared_suggestions(settings, history, verdict)

    def _finding(self, settings: S, history: History) -> Verdict:
        if history.failure:
            return _failed(settings, history.failure)
        if best := overfitting_from(history):
            return overfitted(history, best)
        if rates.is_spent(settings, history) and (verdict := self._stalled(settings, history)):
            return verdict
        verdict = self.judge_curve(settings, history)
        if verdict.outcome is Outcome.CONVERGED and not beats_baseline(history):
            return Verdict(Outcome.ONLY_GUESSING, no_clear_gain(history))
        is_plain_progress = verdict.outcome is Outcome.STILL_IMPROVING and not verdict.gist
        if is_plain_progress and rates.has_run_down(history):
            return replace(verdict, gist="It was still making progress when its rate ran down")
        return verdict

    def _stalled(self, settings: S, history: History) -> Verdict | None:
        """A curve is flat once its rate is gone, so only the planned part shows if it was done."""
        planned = history.until(settings.planned_updates, settings.updates_per_epoch)
        outcome = self.judge_curve(settings, replace(planned, facts=history.facts)).outcome
        before, after = judged_loss(planned), judged_loss(history)
        if outcome not in (Outcome.STILL_IMPROVING, Outcome.TOO_SLOW) or after < 0.9 * before:
            return None
        name = "validation loss" if "validation_loss" in history.epochs else settings.loss_name
        return Verdict(Outcome.STUCK, f"The {name} has stalled at {number(after)}.")


def _failed(settings: RunSettings, failure: Failure) -> Verdict:
    outcome = Outcome.LEFT_DOMAIN if failure.outside_domain else Outcome.DIVERGED
    when = (
        f"stopped at {settings.update_name} {failure.update:,}"
        if failure.update
        else "could not start"
    )
    return Verdict(outcome, f"The run {when}: {failure.cause}.", cause=f"{failure.cause}.")


def overfitted(history: History, best: int) -> Verdict:
    lowest, last = told_apart(*history.epochs["validation_loss"][[best, -1]])
    return Verdict(
        Outcome.OVERFITTING,
        f"The validation loss rose from {lowest} at epoch {best:,} to {last}, "
        f"while the training loss fell to {number(history.last('loss'))}.",
    )
