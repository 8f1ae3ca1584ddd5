"""Where the best loss is unknown: has the curve flattened, and is a linear model any better?"""

import numpy as np

from core.feedback.baseline import judged_accuracy
from core.feedback.noise import noise_of_accuracy, noise_of_mean
from core.feedback.verdict import Outcome, Verdict
from core.formatting import count, number, told_apart
from core.training.history import History
from core.training.settings import RunSettings

FLAT = 0.05  # of the whole fall, in the run's last quarter
STEEP = 0.15  # of the loss itself, in the last epoch alone
SMALL = 0.01  # of the usual loss
JUMP = 0.05  # of the usual loss


def judge_by_shape(settings: RunSettings, history: History) -> Verdict:
    losses = history.epochs["loss"]
    first, last = told_apart(losses[0], losses[-1])
    if losses[-1] > 1.5 * losses[0]:
        return Verdict(Outcome.DIVERGED, f"The training loss grew from {first} to {last}.")

    quarter = _last_quarter(history)
    recently = f"the last {count(quarter, 'epoch')}" if quarter > 1 else "the last epoch"
    late, shortfall = losses[-1 - quarter :], _shortfall(history)
    jump = JUMP * _usual_loss(history)
    if np.diff(late).max() > jump and (shortfall or late.mean() > losses.min() + jump):
        low, high = told_apart(late.min(), late.max())
        evidence = f"In {recently} the training loss jumped between {low} and {high}."
        return Verdict(Outcome.OSCILLATING, evidence, overshoots=True)

    fall, first_fall = late[0] - late[-1], losses[0] - losses[quarter]
    boldness = history.updates["lr"].max() / settings.suitable_rate
    barely_moved = abs(losses[0] - losses[-1]) < FLAT * losses[0]
    unbent = history.epochs_done > 1 and 0.5 * first_fall < fall < 1.5 * first_fall
    if (barely_moved and boldness < 0.1) or (unbent and losses[-1] > 0.5 * losses[0]):
        return Verdict(Outcome.TOO_SLOW, f"The training loss has only got from {first} to {last}.")
    if has_flattened(history) and not shortfall:
        return Verdict(Outcome.CONVERGED, _levelled_off(history))
    if shortfall and fall < SMALL * losses[-1]:
        return Verdict(Outcome.STUCK, f"The training loss is flat at {last}, though {shortfall}.")
    if shortfall and _validation_has_turned(history):
        return Verdict(Outcome.STUCK, f"The validation loss is not falling, though {shortfall}.")
    before, after = told_apart(late[0], late[-1])
    evidence = f"The training loss went from {before} to {after} in {recently}."
    return Verdict(Outcome.STILL_IMPROVING, evidence)


def _levelled_off(history: History) -> str:
    if "validation_loss" not in history.epochs:
        first, last = told_apart(*history.epochs["loss"][[0, -1]])
        return f"The training loss went from {first} to {last}, and has nearly levelled off."
    losses = history.epochs["validation_loss"]
    lowest, last = told_apart(losses.min(), losses[-1])
    if losses[-1] <= 1.1 * losses.min():
        return f"The validation loss has nearly levelled off, at {number(losses[-1])}."
    rows = count(history.facts["judged_rows"], "row")
    return (
        f"The validation loss has stopped falling, and its rise from {lowest} to {last} "
        f"is too little to prove overfitting on {rows}."
    )


def has_flattened(history: History) -> bool:
    if "row_losses" not in history.facts:
        return _training_is_flat(history)
    validation = history.epochs["validation_loss"]
    fall = validation[-1 - _last_quarter(history)] - validation[-1]
    noise = noise_of_mean(history.facts["row_losses"])
    is_flat = fall <= max(noise, SMALL * _usual_loss(history))
    return bool(is_flat and (_training_is_flat(history) or _validation_has_turned(history)))


def _training_is_flat(history: History) -> bool:
    losses, usual = history.epochs["loss"], _usual_loss(history)
    fall = losses[-1 - _last_quarter(history)] - losses[-1]
    # Beside a huge first fall, even a loss that has just dropped by a quarter would look flat.
    is_steep = losses[-2] - losses[-1] > max(STEEP * losses[-2], SMALL * usual)
    return bool(fall <= FLAT * max(usual - losses.min(), 0) and not is_steep)


def _validation_has_turned(history: History) -> bool:
    if "validation_loss" not in history.epochs:
        return False
    best = history.epochs["validation_loss"].argmin()
    return bool(best <= history.epochs_done - _last_quarter(history))


def _last_quarter(history: History) -> int:
    return max(history.epochs_done // 4, 1)


def _usual_loss(history: History) -> float:
    """That of an untrained network. On unscaled data the first loss is far above it."""
    first = history.epochs["loss"][0]
    return float(min(first, 1.5 * history.facts.get("baseline_training_loss", first)))


def _shortfall(history: History) -> str:
    """Words for what a linear model reaches, if that is clearly better. Or else none."""
    facts = history.facts
    if "linear_loss" in facts:
        if history.last("loss") > facts["linear_loss"] + 2 * SMALL * _usual_loss(history):
            return f"a linear model reaches a training loss of {number(facts['linear_loss'])}"
    elif "linear_accuracy" in facts:
        own, linear = judged_accuracy(history), facts["linear_accuracy"]
        noise = noise_of_accuracy(own, facts["judged_rows"])
        if linear - own > max(noise, 0.1 * (linear - facts["baseline_accuracy"])):
            return f"a linear model reaches an accuracy of {linear:.0%}"
    return ""
