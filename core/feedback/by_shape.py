"""Where the best loss is unknown: has the curve flattened, and is a linear model any better?"""

import numpy as np

from core.feedback.baseline import judged_accuracy
from core.feedback.noise import noise_of_accuracy, noise_of_mean
from core.feedback.overfitting import unproven_rise
from core.feedback.verdict import Outcome, Verdict
from core.formatting import count, number, percent, told_apart
from core.training.history import History
from core.training.settings import RunSettings

FLAT = 0.05  # of the whole fall, in the run's last quarter
FALLING = 0.11  # of the loss itself, in the run's last quarter
CREEPING = 0.02  # the same
STEEP = 0.15  # of the loss itself, in the last epoch alone
MUCH_LEFT = 0.16  # of the usual loss
SMALL = 0.01  # of the usual loss
SETBACK = 0.15  # of the lowest loss
JUMP = 0.05  # of the usual loss


def judge_by_shape(settings: RunSettings, history: History) -> Verdict:
    losses = history.epochs["loss"]
    first, last = told_apart(losses[0], losses[-1])
    # A loss that was below its start a moment ago may only be at the top of a bounce.
    was_low = losses[max(history.epochs_done // 2, 1) :].min() < losses[0]
    if losses[-1] > (5 if was_low else 1.5) * losses[0]:
        return Verdict(Outcome.DIVERGED, f"The training loss grew from {first} to {last}.")

    quarter = _last_quarter(history)
    late, shortfall = losses[-1 - quarter :], _shortfall(history)
    jump = JUMP * _usual_loss(history)
    if np.diff(late).max() > jump and (shortfall or late.mean() > losses.min() + jump):
        low, high = told_apart(late.min(), late.max())
        evidence = f"In {_recently(history)} the training loss jumped between {low} and {high}."
        gist = "Its loss jumps up and down, and does not settle"
        return Verdict(Outcome.OSCILLATING, evidence, overshoots=True, gist=gist)

    fall, first_fall = late[0] - late[-1], losses[0] - losses[quarter]
    boldness = history.updates["lr"].max() / settings.suitable_rate
    barely_moved = abs(losses[0] - losses[-1]) < FLAT * losses[0]
    unbent = history.epochs_done > 1 and 0.5 * first_fall < fall < 1.5 * first_fall
    # At a rate that suits it, a run that has lost a quarter of its loss is well under way.
    has_far_to_go = losses[-1] > (0.5 if boldness < 1 else 0.75) * losses[0]
    is_timid = boldness < (0.1 if history.epochs_done > 1 else 0.5)
    if (barely_moved and is_timid) or (unbent and has_far_to_go):
        evidence = f"The training loss has only moved from {first} to {last}."
        return Verdict(Outcome.TOO_SLOW, evidence)
    if has_flattened(history) and not shortfall:
        return Verdict(Outcome.CONVERGED, _levelled_off(history), gist=_creeping(history))
    if shortfall and fall < SMALL * losses[-1] and not _gathers_pace(history):
        course = "is flat at" if -fall < 2 * SMALL * losses[-1] else "has gone back up to"
        return Verdict(Outcome.STUCK, f"The training loss {course} {last}, though {shortfall}.")
    if shortfall and _validation_has_turned(history):
        return _no_better_than_before(history, shortfall)
    return _setback(history) or still_improving(history)


def _setback(history: History) -> Verdict | None:
    """A run whose two losses have both been clearly lower before is making no progress."""
    if "validation_loss" not in history.epochs:
        return None
    training, validation = history.epochs["loss"], history.epochs["validation_loss"]
    least = SMALL * _usual_loss(history)
    if any(one[-1] < (1 + SETBACK) * one.min() + least for one in (training, validation)):
        return None
    lowest, last = told_apart(training.min(), training[-1])
    evidence = f"The training loss was down to {lowest}, and has gone back up to {last}."
    gist = "Its losses have climbed back up"
    return Verdict(Outcome.OSCILLATING, evidence, overshoots=True, gist=gist)


def still_improving(history: History) -> Verdict:
    quarter = _last_quarter(history)
    name, late = "training", history.epochs["loss"][-1 - quarter :]
    if late[-1] >= late[0] and "validation_loss" in history.epochs:
        name, late = "validation", history.epochs["validation_loss"][-1 - quarter :]
    before, after = told_apart(late[0], late[-1])
    evidence = f"The {name} loss went from {before} to {after} in {_recently(history)}."
    return Verdict(Outcome.STILL_IMPROVING, evidence)


def both_losses_fall(history: History) -> bool:
    """In the last quarter, and the training loss clearly."""
    training, validation = (
        history.epochs[name][-1 - _last_quarter(history) :] for name in ("loss", "validation_loss")
    )
    return bool(training[-1] < (1 - FALLING / 2) * training[0] and validation[-1] < validation[0])


def _no_better_than_before(history: History, shortfall: str) -> Verdict:
    losses = history.epochs["validation_loss"]
    best = int(losses.argmin())
    when = f"at epoch {best:,}" if best else "at the start"
    lowest, last = told_apart(losses[best], losses[-1])
    return Verdict(
        Outcome.STUCK,
        f"The validation loss was {lowest} {when} and is now {last}, though {shortfall}.",
        gist=f"It does no better on what is held back than it did {when}",
    )


def _creeping(history: History) -> str:
    """A gist for a curve that is flat beside its first fall, but can be seen to go on down."""
    losses = history.epochs.get("validation_loss", history.epochs["loss"])
    fall = losses[-1 - _last_quarter(history)] - losses[-1]
    is_at_its_lowest = losses[-1] <= (1 + CREEPING) * losses.min()
    if not is_at_its_lowest or fall <= max(CREEPING * losses[-1], SMALL**2 * _usual_loss(history)):
        return ""
    return "Most of the fall is behind it, though the loss still creeps down"


def _gathers_pace(history: History) -> bool:
    """Whether the loss is coming off a plateau: it falls steadily, and faster than before."""
    losses, quarter = history.epochs["loss"], _last_quarter(history)
    late = losses[-1 - 2 * quarter :]
    if len(late) < 5 or (np.diff(late) >= 0).any():
        return False
    fall = late[quarter] - late[-1]
    return bool(fall > max(late[0] - late[quarter], SMALL / 5 * late[-1]))


def _levelled_off(history: History) -> str:
    if "validation_loss" not in history.epochs:
        losses, quarter = history.epochs["loss"], _last_quarter(history)
        first, last = told_apart(losses[0], losses[-1])
        course = "has nearly levelled off"
        if _creeping(history):
            share = percent((losses[-1 - quarter] - losses[-1]) / (losses[0] - losses[-1]))
            course = f"only {share} of that fall came in {_recently(history)}"
        return f"The training loss went from {first} to {last}, and {course}."
    losses = history.epochs["validation_loss"]
    lowest, last = told_apart(losses.min(), losses[-1])
    if losses[-1] <= 1.1 * losses.min():
        return f"The validation loss has nearly levelled off, at {number(losses[-1])}."
    if unproven_rise(history):
        return "The validation loss has stopped falling."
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
    is_falling = fall > FALLING * losses[-1] and losses[-1] > MUCH_LEFT * usual
    return bool(fall <= FLAT * max(usual - losses.min(), 0) and not (is_steep or is_falling))


def _validation_has_turned(history: History) -> bool:
    if "validation_loss" not in history.epochs:
        return False
    best = history.epochs["validation_loss"].argmin()
    return bool(best <= history.epochs_done - _last_quarter(history))


def _last_quarter(history: History) -> int:
    return max(history.epochs_done // 4, 1)


def _recently(history: History) -> str:
    quarter = _last_quarter(history)
    return f"the last {count(quarter, 'epoch')}" if quarter > 1 else "the last epoch"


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
