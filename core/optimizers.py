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
    suitable_rate: Callable[[Settings, float, float], float] = lambda s, plain, adaptive: adaptive


def _adam_arguments(settings: Settings) -> dict[str, Any]:
    # The fused kernel does the same arithmetic in one pass over the weights.
    return {"betas": (settings.beta1, settings.value("beta2")), "fused": True}


def _momentum_rate(settings: Settings, plain: float, adaptive: float) -> float:
    return plain * min(1, 3 * (1 - settings.momentum))  # momentum lengthens the stride itself


OPTIMIZERS = {
    "sgd": OptimizerEntry("SGD", optim.SGD, suitable_rate=lambda s, plain, adaptive: plain),
    "momentum": OptimizerEntry(
        "Momentum", optim.SGD, ("momentum",), lambda s: {"momentum": s.momentum}, _momentum_rate
    ),
    "nesterov": OptimizerEntry(
        "Nesterov",
        optim.SGD,
        ("momentum",),
        lambda s: {"momentum": s.momentum, "nesterov": True},
        _momentum_rate,
    ),
    "adagrad": OptimizerEntry(
        "Adagrad",
        optim.Adagrad,
        ("initial_sum",),
        lambda s: {"initial_accumulator_value": s.initial_sum},
        lambda s, plain, adaptive: 10 * adaptive,  # its stride only ever shrinks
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
