"""A linear model is judged against its exact fit, and a network by the shape of its curves."""

from collections.abc import Iterator

from core.feedback.advice import Advice
from core.feedback.baseline import beats_baseline
from core.feedback.by_gap import Paths, judge_by_gap, zigzags
from core.feedback.by_shape import has_flattened
from core.feedback.suggestions import Changes, is_unruly
from core.feedback.verdict import Outcome, Verdict
from core.formatting import count, number
from core.lessons.own_data.settings import OwnDataSettings, starting_settings
from core.training.history import History

LARGE_VALUE = 5
FEW_MORE = 0.03  # of the training rows
SURE = 0.15  # of the baseline's loss


class OwnDataAdvice(Advice[OwnDataSettings]):
    def judge_curve(self, settings: OwnDataSettings, history: History) -> Verdict:
        facts, losses = history.facts, history.epochs["loss"]
        if "best_loss" not in facts:
            return super().judge_curve(settings, history)
        best, baseline = facts["best_loss"], facts["baseline_training_loss"]
        path = Paths(
            losses[:, None],
            best,
            zigzags=settings.updates_per_epoch == 1 and bool(zigzags(history.positions)),
            is_noisy=settings.updates_per_epoch > 1,
            # The first loss is the luck of the draw, and on unscaled data it dwarfs every other.
            usual_gap=max(baseline - best, baseline / 2),
        )
        verdict = judge_by_gap(path, settings.loss_name)
        if verdict.outcome is not Outcome.STILL_IMPROVING or "best_accuracy" not in facts:
            return verdict
        if _only_grows_surer(history):
            evidence = (
                f"It gets {history.last('accuracy'):.2%} of the training rows right, "
                f"and the best fit gets {facts['best_accuracy']:.2%}."
            )
            gist = "It gets about as many training rows right as this model can"
            return Verdict(Outcome.CONVERGED, evidence, gist=gist)
        if has_flattened(history) and not beats_baseline(history) and _is_near_best(history):
            return Verdict(Outcome.CONVERGED, verdict.evidence)  # what is left to fit is noise
        return verdict

    def cause(self, settings: OwnDataSettings, history: History, verdict: Verdict) -> str:
        largest = max(settings.data.features, key=lambda feature: feature.largest)
        is_to_blame = is_unruly(verdict) or verdict.outcome is Outcome.STUCK
        if not settings.scale and largest.largest >= LARGE_VALUE and is_to_blame:
            reach = f"{largest.name} reaches {number(largest.largest)}"
            return f"The cause is the scale: the data is not scaled, and {reach}."
        last_batch = settings.rows_per_epoch % settings.value("batch_size")
        is_short = (
            settings.updates_per_epoch > 1 and 0 < last_batch < settings.value("batch_size") / 8
        )
        if verdict.outcome is Outcome.OSCILLATING and is_short:
            return f"Each epoch ends on a batch of only {count(last_batch, 'row')}."
        return super().cause(settings, history, verdict)

    def suggestions(
        self, settings: OwnDataSettings, history: History, verdict: Verdict
    ) -> Iterator[Changes]:
        if not settings.scale:
            scaled, _ = starting_settings(settings.replace(scale=True))
            yield {"scale": True, "lr": scaled.lr}
            yield {"scale": True, "lr": scaled.suitable_rate}
        if verdict.outcome is Outcome.ONLY_GUESSING and not settings.layers:
            network = settings.replace(layers=1, optimizer="adam")  # the pattern may be curved
            yield {"layers": 1, "optimizer": "adam", "lr": network.suitable_rate}
        if verdict.outcome is Outcome.OSCILLATING and settings.lr <= settings.suitable_rate:
            yield {"batch_size": None}
        yield from super().suggestions(settings, history, verdict)
        if verdict.outcome is Outcome.STUCK and settings.layers:
            yield {"hidden": 3 * settings.hidden}


def _only_grows_surer(history: History) -> bool:
    """Where a boundary can part the classes, the loss sinks for ever, and no answer changes."""
    facts, accuracy = history.facts, history.last("accuracy")
    if accuracy == 1 and history.last("loss") < SURE * facts["baseline_training_loss"]:
        return True
    is_as_right = facts["best_accuracy"] - accuracy <= FEW_MORE
    return bool(is_as_right and _is_near_best(history) and has_flattened(history))


def _is_near_best(history: History) -> bool:
    gap = history.last("loss") - history.facts["best_loss"]
    return bool(gap < 0.25 * history.facts["baseline_training_loss"])
