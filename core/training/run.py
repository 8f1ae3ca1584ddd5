"""Drives the training loop for one turn, and can pick up from where a turn ended.

A run owns PyTorch's global generator during its turn, and carries its state in the checkpoint.
So two runs must never be advanced by two threads of one process.
"""

import math
import time
from dataclasses import dataclass, replace

import torch

from core.steps import Steps
from core.training import checkpoints
from core.training.checkpoints import Checkpoint
from core.training.history import History, Weights
from core.training.loop import train
from core.training.optimizers import OPTIMIZERS
from core.training.problem import Problem, Update
from core.training.recorder import Recorder
from core.training.schedule import Schedule
from core.training.schedulers import SCHEDULERS
from core.training.settings import RunSettings

SECONDS_PER_STEP = 0.05


@dataclass(frozen=True)
class Turn:
    history: History  # of this turn alone
    weights: Weights | None  # once the run has ended, unless it failed
    next: Checkpoint | None  # until it has ended
    kept: list[Checkpoint]  # to go back to, or to branch from


def run(settings: RunSettings) -> History:
    return advance(settings).history


def run_in_steps(settings: RunSettings) -> Steps[History]:
    history, checkpoint = History(), None
    while not history.finished:
        turn = advance(settings, checkpoint, SECONDS_PER_STEP)
        history, checkpoint = history.then(turn.history), turn.next
        yield history.updates.rows / settings.total_updates
    return history


def set_up(settings: RunSettings) -> tuple[Problem, torch.optim.Optimizer, Schedule]:
    problem = settings.problem()
    optimizer_class = OPTIMIZERS[settings.optimizer].torch_class
    optimizer = optimizer_class(problem.model.parameters(), **settings.optimizer_arguments)
    entry = SCHEDULERS[settings.scheduler]
    schedule = Schedule(optimizer, entry, settings.scheduler_arguments, settings.planned_updates)
    return problem, optimizer, schedule


def advance(
    settings: RunSettings,
    start: Checkpoint | None = None,
    seconds: float = math.inf,
    until: float = math.inf,
    keep_checkpoints: bool = False,
) -> Turn:
    """Train for about `seconds`, or up to update `until`, which then counts as the end.

    However a run is cut into turns, its numbers are the same.
    """
    problem, optimizer, schedule = set_up(settings)
    recorder = Recorder(problem, optimizer, settings.updates_per_epoch)
    if start:
        checkpoints.load(start, problem, optimizer, schedule)
        recorder.epochs_done, recorder.updates_done = start.epochs_done, start.updates_done
    else:
        recorder.add_epoch(problem.evaluate())

    def checkpoint() -> Checkpoint:
        state = checkpoints.save(problem, optimizer, schedule, settings.clears_gradients)
        return Checkpoint(recorder.epochs_done, recorder.updates_done, state)

    last_update, deadline = min(until, settings.total_updates), time.monotonic() + seconds
    spacing = checkpoints.epochs_between_kept(settings) if keep_checkpoints else 0
    kept = []
    epochs = range(recorder.epochs_done, settings.total_epochs)
    if recorder.failed or recorder.updates_done >= last_update:
        epochs = range(0)
    for record in train(problem, optimizer, schedule, epochs, settings.clears_gradients):
        if isinstance(record, Update):
            recorder.add_update(record)
        else:
            recorder.add_epoch(record)
            if spacing and recorder.epochs_done % spacing == 0 and not recorder.failed:
                kept.append(checkpoint())
        time_is_up = recorder.updates_done >= last_update or time.monotonic() > deadline
        if recorder.failed or (time_is_up and not recorder.awaits_scores):
            break

    history = recorder.history()
    if not history.failure and recorder.updates_done < last_update:
        return Turn(history, None, checkpoint(), kept)
    is_whole = history.failure or recorder.updates_done == settings.total_updates
    history = replace(history, finished=True, facts=problem.conclude() if is_whole else {})
    return Turn(history, None if history.failure else _weights_of(problem), None, kept)


def _weights_of(problem: Problem) -> Weights:
    return {name: tensor.numpy().copy() for name, tensor in problem.model.state_dict().items()}
