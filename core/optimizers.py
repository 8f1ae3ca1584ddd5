"""The optimizers on offer: each is a `torch.optim` class and the arguments it is given."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from torch import nn, optim

if TYPE_CHECKING:
    from core.settings import Settings


@dataclass(frozen=True)
class OptimizerEntry:
    label: str
    torch_class: Callable[..., optim.Optimizer]
    settings: tuple[str, ...] = ()
    arguments: Callable[[Settings], dict[str, Any]] = lambda s: {}


def _adam_arguments(settings: Settings) -> dict[str, Any]:
    # The fused kernel does the same arithmetic in one pass over the weights.
    return {"betas": (settings.beta1, settings.value("beta2")), "fused": True}


OPTIMIZERS = {
    "sgd": OptimizerEntry("SGD", optim.SGD),
    "momentum": OptimizerEntry(
        "Momentum", optim.SGD, ("momentum",), lambda s: {"momentum": s.momentum}
    ),
    "nesterov": OptimizerEntry(
        "Nesterov", optim.SGD, ("momentum",), lambda s: {"momentum": s.momentum, "nesterov": True}
    ),
    "adagrad": OptimizerEntry(
        "Adagrad",
        optim.Adagrad,
        ("initial_sum",),
        lambda s: {"initial_accumulator_value": s.initial_sum},
    ),
    "rmsprop": OptimizerEntry(
        "RMSprop", optim.RMSprop, ("beta2",), lambda s: {"alpha": s.value("beta2")}
    ),
    "adam": OptimizerEntry("Adam", optim.Adam, ("beta1", "beta2"), _adam_arguments),
    "adamw": OptimizerEntry(
        "AdamW", optim.AdamW, ("beta1", "beta2", "weight_decay"), _adam_arguments
    ),
}


def optimizer_arguments(settings: Settings) -> dict[str, Any]:
    arguments = {"lr": settings.lr, **OPTIMIZERS[settings.optimizer].arguments(settings)}
    weight_decay = settings.value("weight_decay") if settings.uses("weight_decay") else 0
    if weight_decay or settings.optimizer == "adamw":
        arguments["weight_decay"] = weight_decay
    return arguments


def make_optimizer(model: nn.Module, settings: Settings) -> optim.Optimizer:
    torch_class = OPTIMIZERS[settings.optimizer].torch_class
    return torch_class(model.parameters(), **optimizer_arguments(settings))
