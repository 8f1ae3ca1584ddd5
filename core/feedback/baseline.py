"""Has a model learned anything that always giving the same answer would not match?"""

from core.feedback.noise import noise_of_accuracy, noise_of_difference
from core.formatting import told_apart
from core.training.history import History

CLEAR_LEAD = 2.5  # standard deviations


def judged_accuracy(history: History) -> float:
    validated = "validation_accuracy" in history.epochs
    return history.last("validation_accuracy" if validated else "accuracy")


def judged_loss(history: History) -> float:
    return history.last("validation_loss" if "validation_loss" in history.epochs else "loss")


def beats_baseline(history: History) -> bool:
    return _has_lower_loss(history) and not _has_baseline_accuracy(history)


def _has_lower_loss(history: History) -> bool:
    facts = history.facts
    if "baseline_training_loss" not in facts:
        return True
    halved = history.last("loss") <= facts["baseline_training_loss"] / 2
    # A few validation rows prove little, but the training rows can show a trend on their own.
    has_trend = facts.get("lead_over_chance", 0) > CLEAR_LEAD
    if "row_losses" not in facts:
        return bool(halved or has_trend)
    own, baseline = facts["row_losses"], facts["baseline_row_losses"]
    lead, noise = baseline.mean() - own.mean(), noise_of_difference(own, baseline)
    halved = halved and own.mean() <= baseline.mean() / 2
    return bool(halved or lead > noise or (has_trend and lead > -noise))


def _has_baseline_accuracy(history: History) -> bool:
    """Where one label is common, a model can lower its loss and still only ever give that one."""
    facts = history.facts
    if "baseline_accuracy" not in facts:
        return False
    scores = [
        (history.last("accuracy"), facts["baseline_training_accuracy"], facts["training_rows"]),
        (judged_accuracy(history), facts["baseline_accuracy"], facts["judged_rows"]),
    ]
    return all(own - baseline <= noise_of_accuracy(own, rows) / 2 for own, baseline, rows in scores)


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
