"""Has the validation loss clearly risen from its low, while the training loss fell?"""

import math

from core.feedback.baseline import beats_baseline
from core.feedback.noise import noise_of_mean
from core.training.history import History

CLEAR_RISE = 0.15  # of the lowest validation loss
ONE_SIDED = 0.8  # 1.6 standard errors in place of 2
CLEAR_LEAD = 0.15  # of the baseline's validation loss


def overfitting_from(history: History) -> int | None:
    """The epoch with the lowest validation loss, if the run's verdict is Overfitting."""
    if history.failure or "row_losses" not in history.facts:
        return None
    validation, training = history.epochs["validation_loss"], history.epochs["loss"]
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
    return best if best and has_risen and had_learned and training[-1] < training[best] else None
