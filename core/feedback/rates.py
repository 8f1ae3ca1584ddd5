"""What the rates that a run really used say about it, whichever scheduler set them."""

from core.training.history import History
from core.training.schedulers import SCHEDULERS
from core.training.settings import RunSettings


def highest(settings: RunSettings, history: History) -> float:
    return float(history.updates["lr"].max()) if history.updates else settings.lr


def is_spent(settings: RunSettings, history: History) -> bool:
    """Whether the run went on after a schedule that spans it had ended near zero."""
    went_on = history.epochs_done > settings.length
    if not (went_on and SCHEDULERS[settings.scheduler].spans_the_run):
        return False
    return bool(history.updates["lr"][-1] < settings.lr / 10)


def is_choked(settings: RunSettings, history: History) -> bool:
    """Whether the rate was cut so far that the second half of the run could do next to nothing."""
    used = history.updates["lr"]
    if not len(used):
        return False
    return bool(used[len(used) // 2 :].mean() < min(settings.lr, settings.suitable_rate) / 20)


def has_run_down(history: History) -> bool:
    used = history.updates["lr"]
    return bool(used[-1] < used.max() / 50)


def is_coasting(settings: RunSettings) -> bool:
    """Momentum carries a run past the bottom, and takes many updates to die down."""
    kept = [settings.value(name) for name in ("momentum", "beta1") if settings.uses(name)]
    return any(settings.total_updates * (1 - share) < 4 for share in kept)
