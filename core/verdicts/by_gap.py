"""Where the best loss is known: how much of the starting gap to it is left, and does it stay so?

The rules work on many runs at once, so the learning-rate map is coloured by the very same ones.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core.history import Array, History
from core.landscapes import describe_point
from core.settings import Settings
from core.verdicts.outcome import Outcome, Verdict
from core.wording import count, number, percent

CLOSED = 0.01
OUTCOMES = list(Outcome)


def judged_steps(settings: Settings, done: int) -> Array:
    """A long descent is judged on pairs of steps, which spares the map from storing them all."""
    if settings.unit != "step" or done <= 128:
        return np.arange(done + 1)
    ends = np.linspace(1, done, 64).round().astype(int)
    return np.union1d(ends - 1, ends)


class Gaps:
    """`losses` is [step, run], and `positions` is [step, run, weight]."""

    @np.errstate(all="ignore")
    def __init__(
        self, steps: Array, losses: Array, positions: Array, facts: Mapping[str, Any]
    ) -> None:
        end = steps[-1]
        half, three_quarters = np.searchsorted(steps, [end // 2, 3 * end // 4])
        quarter, tail = np.searchsorted(steps, [max(end // 4, 1), max(19 * end // 20, 1)])
        self.tail_start = int(steps[tail])
        self.best = np.minimum(facts["best_loss"], losses[-1])
        # A run that jumped into a higher valley is measured from its own highest point.
        start = np.where(losses[0] > self.best, losses[0], losses.max(axis=0))
        gaps = np.nan_to_num((losses - self.best) / (start - self.best))
        self.left, self.widest_late = gaps[-1], gaps[tail:].max(axis=0)

        earlier = gaps[half : max(three_quarters, half + 1)].mean(axis=0)
        later = gaps[three_quarters + 1 :].mean(axis=0)
        first_fall = (gaps[0] - gaps[quarter]) / steps[quarter]
        last_fall = (gaps[three_quarters] - gaps[-1]) / (end - steps[three_quarters])
        self.shrinking = later < 0.8 * earlier
        self.bent = last_fall < 0.5 * first_fall
        self.frozen = (np.abs(last_fall) <= 1e-3 * np.abs(first_fall)) & (
            np.abs(last_fall) * end < 0.01 * self.left
        )

        rising = (np.diff(losses[half:], axis=0) > 0).all(axis=0)
        self.grew = (losses[-1] > losses[0]) & (rising | (later > 3))
        self.ran_away = np.asarray(facts.get("ran_away", False))
        self.beaten = facts.get("lowest_loss", np.inf) < self.best - np.maximum(
            CLOSED * (start - self.best), 1e-6
        )

        late = positions[half:]
        travelled = np.linalg.norm(np.diff(late, axis=0), axis=-1).sum(axis=0)
        progress = np.linalg.norm(late[-1] - late[0], axis=-1)
        sides = late - np.asarray(facts["best_position"])
        self.changes_side = ((sides[1:] * sides[:-1]).sum(axis=-1) < 0).all(axis=0)
        self.bouncing = self.changes_side | (progress < 0.5 * travelled)

    def outcomes(self) -> Array:
        """For each run, an index into OUTCOMES. The first rule that holds decides."""
        closed = self.widest_late <= CLOSED
        rules = [
            (self.grew | self.ran_away, Outcome.DIVERGED),
            (closed & self.beaten, Outcome.LOCAL_MINIMUM),
            (closed, Outcome.CONVERGED),
            (self.bouncing & ~self.shrinking, Outcome.OSCILLATING),
            (self.bouncing, Outcome.STILL_IMPROVING),
            (self.frozen, Outcome.STUCK),
            (~self.bent & (self.left > 0.1), Outcome.TOO_SLOW),
        ]
        conditions = [condition for condition, _ in rules]
        choices = [OUTCOMES.index(outcome) for _, outcome in rules]
        return np.select(conditions, choices, OUTCOMES.index(Outcome.STILL_IMPROVING))


def judge_by_gap(settings: Settings, history: History) -> Verdict:
    steps, facts = judged_steps(settings, history.epochs_done), history.facts
    losses = history.epochs["loss"]
    gaps = Gaps(steps, losses[steps, None], history.positions[steps, None], facts)
    outcome = OUTCOMES[gaps.outcomes()[0]]
    overshoots = bool(gaps.bouncing[0])

    best, unit = number(round(gaps.best[0], 8)), settings.unit
    goal = "the floor of its valley" if "lowest_loss" in facts else "the best possible loss"
    left = f"{percent(gaps.left[0])} of the starting gap to {goal} ({best}) is left"
    recently = count(history.epochs_done - gaps.tail_start + 1, unit)
    match outcome:
        case Outcome.DIVERGED if gaps.grew[0]:
            evidence = f"The loss grew from {number(losses[0])} to {number(losses[-1])}."
        case Outcome.DIVERGED:
            evidence = f"The path ran off to {describe_point(history.positions[-1].tolist())}."
        case Outcome.LOCAL_MINIMUM:
            evidence = (
                f"It settled at a loss of {number(losses[-1])}, but the loss is "
                f"{number(facts['lowest_loss'])} at {describe_point(facts['lowest_position'])}."
            )
        case Outcome.CONVERGED:
            evidence = f"The loss ends at {number(losses[-1])}: {left}."
        case Outcome.OSCILLATING:
            evidence = (
                f"It keeps moving to and fro and hardly gets closer: in the last {recently}, up "
                f"to {percent(gaps.widest_late[0])} of the starting gap to {goal} was open."
            )
        case Outcome.STUCK:
            evidence = f"The loss has stopped falling at {number(losses[-1])}, though {left}."
        case Outcome.TOO_SLOW:
            evidence = f"The loss curve has hardly bent, and {left}."
        case _ if gaps.changes_side[0]:
            evidence = f"It overshoots, changing side at each {unit}, but is closing in: {left}."
        case _ if gaps.left[0] <= CLOSED:
            evidence = f"It has only just arrived, and has yet to show that it stays: {left}."
        case _:
            evidence = f"It is still closing in: {left}."
    return Verdict(outcome, evidence, overshoots)
