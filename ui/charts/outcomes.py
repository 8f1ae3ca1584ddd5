"""How verdicts look, wherever they are drawn."""

from dataclasses import dataclass

from core.feedback.verdict import Outcome

# Okabe and Ito's colours, which also differ in lightness.
COLOURS = {
    Outcome.CONVERGED: "#009e73",
    Outcome.LOCAL_MINIMUM: "#56b4e9",
    Outcome.OSCILLATING: "#e6c200",
    Outcome.DIVERGED: "#d55e00",
    Outcome.LEFT_DOMAIN: "#8c3d00",
    Outcome.TOO_SLOW: "#b8bcc2",
    Outcome.STILL_IMPROVING: "#cc79a7",
    Outcome.STUCK: "#62666d",
    Outcome.ONLY_GUESSING: "#8a6ad8",
    Outcome.OVERFITTING: "#0072b2",
}
ICONS = {
    Outcome.CONVERGED: "✓",
    Outcome.LOCAL_MINIMUM: "∪",
    Outcome.OSCILLATING: "↔",
    Outcome.DIVERGED: "↑",
    Outcome.LEFT_DOMAIN: "∅",
    Outcome.TOO_SLOW: "…",
    Outcome.STILL_IMPROVING: "↓",
    Outcome.STUCK: "=",
    Outcome.ONLY_GUESSING: "?",
    Outcome.OVERFITTING: "≠",
}


@dataclass(frozen=True)
class Ending:
    """How the run at one learning rate ends."""

    lr: float
    outcome: Outcome
    loss: float
