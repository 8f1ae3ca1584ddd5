"""What a run will cost, found by passing one sample through its model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from core.steps import InputError
from core.training.settings import RunSettings

# Of one core of a laptop. They only have to be right within a factor of two or three.
MULTIPLICATIONS_PER_SECOND = 5e10
SECONDS_PER_UPDATE = 5e-5
SECONDS_PER_OPERATION = 2e-5
MULTIPLICATIONS_PER_WEIGHT_UPDATED = 30
MOST_UPDATES = 600_000
MOST_MULTIPLICATIONS = 2e13  # about 200 default MNIST runs
WEIGHTED_OPERATIONS = (nn.functional.linear, nn.functional.conv2d)


@dataclass(frozen=True)
class ModelSize:
    weights: int
    weight_bytes: int
    operations: int  # calls into PyTorch in one forward pass
    multiplications: int  # in the forward pass of one sample


@dataclass(frozen=True)
class Cost:
    multiplications: float  # in the whole run's updates
    seconds_per_epoch: float
    seconds: float
    weight_bytes: int
    record_bytes: int

    @property
    def checkpoint_bytes(self) -> int:
        return 3 * self.weight_bytes + 10_000  # Adam remembers two numbers for each weight


def cost_of(settings: RunSettings) -> Cost:
    factory, sample = settings.model_factory, settings.blank_sample
    size = _measure(factory.func, tuple(factory.keywords.items()), sample.shape, sample.dtype)
    updates, epochs = settings.updates_per_epoch, settings.total_epochs
    # The backward pass multiplies twice as much as the forward pass.
    learning = 3 * size.multiplications * settings.rows_per_epoch
    learning += MULTIPLICATIONS_PER_WEIGHT_UPDATED * size.weights * updates
    scoring = size.multiplications * settings.rows_scored_per_epoch
    overhead = updates * (SECONDS_PER_UPDATE + SECONDS_PER_OPERATION * size.operations)
    seconds = overhead + (learning + scoring) / MULTIPLICATIONS_PER_SECOND
    return Cost(
        multiplications=learning * epochs,
        seconds_per_epoch=seconds,
        seconds=seconds * epochs,
        weight_bytes=size.weight_bytes,
        record_bytes=(16 * updates + 64) * epochs,
    )


def check_cost(settings: RunSettings, cost: Cost) -> None:
    if settings.total_updates > MOST_UPDATES:
        raise InputError(
            f"This run would take {settings.total_updates:,} updates, and the limit is "
            f"{MOST_UPDATES:,}. Use fewer epochs or a larger batch size."
        )
    excess = cost.multiplications / MOST_MULTIPLICATIONS
    if excess > 1:
        raise InputError(
            f"This run is {excess:.1f} times the most work that one run may be. "
            "Reduce the epochs, or make the network narrower or shallower."
        )


@lru_cache(maxsize=256)
def _measure(
    make_model: Callable[..., nn.Module],
    arguments: tuple[tuple[str, Any], ...],
    shape: torch.Size,
    dtype: torch.dtype,
) -> ModelSize:
    # Making a model seeds the global generator, which a run in the middle of its turn owns.
    with torch.random.fork_rng(devices=[]), torch.no_grad():
        model, sample = make_model(**dict(arguments)), torch.zeros(shape, dtype=dtype)
        with _Counter() as counter:
            model(sample)
    weights = list(model.parameters())
    return ModelSize(
        weights=sum(weight.numel() for weight in weights),
        weight_bytes=sum(weight.nbytes for weight in weights),
        operations=counter.operations,
        multiplications=counter.multiplications,
    )


class _Counter(TorchFunctionMode):
    operations = multiplications = 0

    def __torch_function__(
        self, func: Any, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        output = func(*args, **(kwargs or {}))
        self.operations += 1
        if func in WEIGHTED_OPERATIONS:
            weight: Tensor = args[1]
            self.multiplications += output.numel() * weight[0].numel()
        return output
