"""Records enough of each update for the debugger to replay it line by line."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from core.lessons.five_steps.model import loss_fn, make_data, order_rows
from core.training.history import Array, Columns, Record
from core.training.linear_fit import Whitened, least_squares
from core.training.problem import Batch, MiniBatches, Problem, Update

WEIGHTS = ("temperature", "humidity", "bias")


class FiveStepsProblem(Problem):
    def __init__(self, model: nn.Linear, batch_size: int, order: str) -> None:
        data = make_data()
        super().__init__(model, loss_fn, data["training"])
        self.test, self.weight, self.bias = data["test"], model.weight, model.bias
        self.mini_batches = MiniBatches(self.training, batch_size, partial(order_rows, order))

    def batches(self, epoch: int) -> Iterator[Batch]:
        return self.mini_batches.of(epoch)

    def observe(self, update: Update) -> Record:
        rows = self.mini_batches.rows.tolist()
        short_by = self.mini_batches.batch_size - len(rows)
        return {
            "rows": rows + [-1] * short_by,
            "predictions": [row[0] for row in update.predictions.tolist()] + [math.nan] * short_by,
            "gradients": _flat(self.weight.grad, self.bias.grad),
            "weights": _flat(self.weight, self.bias),
        }

    def evaluate(self) -> Record:
        return {"position": _flat(self.weight, self.bias)}

    def derive(self, updates: Columns, epochs: Columns) -> None:
        if updates:
            updates["training_loss"] = _scores(updates["weights"], self.training)[1]
            updates["test_loss"] = _scores(updates["weights"], self.test)[1]
        if epochs:
            epochs["loss"] = _scores(epochs["position"], self.training)[1]
            predictions, epochs["test_loss"] = _scores(epochs["position"], self.test)
            epochs["test_prediction"] = predictions[:, 0]

    @torch.no_grad()
    def watched_loss(self, scores: Record) -> float:
        inputs, targets = self.training
        return self.loss_fn(self.model(inputs), targets).item()

    def conclude(self) -> Record:
        inputs, targets = self.training
        fit = least_squares(Whitened(inputs), targets)
        return {"best_loss": fit.loss, "best_position": _flat(fit.weights.T, fit.bias)}

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"batches": self.mini_batches.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self.mini_batches.load_state_dict(state["batches"])


def _scores(positions: Array, data: Batch) -> tuple[Array, Array]:
    """For each of many recorded weights, the predictions for these rows and their loss."""
    (inputs, targets), weights = data, torch.from_numpy(positions)[:, None]
    predictions = (inputs * weights[..., :-1]).sum(dim=-1) + weights[..., -1]
    errors = loss_fn(predictions, targets.T.expand_as(predictions), reduction="none")
    return predictions.numpy(), errors.mean(dim=1).numpy()


def _flat(weight: Tensor | None, bias: Tensor | None) -> list[float]:
    assert weight is not None and bias is not None
    return [*weight.tolist()[0], bias.item()]
