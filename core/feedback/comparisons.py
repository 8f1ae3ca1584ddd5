"""Runs that differ in one thing. Equal seeds give them the same weights and batch order."""

from collections.abc import Iterable

from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from core.training.settings import S

MOST_KEPT = 10
SEEDS = 5


def scheduler_race(settings: S) -> list[S]:
    """A rate that is steered by hand takes part only if it has been."""
    names = _starting_with(settings.scheduler, SCHEDULERS)
    return [
        settings.replace(scheduler=name)
        for name in names
        if name != "by_hand" or settings.changes or name == settings.scheduler
    ]


def optimizer_race(settings: S, same_rate: bool) -> list[S]:
    runs = [
        settings.replace(optimizer=name) for name in _starting_with(settings.optimizer, OPTIMIZERS)
    ]
    return runs if same_rate else [run.replace(lr=run.suitable_rate) for run in runs]


def other_seeds(settings: S) -> list[S]:
    if not settings.uses_chance:
        return []
    seeds = [seed for seed in range(SEEDS) if seed != settings.value("seed")]
    return [settings.replace(seed=seed) for seed in seeds[: SEEDS - 1]]


def _starting_with(first: str, names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([first, *names]))
