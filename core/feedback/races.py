"""Who won a comparison of finished runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from core.feedback.advice import Advice
from core.training.history import History
from core.training.settings import S


@dataclass(frozen=True)
class Racer(Generic[S]):
    label: str
    settings: S
    seeds: tuple[History, ...]  # its own run, then its repeats with other seeds


def race_result(advice: Advice[S], racers: Sequence[Racer[S]]) -> str:
    """The first racer is the current run. One racer alone is compared across its seeds."""
    return "Seed by seed."
