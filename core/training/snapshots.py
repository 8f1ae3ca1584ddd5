"""A network's weights at one moment of its run, and how well they do."""

from dataclasses import dataclass, field
from typing import Generic

import torch
from torch import nn

from core.steps import Steps, part
from core.training.checkpoints import Checkpoint
from core.training.history import Record, Weights
from core.training.network import N, NetworkProblem
from core.training.run import SECONDS_PER_STEP, advance


@dataclass(frozen=True)
class Snapshot(Generic[N]):
    """The settings and the update decide the rest, so only they are compared."""

    settings: N
    updates_done: int
    weights: Weights = field(compare=False, repr=False)
    scores: Record = field(compare=False, default_factory=dict)  # within the first epoch only

    def model(self) -> nn.Module:
        """Ready to predict, without its data."""
        model: nn.Module = self.settings.model_factory()
        model.load_state_dict({name: torch.tensor(array) for name, array in self.weights.items()})
        return model.eval()

    def problem(self) -> NetworkProblem:
        return self.settings.trained(self.weights)


def snapshot_at(settings: N, update: int, start: Checkpoint | None) -> Steps[Snapshot[N]]:
    """Train again from `start`, a checkpoint at or before that update. Runs always repeat."""
    first = start.updates_done if start else 0
    turn = advance(settings, start, SECONDS_PER_STEP, until=update)
    while turn.next:
        yield 0.9 * (turn.next.updates_done - first) / (update - first)
        turn = advance(settings, turn.next, 5 * SECONDS_PER_STEP, until=update)
    assert turn.weights
    if update >= settings.updates_per_epoch:  # then an epoch has scores already
        return Snapshot(settings, update, turn.weights)
    problem = settings.trained(turn.weights)
    scores = yield from part(problem.score_in_steps(problem.training), 0.9, 1)
    return Snapshot(settings, update, turn.weights, scores | problem.validation_scores())


def scores_on_test_set(snapshot: Snapshot[N]) -> Steps[Record]:
    problem = snapshot.problem()
    return (yield from problem.score_in_steps(problem.test_set()))
