"""What the page says about its points, its model and its batches, as they are set."""

from collections.abc import Sequence

from core.formatting import told_apart
from core.lessons.linear_slope.model import TRUE_SLOPE
from core.lessons.linear_slope.settings import SlopeSettings
from ui.charts.parts import Curve


def batch_in_words(settings: SlopeSettings) -> str:
    if settings.is_full_batch:
        return "all ten points"
    if settings.batch_size == 1:
        return "one random point"
    return f"{settings.batch_size} random points"


def introduction(settings: SlopeSettings) -> str:
    data = "are scattered around" if settings.noise else "lie on"
    model, weights = ("m·x + b", "m and b") if settings.bias else ("m·x", "m")
    method = "full-batch" if settings.is_full_batch else "stochastic"
    return (
        f"The ten points {data} y = {TRUE_SLOPE}x. The model is y = {model}, and it has to find "
        f"{weights} from a random start. It looks at **{batch_in_words(settings)}** at a time, "
        f"measures its error there, and nudges {weights}. That is {method} gradient descent."
    )


def late_losses(pair: Sequence[Curve[SlopeSettings]]) -> str:
    """Over the last tenth of the epochs, since a jittering run's last loss is luck."""
    current, other = pair
    if not all(curve.history.finished and not curve.history.failure for curve in pair):
        return ""
    late = max(current.settings.epochs // 10, 1)
    own, others = told_apart(*(curve.history.epochs["loss"][-late:].mean() for curve in pair))
    return f"Near the end the loss averages {own}, and with a {other.label.lower()}, {others}."
