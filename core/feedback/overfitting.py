"""Has the validation loss clearly risen from its low, while the training loss fell?"""

import math

from core.feedback.baseline import beats_baseline
from core.feedback.noise import noise_of_mean
from core.formatting import count, told_apart
from core.training.history import History

CLEAR_RISE = 0.15  # of the lowest validation loss
LARGE_RISE = 0.5  # worth a word, even if it proves nothing
ROWS_PER_WEIGHT = 20  # with more, a linear model has no room to memorise
ONE_SIDED = 0.8  # 1.6 standard errors in place of 2
CLEAR_LEAD = 0.15  # of the baseline's validation loss


def overfitting_from(history: History) -> int | None:
    """The epoch with the lowest validation loss, if the run's verdict is Overfitting."""
    if history.failure or "row_losses" not in history.facts or _is_too_simple(history):
        return None
    validation = history.epochs["validation_loss"]
    best = int(validation.argmin())
    baseline = history.facts["baseline_row_losses"].mean()
    # Two epochs must agree, so that one noisy epoch does not count.
    rise = validation[-2:].min() - validation[best]
    if rise <= 0:
        return None
    # Only a rise is looked for, and the noise that was there at the low is no part of it.
    added = math.sqrt(1 - (validation[best] / validation[-1]) ** 2)
    noise = ONE_SIDED * added * noise_of_mean(history.facts["row_losses"])
    has_risen = rise > max(noise, CLEAR_RISE * validation[best], 0.01 * baseline)
    # A model that was never better than guessing had nothing to lose.
    had_learned = validation[best] < (1 - CLEAR_LEAD) * baseline or beats_baseline(history)
    return best if best and has_risen and had_learned and _training_fell(history, best) else None


def _training_fell(history: History, since: int) -> bool:
    """And stayed down. Where both losses climb back together, the rate is to blame."""
    validation, training = (history.epochs[name][since:] for name in ("validation_loss", "loss"))
    relapse = training[-1] - training.min()
    return bool(training[-1] < training[0] and relapse < (validation[-1] - validation[0]) / 2)


def _is_too_simple(history: History) -> bool:
    """Such a model can pass a lucky point on its way to the best fit, which is no overfitting."""
    facts = history.facts
    if "best_loss" not in facts or "weight_count" not in facts:
        return False
    return bool(ROWS_PER_WEIGHT * facts["weight_count"] < facts["training_rows"])


def ends_at_the_low(short: History, long: History) -> bool:
    """Whether one run is another, stopped at the epoch of its lowest validation loss."""
    if "validation_loss" not in short.epochs or "validation_loss" not in long.epochs:
        return False
    losses = long.epochs["validation_loss"]
    is_same = short.last("validation_loss") == losses.min()
    return bool(is_same and short.epochs_done == losses.argmin() < long.epochs_done)


def unproven_rise(history: History) -> str:
    """A sentence on a large rise in the validation loss, of a run that was not found to overfit."""
    if "row_losses" not in history.facts or _is_too_simple(history):
        return ""
    validation = history.epochs["validation_loss"]
    best = int(validation.argmin())
    least = max(LARGE_RISE * validation[best], 0.01 * history.facts["baseline_row_losses"].mean())
    if not best or validation[-1] - validation[best] <= least or not _training_fell(history, best):
        return ""
    lowest, last = told_apart(validation[best], validation[-1])
    return (
        f"The validation loss rose from {lowest} at epoch {best:,} to {last}, "
        f"which on {count(history.facts['judged_rows'], 'row')} may be overfitting or chance."
    )
