"""A run as far as it has been trained. Between turns it is a checkpoint, so any worker will do."""

from functools import cached_property

from core.training import checkpoints
from core.training.branching import shared_updates
from core.training.checkpoints import Checkpoint
from core.training.cost import Cost, cost_of
from core.training.history import Columns, History, Weights
from core.training.run import Turn, advance
from core.training.settings import RunSettings
from jobs.job import Job
from jobs.process import Order, Worker

BYTES_MOVED_PER_SECOND = 50e6
LONGEST_OVERRUN = 3  # in turns, of a run that ought to fit in one


class Training(Job):
    def __init__(self, settings: RunSettings) -> None:
        self.settings = settings.canonical()
        super().__init__(self.settings, settings.private)
        self.keeps_checkpoints = False  # only a run that somebody may stop or steer needs them
        self.history = History()  # all that is known, which a branch may not have trained yet
        self.weights: Weights | None = None
        self._trained = History()
        self._next: Checkpoint | None = None
        self._kept: dict[int, Checkpoint] = {}

    @cached_property
    def cost(self) -> Cost:
        return cost_of(self.settings)

    @property
    def finished(self) -> bool:
        return self.history.finished

    @property
    def share_done(self) -> float:
        return 1 if self.over else self.history.updates.rows / self.settings.total_updates

    @property
    def seconds(self) -> float:
        return self.cost.seconds

    @cached_property
    def _most_kept(self) -> int:
        return checkpoints.most_kept(self.settings)

    @property
    def bytes_needed(self) -> int:
        kept = self._most_kept if self.keeps_checkpoints else 0
        return self.cost.record_bytes + (1 + kept) * self.cost.checkpoint_bytes

    def checkpoint_before(self, update: int) -> Checkpoint | None:
        known = [*self._kept.values(), self._next]
        usable = (one for one in known if one and one.updates_done <= update)
        return max(usable, key=lambda one: one.updates_done, default=None)

    def branch_from(self, earlier: "Training") -> int:
        """Take over the beginning that both runs share, and say how many updates that is."""
        history = earlier.history
        shared = shared_updates(self.settings, earlier.settings, history)
        if shared:
            self._next = earlier.checkpoint_before(min(shared, self.settings.total_updates - 1))
            self._kept = {n: one for n, one in earlier._kept.items() if one.updates_done <= shared}
            if self._next:
                self._trained = self._beginning(history, self._next.updates_done)
            self.history = self._beginning(history, shared)
        return shared

    def _beginning(self, history: History, updates: int) -> History:
        part = history.until(updates, self.settings.updates_per_epoch)
        return History(Columns(part.updates), Columns(part.epochs))

    def order(self, worker: Worker, seconds: float) -> Order:
        if self.seconds < seconds:  # rather than queue again for its last bit
            seconds *= LONGEST_OVERRUN
        # Much to move gets a longer turn, or moving it would be most of the work.
        to_move = self.cost.checkpoint_bytes + self.settings.private_bytes
        seconds += to_move / BYTES_MOVED_PER_SECOND
        return advance, (self.settings, self._next, seconds, float("inf"), self.keeps_checkpoints)

    def absorb(self, reply: Turn) -> None:
        if reply.kept:
            kept = self._kept | {one.epochs_done: one for one in reply.kept}
            self._kept = {n: kept[n] for n in checkpoints.kept_epochs(self.settings, kept)}
        self._next, self.weights = reply.next, reply.weights
        self._trained = self._trained.then(reply.history)
        held = [*self._kept.values(), *filter(None, [self._next])]
        self.size_in_bytes = (
            self._trained.size_in_bytes
            + sum(len(one.state) for one in held)
            + sum(array.nbytes for array in (self.weights or {}).values())
        )
        if self._trained.finished or self._trained.updates.rows >= self.history.updates.rows:
            self.history = self._trained  # last, since it tells readers that the rest is there
