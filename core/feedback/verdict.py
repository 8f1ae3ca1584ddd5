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
    ONLY_GUESSING = "Only guessing"
    LEFT_DOMAIN = "Left the domain"

    @property
    def is_sound(self) -> bool:
        """Whether the run's last loss means anything."""
        return self not in (Outcome.DIVERGED, Outcome.LEFT_DOMAIN)

    @property
    def is_final(self) -> bool:
        """Whether the model has done what it can."""
        return self in (Outcome.CONVERGED, Outcome.ONLY_GUESSING)


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    evidence: str
    overshoots: bool = False  # its strides are too long, whatever the outcome
