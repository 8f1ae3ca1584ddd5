"""What is too much for one machine, decided before any training starts."""

from collections.abc import Iterable

from core.network import NetworkSettings
from core.settings import Settings
from jobs.job import SNAPSHOT_BYTES

MOST_UPDATES = 600_000
MOST_MULTIPLICATIONS = 2e13  # about 200 default MNIST runs
MOST_WAITING_RUNS = 400
MOST_BYTES_IN_USE = 500_000_000


class RefusedError(Exception):
    """Its text tells the visitor what to do instead."""


def check_run(settings: Settings) -> None:
    if not isinstance(settings, NetworkSettings):
        return
    if settings.total_updates > MOST_UPDATES:
        raise RefusedError(
            f"This run would take {settings.total_updates:,} updates, and the limit is "
            f"{MOST_UPDATES:,}. Use fewer epochs or a larger batch size."
        )
    # Each weight is used three times per sample, and an update costs about as much as 30 more.
    uses = 3 * settings.training_rows * settings.total_epochs + 30 * settings.total_updates
    excess = uses * settings.weight_count / MOST_MULTIPLICATIONS
    if excess > 1:
        raise RefusedError(
            f"This run is {excess:.1f} times the most work that one run may be. "
            "Reduce the epochs, the hidden width or the hidden layers."
        )


def check_room(waiting: int, wanted: Iterable[Settings], in_use: Iterable[Settings]) -> None:
    if waiting > MOST_WAITING_RUNS:
        raise RefusedError(
            f"The queue is full: it holds {MOST_WAITING_RUNS} runs at most. "
            "Try again in a minute, or compare fewer runs."
        )
    if sum(map(_bytes_needed, in_use)) > MOST_BYTES_IN_USE:
        fits_alone = sum(map(_bytes_needed, wanted)) <= MOST_BYTES_IN_USE
        raise RefusedError(
            "There is no memory left for these runs. Compare fewer, or reduce the hidden width."
            + " Or try again when others have finished." * fits_alone
        )


def _bytes_needed(settings: Settings) -> int:
    records = 16 * settings.total_updates + 64 * settings.total_epochs
    if not isinstance(settings, NetworkSettings):
        return records
    weights = 4 * settings.weight_count
    snapshots = min(max(SNAPSHOT_BYTES, 3 * weights), weights * (settings.total_epochs + 1))
    return records + 3 * weights + snapshots
