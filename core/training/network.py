"""What the neural-network lessons share: held-out data, scoring, and training on."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, TypeVar

import torch
from torch import Tensor

from core.settings.fields import DOUBLING, LINEAR, Bound, Number, setting
from core.steps import Steps, finish
from core.training.history import Record, Weights
from core.training.problem import Batch, Problem
from core.training.settings import MOST_EPOCHS, RunSettings

ROWS_SCORED_AT_ONCE = 500  # few enough to stay in the processor's cache

N = TypeVar("N", bound="NetworkSettings")


def hidden_width(default: int, high: int, **more: Any) -> Any:
    meaning = "The number of units in each hidden layer. More units can fit more."
    return setting(
        default, Number("Hidden width", meaning, 1, high, whole=True, slider=DOUBLING, **more)
    )


def hidden_layers(fewest: int, meaning: str = "The network's depth.", **more: Any) -> Any:
    return setting(
        fewest, Number("Hidden layers", meaning, fewest, 4, whole=True, slider=LINEAR, **more)
    )


def rows_per_update(default: int | None, high: Bound, **more: Any) -> Any:
    meaning = "The number of samples that each update learns from."
    return setting(
        default, Number("Batch size", meaning, 1, high, whole=True, slider=DOUBLING, **more)
    )


@dataclass(frozen=True, kw_only=True)
class NetworkSettings(RunSettings):
    more_epochs: int = setting(
        0,
        Number(
            "Continued epochs",
            "Epochs added by Continue. A schedule that spans the run holds its last rate in them.",
            0,
            MOST_EPOCHS,
            whole=True,
        ),
    )

    @abstractmethod
    def problem(self) -> "NetworkProblem": ...

    @property
    def has_test_set(self) -> bool:
        return True

    @property
    def total_epochs(self) -> int:
        return self.length + self.more_epochs

    def uses(self, name: str) -> bool:
        return name == "weight_decay" or super().uses(name)

    def trained(self, weights: Weights) -> "NetworkProblem":
        problem = self.problem()
        problem.model.load_state_dict({name: torch.tensor(w) for name, w in weights.items()})
        return problem


class NetworkProblem(Problem):
    validation: Batch | None = None

    @abstractmethod
    def test_set(self) -> Batch:
        """Asked for only when the student wants it: nothing else may depend on it."""

    def prepare(self, inputs: Tensor) -> Tensor:
        """Turn inputs as they are stored into what the model takes."""
        return inputs

    def predict(self, inputs: Tensor) -> Steps[Tensor]:
        parts, outputs = inputs.split(ROWS_SCORED_AT_ONCE), []
        self.model.eval()  # no dropout
        for part in parts:
            with torch.no_grad():
                outputs.append(self.model(self.prepare(part)))
            yield len(outputs) / len(parts)
        self.model.train()
        return torch.cat(outputs)

    def grade(self, outputs: Tensor, targets: Tensor) -> Record:
        correct = int((outputs.argmax(dim=1) == targets).sum())
        return {"loss": self.loss_fn(outputs, targets).item(), "accuracy": correct / len(targets)}

    def score_in_steps(self, data: Batch) -> Steps[Record]:
        inputs, targets = data
        outputs = yield from self.predict(inputs)
        return self.grade(outputs, targets)

    def score(self, data: Batch) -> Record:
        return finish(self.score_in_steps(data))

    def validation_scores(self) -> Record:
        scores = self.score(self.validation) if self.validation else {}
        return {f"validation_{name}": value for name, value in scores.items()}
