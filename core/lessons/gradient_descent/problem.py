"""What is recorded of a descent, and what is said if it cannot go on."""

import math
from typing import Any

import numpy as np
from torch.optim import Optimizer

from core.lessons.gradient_descent.landscapes import Landscape, describe_point
from core.lessons.gradient_descent.minima import surroundings
from core.lessons.gradient_descent.model import Walker, loss_fn, make_data
from core.training.history import Columns, Failure, Record
from core.training.problem import Problem, Update

# What PyTorch's optimizers remember for each weight.
STATE = ("momentum_buffer", "sum", "square_avg", "exp_avg", "exp_avg_sq")


class DescentProblem(Problem):
    def __init__(self, model: Walker, landscape: Landscape) -> None:
        super().__init__(model, loss_fn, make_data())
        self.landscape, self.position = landscape, model.position
        self.start: list[float] = self.position.tolist()
        self.last_good_position = self.start

    def observe(self, update: Update) -> Record:
        assert self.position.grad is not None
        return {"gradient": self.position.grad.tolist()}

    def observe_optimizer(self, optimizer: Optimizer) -> Record:
        if not optimizer.state:
            return {}
        state = optimizer.state[self.position]
        return {name: state[name].tolist() for name in STATE if name in state}

    def evaluate(self) -> Record:
        position = self.position.tolist()
        height = self.landscape(*self.position.detach().unbind()).item()
        if math.isfinite(height):
            self.last_good_position = position
        return {"loss": height, "position": position}

    def derive(self, updates: Columns, epochs: Columns) -> None:
        for axis, name in enumerate(self.landscape.variables):
            if updates:
                updates[f"slope_{name}"] = updates["gradient"][:, axis]
            if epochs:
                epochs[name] = epochs["position"][:, axis]

    def explain_failure(self, update: int) -> Failure:
        position, before = self.position.detach(), self.last_good_position
        point = dict(zip("xy", position, strict=False))
        if reason := self.landscape.expression.undefined_because(point):
            where = describe_point(position.tolist())
            cause = f"{where} is outside the function's domain: {reason}"
            return Failure(update, cause, outside_domain=True)
        if self.landscape.had_no_slope(np.array(before), position.numpy()):
            cause = f"the function has no finite slope at {describe_point(before)}"
            return Failure(update, cause, outside_domain=True)
        return super().explain_failure(update)

    def conclude(self) -> Record:
        return surroundings(self.landscape, self.start, self.last_good_position)

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"last_good_position": self.last_good_position}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self.last_good_position = state["last_good_position"]
