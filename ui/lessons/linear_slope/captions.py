"""What each update saw, and the sums that it led to."""

from core.formatting import number
from core.lessons.linear_slope.lines import points
from core.lessons.linear_slope.settings import SlopeSettings
from ui.charts.arithmetic import update_sum
from ui.charts.parts import Curve


def captions(curve: Curve[SlopeSettings], epochs: list[int]) -> list[str]:
    """With a bias each has two lines, so that the chart keeps its height while it plays."""
    return [_caption(curve, min(epoch, curve.history.epochs_done)) for epoch in epochs]


def _caption(curve: Curve[SlopeSettings], epoch: int) -> str:
    settings, updates = curve.settings, curve.history.updates
    if epoch == 0:
        start = zip("mb", curve.history.positions[0].tolist(), strict=False)
        return "Start: " + "\nand ".join(f"{name} = {number(value)}" for name, value in start)
    before, after = curve.history.positions[epoch - 1 : epoch + 1].tolist()
    lr, sums = updates["lr"].item(epoch - 1), []
    weights = zip("mb", ("gradient", "gradient_b"), before, after, strict=False)
    for name, column, old, new in weights:
        gradient = updates[column].item(epoch - 1)
        sums.append(f"{name} ← {update_sum(settings, old, lr, gradient, new)}")
    return f"Epoch {epoch}: {_seen(curve, epoch - 1, *before)}, so " + "\nand ".join(sums)


def _seen(curve: Curve[SlopeSettings], update: int, m: float, b: float = 0) -> str:
    settings, updates = curve.settings, curve.history.updates
    if settings.batch_size > 1:
        batch = "all ten" if settings.is_full_batch else settings.batch_size
        return f"loss {number(updates['loss'].item(update))} on {batch} points"
    x = updates["batch"].item(update)  # a point's x is also its index
    error = m * x + b - points(settings.noise)[1].item(x)
    return f"error {number(error)} at x = {x}"
