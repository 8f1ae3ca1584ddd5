"""How a run can end."""

from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    CONVERGED = "Converged"
    LOCAL_MINIMUM = "Local minimum"
    OSCILLATING = "Oscillating"
    DIVERGED = "Diverged"
    TOO_SLOW = "Too slow"
    STILL_IMPROVING = "Still improving"
    STUCK = "Stuck"
    OVERFITTING = "Overfitting"


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    evidence: str
    overshoots: bool = False
