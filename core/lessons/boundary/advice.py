"""A poor result is the network's limit if the network is too small, and a fault if it is not."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.feedback.advice import Advice, overfitted
from core.feedback.baseline import beats_baseline
from core.feedback.by_shape import both_losses_fall, judge_by_shape, still_improving
from core.feedback.noise import noise_of_accuracy
from core.feedback.suggestions import FAR, Changes
from core.feedback.verdict import Outcome, Verdict
from core.formatting import number, told_apart
from core.lessons.boundary.faults import Fault, fault_of
from core.lessons.boundary.settings import BoundarySettings
from core.training.history import History

NEAR = 0.05  # of the baseline's loss
SURE = 0.15  # the same
LEAP = 0.25  # the same
CLEARLY_FEWER = 0.08  # of the points
MIXING_NOISE = 0.3  # less leaves nearly every point on its own side
# Hidden layers that are known to be able to draw each shape from x and y.
ENOUGH = {"blobs": (1,), "circle": (3,), "xor": (4,), "moons": (3,), "spiral": (8, 8)}


class BoundaryAdvice(Advice[BoundarySettings]):
    def judge(self, settings: BoundarySettings, history: History) -> Verdict:
        verdict = super().judge(settings, history)
        if not (verdict.outcome.is_final and _falls_short(history)):
            return verdict
        cause = _limit(settings)
        return replace(verdict, evidence=f"{verdict.evidence} {cause}", cause=cause)

    def judge_curve(self, settings: BoundarySettings, history: History) -> Verdict:
        facts, loss = history.facts, history.last("loss")
        if "linear_loss" not in facts:
            return judge_by_shape(settings, history)
        if _has_memorised_noise(settings, history) and (verdict := _overfitted(history)):
            return verdict
        if settings.network.is_linear and _has_reached_the_line(history):
            own, best = told_apart(loss, round(facts["linear_loss"], 4))
            evidence = f"The training loss ends at {own}, and the best for this model is {best}."
            return Verdict(Outcome.CONVERGED, evidence)

        falls_short = _falls_short(history)
        if settings.is_penalised and not falls_short:  # it is meant to keep the loss above a line's
            history = replace(history, facts={**facts, "linear_loss": loss})
        verdict = judge_by_shape(settings, history)
        if verdict.outcome is Outcome.STILL_IMPROVING and _only_grows_surer(history):
            evidence = "The boundary is in place, and more epochs would only make it surer."
            gist = "Its boundary is in place, and the loss falls only as it grows surer"
            return Verdict(Outcome.CONVERGED, evidence, gist=gist)
        if verdict.outcome is Outcome.DIVERGED or _is_down_to_the_rate(settings, history, verdict):
            return verdict
        is_flat = verdict.outcome is Outcome.CONVERGED
        if is_flat and (falls_short or not beats_baseline(history)) and both_losses_fall(history):
            return still_improving(history)
        stuck = f"The training loss has stopped falling, at {number(loss)}."
        if _harmful_fault(settings, history) and (is_flat or _has_stopped_falling(history)):
            return Verdict(Outcome.STUCK, stuck)
        if is_flat and falls_short and _is_large_enough(settings):
            reached = f"{facts['neighbour_accuracy']:.0%}"
            evidence = f"{stuck} Just asking each point's neighbours would get {reached} right."
            return Verdict(Outcome.STUCK, evidence)
        return verdict

    def cause(self, settings: BoundarySettings, history: History, verdict: Verdict) -> str:
        if verdict.outcome is Outcome.OVERFITTING:
            if _has_memorised_noise(settings, history):
                return "It has memorised the noise in its training points."
        elif verdict.outcome.is_sound and (fault := _harmful_fault(settings, history)):
            if not _is_down_to_the_rate(settings, history, verdict):
                return fault.cause
            if verdict.outcome is Outcome.OSCILLATING:
                return f"{super().cause(settings, history, verdict)} {fault.cause}".strip()
        return super().cause(settings, history, verdict)

    def suggestions(
        self, settings: BoundarySettings, history: History, verdict: Verdict
    ) -> Iterator[Changes]:
        if verdict.outcome is Outcome.OVERFITTING:
            if not settings.is_penalised:
                yield {"penalty": "l2", "strength": 0.01}
            yield from super().suggestions(settings, history, verdict)
            return
        falls_short = _falls_short(history)
        if _is_down_to_the_rate(settings, history, verdict):
            yield from super().suggestions(settings, history, verdict)
        if fault := _harmful_fault(settings, history):
            yield from fault.remedies
        if falls_short and verdict.outcome is Outcome.ONLY_GUESSING:
            yield from _larger_networks(settings)
        yield from super().suggestions(settings, history, verdict)
        if falls_short and verdict.outcome is Outcome.STUCK:
            yield from _larger_networks(settings)
            yield {"epochs": 4 * settings.epochs}


def _harmful_fault(settings: BoundarySettings, history: History) -> Fault | None:
    """A network that has learned is not blamed for its dead or saturated units."""
    fault = fault_of(settings, history)
    return fault if fault and (_falls_short(history) or not beats_baseline(history)) else None


def _falls_short(history: History) -> bool:
    """Whether the features hold clearly more pattern than the network has found."""
    if history.failure or "neighbour_accuracy" not in history.facts:
        return False
    own = max(history.last("accuracy"), history.last("validation_accuracy"))
    noise = noise_of_accuracy(own, history.facts["judged_rows"])
    return bool(history.facts["neighbour_accuracy"] - own > max(noise, CLEARLY_FEWER))


def _has_reached_the_line(history: History) -> bool:
    """A run that began near the best line must also have gone most of the way to it."""
    first, last = history.epochs["loss"][[0, -1]] - history.facts["linear_loss"]
    near = NEAR * history.facts["baseline_training_loss"]
    return bool(last < np.clip(first / 4, near / 4, near))


def _is_down_to_the_rate(settings: BoundarySettings, history: History, verdict: Verdict) -> bool:
    """A loss that crawls at a tiny rate, or leaps about, has not stopped, whatever its faults."""
    if verdict.outcome is Outcome.TOO_SLOW:
        return settings.lr < settings.suitable_rate / FAR
    late = history.epochs["loss"][history.epochs_done // 2 :]
    leaps = np.ptp(late) > LEAP * history.facts["baseline_training_loss"]
    return bool(verdict.outcome is Outcome.OSCILLATING and leaps)


def _only_grows_surer(history: History) -> bool:
    """Where a boundary can part the classes, the loss sinks for ever, and no answer changes."""
    late = history.epochs["accuracy"][-1 - history.epochs_done // 10 :]
    is_sure = history.last("loss") < SURE * history.facts["baseline_training_loss"]
    return bool(is_sure and late.min() >= 0.98 and history.last("validation_accuracy") >= 0.95)


def _has_stopped_falling(history: History) -> bool:
    late = history.epochs["loss"][history.epochs_done // 2 :]
    half = len(late) // 2
    return bool(late[:half].min() - late[half:].min() < 0.01 * late[-1])


def _has_memorised_noise(settings: BoundarySettings, history: History) -> bool:
    own, held_out = history.last("accuracy"), history.last("validation_accuracy")
    is_ahead = own - held_out > noise_of_accuracy(held_out, history.facts["judged_rows"])
    return is_ahead and settings.noise >= MIXING_NOISE and not settings.network.is_linear


def _overfitted(history: History) -> Verdict | None:
    """A few very wrong points spread the rows' losses so far that the shared rule stays silent."""
    training, validation = history.epochs["loss"], history.epochs["validation_loss"]
    best = int(validation.argmin())
    if validation[-2:].min() < 1.5 * validation[best] or training[-1] >= training[best]:
        return None
    return overfitted(history, best)


def _is_large_enough(settings: BoundarySettings) -> bool:
    widths, enough = settings.hidden_widths, ENOUGH[settings.dataset]
    if settings.network.is_linear or len(widths) < len(enough):
        return False
    return all(width >= needed for width, needed in zip(widths, enough, strict=False))


def _limit(settings: BoundarySettings) -> str:
    if not settings.network.is_linear:
        return "It has few units for this shape."
    if set(settings.feature_names) <= {"x", "y"}:
        return "This model can only draw a straight line."
    return "No weighted sum of these features draws the shape."


def _larger_networks(settings: BoundarySettings) -> Iterator[Changes]:
    bend = {"activation": "tanh"} if settings.activation == "linear" else {}
    if bend and settings.hidden_widths:
        yield dict(bend)
    for widths in ((4,), (8, 8)):
        if sum(widths) > sum(settings.hidden_widths):
            yield {"widths": ",".join(map(str, widths)), **bend}
