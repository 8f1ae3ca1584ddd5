"""Where the best loss is unknown: judge by the curves' shape and the accuracy together."""

import numpy as np

from core.feedback.verdict import Outcome, Verdict
from core.formatting import count, number, percent
from core.training.history import Array, History
from core.training.settings import RunSettings

HIGH_ACCURACY = 0.85
FLAT = 0.05  # of the whole fall, in the run's last quarter
STEEP = 0.15  # of the loss itself, in the last epoch alone
NEGLIGIBLE = 0.005  # of the starting loss


def overfitting_from(history: History) -> int | None:
    """The epoch with the lowest validation loss, if that loss has clearly risen since."""
    if "validation_loss" not in history.epochs:
        return None
    held_out, training = history.epochs["validation_loss"], history.epochs["loss"]
    best = int(held_out.argmin())
    # Two epochs must agree, so that one noisy epoch does not count.
    rise = held_out[-2:].min() - held_out[best]
    clear = rise > max(0.15 * held_out[best], 0.02 * held_out[0])
    return best if best and clear and training[-1] < training[best] else None


def judge_by_shape(settings: RunSettings, history: History) -> Verdict:
    losses, epochs = history.epochs["loss"], history.epochs
    first, last = number(losses[0], 4), number(losses[-1], 4)
    if (best := overfitting_from(history)) is not None:
        held_out = epochs["validation_loss"]
        return Verdict(
            Outcome.OVERFITTING,
            f"The validation loss rose from {number(held_out[best])} at epoch {best:,} to "
            f"{number(held_out[-1])}, while the training loss fell to {last}.",
        )
    if losses[-1] > 1.5 * losses[0]:
        return Verdict(Outcome.DIVERGED, f"The training loss grew from {first} to {last}.")

    good, quality = _quality(history)
    quarter = max(history.epochs_done // 4, 1)
    recently = f"the last {count(quarter, 'epoch')}" if quarter > 1 else "the last epoch"
    recent_fall = losses[-1 - quarter] - losses[-1]
    late = losses[-1 - quarter :]
    if np.diff(late).max() > 0.05 * losses[0] and not (good and _flat(losses, quarter)):
        span = f"{number(late.min(), 4)} and {number(late.max(), 4)}"
        return Verdict(Outcome.OSCILLATING, f"In {recently} the loss jumped between {span}.")

    watched = "validation_loss" if "validation_loss" in epochs else "loss"
    flat = [name for name in ("loss", watched) if _flat(epochs[name], quarter)]
    if good and flat:
        flattest = min(
            flat, key=lambda name: epochs[name][-1 - quarter] / (float(epochs[name][-1]) or 1)
        )
        name = "training" if flattest == "loss" else "validation"
        before, after = (number(loss, 4) for loss in epochs[flattest][[-1 - quarter, -1]])
        change = f"from {before} to {after} in {recently}"
        return Verdict(
            Outcome.CONVERGED, f"The {name} loss has nearly levelled off ({change}), {quality}."
        )

    first_fall = losses[0] - losses[quarter]
    unbent = first_fall > 0 and 0.5 < recent_fall / first_fall < 1.5
    barely_moved = abs(losses[0] - losses[-1]) < 0.05 * losses[0]
    boldness = history.updates["lr"].max() / settings.suitable_rate
    timid, bold = boldness < 1 / 20, boldness > 10
    if (unbent and losses[-1] > 0.5 * losses[0] and not bold) or (barely_moved and timid):
        return Verdict(
            Outcome.TOO_SLOW, f"The loss has only got from {first} to {last}, {quality}."
        )
    if recent_fall < 0.01 * losses[-1] or (watched != "loss" and watched in flat):
        name = "training" if recent_fall < 0.01 * losses[-1] else "validation"
        return Verdict(Outcome.STUCK, f"The {name} loss has all but stopped falling, {quality}.")
    fall = percent(recent_fall / losses[-1 - quarter])
    return Verdict(
        Outcome.STILL_IMPROVING, f"The training loss fell by {fall} in {recently}, {quality}."
    )


def _flat(losses: Array, quarter: int) -> bool:
    fall = losses[-1 - quarter] - losses[-1]
    # Beside a huge first fall, even a loss that has just dropped by a quarter would look flat.
    steep = losses[-2] - losses[-1] > max(STEEP * losses[-2], NEGLIGIBLE * losses[0])
    return bool((fall < FLAT * (losses[0] - losses.min()) and not steep) or losses[-1] > losses[0])


def _quality(history: History) -> tuple[bool, str]:
    if "linear_loss" in history.facts:
        loss, linear = history.last("loss"), history.facts["linear_loss"]
        good = loss <= linear + 0.01 * history.epochs["loss"][0]
        return good, f"where the best linear model has a training loss of {number(linear, 4)}"
    name = "validation" if "validation_accuracy" in history.epochs else "training"
    accuracy = history.last("accuracy" if name == "training" else "validation_accuracy")
    return accuracy >= HIGH_ACCURACY, f"with a {name} accuracy of {accuracy:.2%}"
