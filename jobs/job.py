"""One run as far as it has been computed. Everyone who asks for its settings shares it."""

from dataclasses import replace

from core.history import History
from core.network import NetworkSettings
from core.run import Stretch, Weights
from core.settings import Settings

SNAPSHOT_BYTES = 3_000_000
MOST_SNAPSHOTS = 100


class Job:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.history = History()
        self.snapshots: dict[int, Weights] = {}
        self.checkpoint = b""
        self.size_in_bytes = 0
        self.served_at = 0.0
        self.running = False
        self.lost = False  # its worker died

    @property
    def streams(self) -> bool:
        """Networks train in the background; the other lessons are computed while one waits."""
        return isinstance(self.settings, NetworkSettings)

    @property
    def over(self) -> bool:
        return self.history.finished or self.lost

    def continues(self, earlier: "Job") -> bool:
        mine, theirs = self.settings, earlier.settings
        return (
            isinstance(mine, NetworkSettings)
            and isinstance(theirs, NetworkSettings)
            and mine.more_epochs > theirs.more_epochs
            and mine.but(more_epochs=theirs.more_epochs) == theirs
            and earlier.history.finished
            and not earlier.history.failure
        )

    def take_over(self, earlier: "Job") -> None:
        history = replace(earlier.history, finished=False)
        self.absorb(Stretch(history, earlier.snapshots, earlier.checkpoint))

    def absorb(self, stretch: Stretch) -> None:
        # Each attribute is replaced whole, and the history last: readers take no lock.
        self.snapshots = _thinned(self.snapshots | stretch.snapshots)
        self.checkpoint = stretch.checkpoint
        self.history = self.history.then(stretch.history)
        self.size_in_bytes = (
            self.history.size_in_bytes
            + len(self.checkpoint)
            + sum(map(_size, self.snapshots.values()))
        )


def _thinned(snapshots: dict[int, Weights]) -> dict[int, Weights]:
    """Keep the first, the last two, and as even a spread between them as there is room for."""
    epochs = sorted(snapshots)
    if not epochs:
        return {}
    room = min(max(SNAPSHOT_BYTES // _size(snapshots[epochs[0]]), 3), MOST_SNAPSHOTS)
    while len(epochs) > room:
        del epochs[min(range(1, len(epochs) - 2), key=lambda i: epochs[i + 1] - epochs[i - 1])]
    return {epoch: snapshots[epoch] for epoch in epochs}


def _size(weights: Weights) -> int:
    return sum(array.nbytes for array in weights.values())
