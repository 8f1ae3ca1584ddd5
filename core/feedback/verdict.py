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


PLAIN_WORDS = {
    Outcome.CONVERGED: "Little is left to gain by going on",
    Outcome.LOCAL_MINIMUM: "It has settled in a valley, but there is lower ground elsewhere",
    Outcome.OSCILLATING: "It goes to and fro, and gets no closer",
    Outcome.DIVERGED: "It runs away from the answer",
    Outcome.TOO_SLOW: "At this pace it has a long way to go",
    Outcome.STILL_IMPROVING: "It is still making progress",
    Outcome.STUCK: "It has stalled, although this model can do better",
    Outcome.OVERFITTING: "It gets better on what it learns from, and worse on what is held back",
    Outcome.ONLY_GUESSING: "It has done what it can, and that is no clear gain on guessing",
    Outcome.LEFT_DOMAIN: "It cannot go on",
}


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    evidence: str  # with the run's own figures
    overshoots: bool = False  # its strides are too long, whatever the outcome
    cause: str = ""  # a sentence, that the evidence holds too
    gist: str = ""  # in place of the outcome's plain words, where those would not be true
    doubt: str = ""  # a sentence on what the rows are too few to settle

    @property
    def summary(self) -> str:
        """The finding and its cause in plain words, and any doubt."""
        finding = self.gist or PLAIN_WORDS[self.outcome]
        if not self.cause:
            sentence = f"{finding}."
        elif ":" in finding + self.cause:
            sentence = f"{finding}. {self.cause}"
        else:
            is_setback = self.outcome is Outcome.STILL_IMPROVING and not self.gist
            sentence = (
                f"{finding}{', but' if is_setback else ':'} {self.cause[0].lower()}{self.cause[1:]}"
            )
        return f"{sentence} {self.doubt}".strip()
