"""Has a model learned anything that always giving the same answer would not match?"""

import math

from core.feedback.noise import noise_of_accuracy, noise_of_difference
from core.formatting import count, told_apart
from core.training.history import History

CLEAR_LEAD = 2.5  # standard deviations
CLEAR_SUM = 2.8  # two standard deviations of the sum of two leads
MUCH_LOWER = 0.75  # of the baseline's loss


def judged_accuracy(history: History) -> float:
    validated = "validation_accuracy" in history.epochs
    return history.last("validation_accuracy" if validated else "accuracy")


def judged_loss(history: History) -> float:
    return history.last("validation_loss" if "validation_loss" in history.epochs else "loss")


def beats_baseline(history: History) -> bool:
    return _is_ahead(history) and not _has_baseline_accuracy(history)


def fits_training_rows(history: History) -> bool:
    return bool(history.last("loss") < MUCH_LOWER * history.facts.get("baseline_training_loss", 0))


def _is_ahead(history: History) -> bool:
    facts = history.facts
    if "baseline_training_loss" not in facts:
        return True
    halved = history.last("loss") <= facts["baseline_training_loss"] / 2
    trend = facts.get("lead_over_chance", 0)
    if "row_losses" not in facts:
        return bool(halved or trend > CLEAR_LEAD)
    own, baseline = facts["row_losses"], facts["baseline_row_losses"]
    if halved and own.mean() <= baseline.mean() / 2:
        return True
    # A few validation rows prove little, so a straight trend in the training rows counts too.
    lead = 2 * (baseline.mean() - own.mean()) / (noise_of_difference(own, baseline) or math.inf)
    if "baseline_accuracy" in facts and fits_training_rows(history):
        # A model that is too sure of itself has a high loss, but may still be right more often.
        accuracy, commonest = judged_accuracy(history), facts["baseline_accuracy"]
        noise = noise_of_accuracy((accuracy + commonest) / 2, facts["judged_rows"])
        lead = max(lead, 2 * (accuracy - commonest) / (noise or math.inf))
    # Only a network can have found a pattern that is no straight trend.
    is_linear = "best_loss" in facts
    return bool(trend + lead > CLEAR_SUM or (lead > CLEAR_LEAD and not is_linear))


def _has_baseline_accuracy(history: History) -> bool:
    """Where one label is common, a model can lower its loss and still only ever give that one."""
    facts = history.facts
    if "baseline_accuracy" not in facts:
        return False
    if (
        "row_losses" in facts
        and fits_training_rows(history)
        and facts["row_losses"].mean() < MUCH_LOWER * facts["baseline_row_losses"].mean()
    ):
        return False  # so few rows have the rare label that an accuracy cannot show the gain
    scores = [
        (history.last("accuracy"), facts["baseline_training_accuracy"], facts["training_rows"]),
        (judged_accuracy(history), facts["baseline_accuracy"], facts["judged_rows"]),
    ]
    return all(own - baseline <= noise_of_accuracy(own, rows) / 2 for own, baseline, rows in scores)


def no_clear_gain(history: History) -> str:
    """Why a run counts as guessing, though one of its scores may be above the baseline's."""
    facts = history.facts
    if "row_losses" not in facts:
        return f"On {count(facts['judged_rows'], 'row')}, it is no clear gain on guessing."
    if fits_training_rows(history):
        return "It fits the training rows, but on others it is no clear gain on guessing."
    rows = count(facts["judged_rows"], "validation row")
    if "baseline_accuracy" not in facts or _is_ahead(history):
        return f"On {rows}, it is no clear gain on guessing."
    own, baseline = told_apart(judged_loss(history), facts["baseline_row_losses"].mean())
    return f"On {rows}, its loss of {own} is no clear gain on the {baseline} of guessing."


def beside_baseline(history: History) -> str:
    """The result and the baseline's figure, as a sentence. Empty if there is no baseline."""
    facts = history.facts
    rows = "validation" if "validation_loss" in history.epochs else "training"
    if "baseline_accuracy" in facts:
        return (
            f"Its {rows} accuracy is {judged_accuracy(history):.2%}, against "
            f"{facts['baseline_accuracy']:.2%} for always answering the commonest label."
        )
    if "baseline_loss" in facts:
        own, baseline = told_apart(judged_loss(history), facts["baseline_loss"])
        return f"Its {rows} loss is {own}, against {baseline} for always answering the mean."
    return ""
