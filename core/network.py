"""What the neural-network lessons share: layers, held-out data and scoring."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn

from core.fields import Number, setting
from core.history import Record
from core.problem import Examples, Problem
from core.run import Weights, as_state_dict
from core.settings import MOST_EPOCHS, Settings

ROWS_SCORED_AT_ONCE = 500  # few enough to stay in the processor's cache


def hidden_width(default: int, high: int, **more: Any) -> Any:
    meaning = "The number of units in each hidden layer. More units can fit more."
    return setting(
        default, Number("Hidden width", meaning, 1, high, whole=True, slider="doubling", **more)
    )


def hidden_layers(fewest: int, meaning: str = "The network's depth.") -> Any:
    return setting(fewest, Number("Hidden layers", meaning, fewest, 4, whole=True, slider="linear"))


def rows_per_update(default: int, high: int) -> Any:
    meaning = "The number of samples that each update learns from."
    return setting(default, Number("Batch size", meaning, 1, high, whole=True, slider="doubling"))


@dataclass(frozen=True, kw_only=True)
class NetworkSettings(Settings):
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
    @abstractmethod
    def widths(self) -> list[int]:
        """The number of values entering the network, then leaving each layer."""

    @property
    @abstractmethod
    def training_rows(self) -> int: ...

    @property
    def has_test_set(self) -> bool:
        return True

    @property
    def weight_count(self) -> int:
        return sum(fan_in * fan_out for fan_in, fan_out in pairwise(self.widths))

    @property
    def total_epochs(self) -> int:
        return self.length + self.more_epochs

    def uses(self, name: str) -> bool:
        return name == "weight_decay" or super().uses(name)

    def trained(self, weights: Weights) -> "NetworkProblem":
        problem = self.problem()
        problem.model.load_state_dict(as_state_dict(weights))
        return problem


class NetworkProblem(Problem):
    validation: Examples | None = None

    @abstractmethod
    def test_set(self) -> Examples:
        """Asked for only when the student wants it: nothing else may depend on it."""

    def predict(self, inputs: Tensor) -> Tensor:
        with _without_dropout(self.model), torch.no_grad():
            parts = inputs.split(ROWS_SCORED_AT_ONCE)
            return torch.cat([self.model(self.prepare(part)) for part in parts])

    def grade(self, outputs: Tensor, targets: Tensor) -> Record:
        correct = int((outputs.argmax(dim=1) == targets).sum())
        return {"loss": self.loss_fn(outputs, targets).item(), "accuracy": correct / len(targets)}

    def score(self, examples: Examples) -> Record:
        return self.grade(self.predict(examples.inputs), examples.targets)

    def validation_scores(self) -> Record:
        scores = self.score(self.validation) if self.validation else {}
        return {f"validation_{name}": value for name, value in scores.items()}


@contextmanager
def _without_dropout(model: nn.Module) -> Iterator[None]:
    model.eval()
    yield
    model.train()


def seeded_linear(fan_in: int, fan_out: int, generator: torch.Generator) -> nn.Linear:
    """An `nn.Linear` as PyTorch would start it, but drawn from the run's own generator."""
    layer = nn.Linear(fan_in, fan_out)
    bound = 1 / math.sqrt(fan_in)
    nn.init.kaiming_uniform_(layer.weight, a=math.sqrt(5), generator=generator)
    nn.init.uniform_(layer.bias, -bound, bound, generator=generator)
    return layer


class SeededDropout(nn.Module):
    """`nn.Dropout`, drawing from the run's own generator."""

    def __init__(self, share: float, generator: torch.Generator) -> None:
        super().__init__()
        self.kept, self.generator = 1 - share, generator

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        mask = torch.empty_like(values).bernoulli_(self.kept, generator=self.generator)
        return values * mask.div_(self.kept)


def relu_network(
    widths: list[int], generator: torch.Generator, dropout: float = 0
) -> nn.Sequential:
    """Linear layers with ReLU between them. The last layer's outputs are left as they are."""
    model = nn.Sequential()
    for fan_in, fan_out in pairwise(widths[:-1]):
        model.extend([seeded_linear(fan_in, fan_out, generator), nn.ReLU()])
        if dropout:
            model.append(SeededDropout(dropout, generator))
    return model.append(seeded_linear(widths[-2], widths[-1], generator))
