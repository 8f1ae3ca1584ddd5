"""The one training loop. Every lesson runs it."""

from collections.abc import Iterator

import torch

from core.training.history import Record
from core.training.problem import Problem, Update
from core.training.schedule import Schedule


def train(
    problem: Problem,
    optimizer: torch.optim.Optimizer,
    schedule: Schedule,
    epochs: range,
    clear_gradients: bool = True,
) -> Iterator[Update | Record]:
    model, loss_fn = problem.model, problem.loss_fn
    for epoch in epochs:
        for inputs, targets in problem.batches(epoch):
            if clear_gradients:
                optimizer.zero_grad()  # 1. forget the last gradients
            predictions = model(inputs)  # 2. forward: predict
            loss = loss_fn(predictions, targets)  # 3. measure how wrong that is
            loss.backward()  # 4. backward: find each weight's gradient
            optimizer.step()  # 5. move each weight downhill

            update = Update(loss.item(), schedule.rate, predictions, targets)
            schedule.after_update()
            yield update

        scores = problem.evaluate()
        schedule.after_epoch()
        if schedule.watches_loss:
            schedule.react_to(problem.watched_loss(scores))
        yield scores
