"""The five-steps model after any line of the loop, read back from the run's own records."""

from dataclasses import dataclass

from core.lessons.five_steps.settings import FiveStepsSettings
from core.training.history import Array, History

STEPS = ("zero_grad", "forward", "loss", "backward", "step")


@dataclass(frozen=True)
class Moment:
    """The values of one update, and how far through that update the loop has come."""

    update: int  # counted from 0
    steps_done: int  # 0 only before the very first line
    rows: list[int]
    lr: float
    old_weights: Array
    old_gradients: Array | None
    predictions: list[float]
    loss: float
    new_gradients: Array
    new_weights: Array
    clears_gradients: bool

    @property
    def step(self) -> str | None:
        """The line that has just run."""
        return STEPS[self.steps_done - 1] if self.steps_done else None

    def has_run(self, step: str) -> bool:
        return self.steps_done > STEPS.index(step)

    @property
    def updates_done(self) -> int:
        return self.update + self.has_run("step")

    @property
    def weights(self) -> Array:
        return self.new_weights if self.has_run("step") else self.old_weights

    @property
    def leftovers(self) -> Array | None:
        """What `backward` finds in the gradients, and adds to."""
        return None if self.clears_gradients else self.old_gradients

    @property
    def gradients(self) -> Array | None:
        return self.new_gradients if self.has_run("backward") else self.leftovers


def last_position(history: History) -> int:
    return history.updates.rows * len(STEPS)


def moment_at(settings: FiveStepsSettings, history: History, position: int) -> Moment:
    """`position` counts the lines run since the start."""
    update = max(position - 1, 0) // len(STEPS)
    updates = history.updates
    rows = [row for row in updates["rows"][update].tolist() if row >= 0]
    return Moment(
        update=update,
        steps_done=position - update * len(STEPS),
        rows=rows,
        lr=updates["lr"][update],
        old_weights=updates["weights"][update - 1] if update else history.epochs["position"][0],
        old_gradients=updates["gradients"][update - 1] if update else None,
        predictions=updates["predictions"][update].tolist()[: len(rows)],
        loss=updates["loss"][update],
        new_gradients=updates["gradients"][update],
        new_weights=updates["weights"][update],
        clears_gradients=settings.zero_grad,
    )
