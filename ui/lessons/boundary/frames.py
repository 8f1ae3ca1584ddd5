"""The moments of a run that the player shows."""

from dataclasses import dataclass

import numpy as np

from core.lessons.boundary.settings import BoundarySettings
from core.training.history import Array, History

MOST_FRAMES = 120
FRAMES_PER_SECOND = 30


@dataclass(frozen=True)
class Frames:
    updates: Array  # how many had been made
    weights: Array  # [frame, weight]

    def only(self, chosen: Array | list[int]) -> "Frames":
        return Frames(self.updates[chosen], self.weights[chosen])

    def at(self, update: int | None) -> "Frames":
        """The last frame that is not after this update. None is the end."""
        if update is None:
            return self.only([-1])
        return self.only([int(np.count_nonzero(self.updates <= update)) - 1])


def recorded_frames(settings: BoundarySettings, history: History) -> Frames:
    weights = history.epochs["weights"]  # [epoch, moment, weight]; epoch 0 repeats the start
    starts = np.arange(-1, history.epochs_done)[:, None] * settings.updates_per_epoch
    updates = (starts + settings.recorded_updates).ravel()
    first = weights.shape[1] - 1
    return Frames(updates[first:], weights.reshape(len(updates), -1)[first:])


def replay_frames(recorded: Frames) -> Frames:
    """They are closest together at the start, where the most happens."""
    count = min(len(recorded.updates), MOST_FRAMES)
    skipped = (len(recorded.updates) - count) * np.linspace(0, 1, count) ** 2.5
    return recorded.only(np.arange(count) + skipped.round().astype(int))
