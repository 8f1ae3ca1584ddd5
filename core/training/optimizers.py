"""The optimizers on offer. Adding one is one entry in `OPTIMIZERS`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from torch import optim

Values = Mapping[str, Any]  # the entry's own settings


@dataclass(frozen=True)
class OptimizerEntry:
    """`suitable_rate` is also given the lesson's good `sgd_rate` and `adam_rate`."""

    label: str
    torch_class: Callable[..., optim.Optimizer]
    settings: tuple[str, ...] = ()
    arguments: Callable[[Values], dict[str, Any]] = lambda s: {}
    suitable_rate: Callable[[Values], float] = lambda s: s["adam_rate"]


def _adam_arguments(s: Values) -> dict[str, Any]:
    # The fused kernel does the same arithmetic in one pass over the weights.
    return {"betas": (s["beta1"], s["beta2"]), "fused": True}


def _momentum_rate(s: Values) -> float:
    """Momentum lengthens the stride itself."""
    return float(s["sgd_rate"] * min(1, 3 * (1 - s["momentum"])))


OPTIMIZERS = {
    "sgd": OptimizerEntry("SGD", optim.SGD, suitable_rate=lambda s: s["sgd_rate"]),
    "momentum": OptimizerEntry(
        "Momentum",
        optim.SGD,
        settings=("momentum",),
        arguments=lambda s: {"momentum": s["momentum"]},
        suitable_rate=_momentum_rate,
    ),
    "nesterov": OptimizerEntry(
        "Nesterov",
        optim.SGD,
        settings=("momentum",),
        arguments=lambda s: {"momentum": s["momentum"], "nesterov": True},
        suitable_rate=_momentum_rate,
    ),
    "adagrad": OptimizerEntry(
        "Adagrad",
        optim.Adagrad,
        settings=("initial_sum",),
        arguments=lambda s: {"initial_accumulator_value": s["initial_sum"]},
        suitable_rate=lambda s: 10 * s["adam_rate"],  # its stride only ever shrinks
    ),
    "rmsprop": OptimizerEntry(
        "RMSprop", optim.RMSprop, settings=("beta2",), arguments=lambda s: {"alpha": s["beta2"]}
    ),
    "adam": OptimizerEntry(
        "Adam", optim.Adam, settings=("beta1", "beta2"), arguments=_adam_arguments
    ),
    "adamw": OptimizerEntry(
        "AdamW",
        optim.AdamW,
        settings=("beta1", "beta2", "weight_decay"),
        arguments=lambda s: _adam_arguments(s) | {"weight_decay": s["weight_decay"]},
    ),
}
