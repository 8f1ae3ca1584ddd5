"""Where the best loss is known: how much of the starting gap to it is left, and does it stay so?

The rules work on many runs at once, so the learning-rate map is coloured by the very same ones.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core.feedback.verdict import Outcome, Verdict
from core.formatting import number, percent, told_apart
from core.lessons.gradient_descent.landscapes import describe_point
from core.training.history import Array, History
from core.training.settings import RunSettings

CLOSED = 0.01
OUTCOMES = list(Outcome)


def judged_steps(settings: RunSettings, done: int) -> Array:
    """A long descent is judged on pairs of steps, which spares the map from storing them all."""
    if settings.length_setting != "steps" or done <= 128:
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
        soared = (later > 3) & (losses[-1] > facts.get("highest_loss", -np.inf))
        self.grew = (losses[-1] > losses[0]) & (rising | soared)
        self.has_floor = np.asarray(facts.get("has_floor", True))
        self.ran_away = np.asarray(facts.get("ran_away", False))
        self.beaten = facts.get("lowest_loss", np.inf) < self.best - np.maximum(
            CLOSED * (start - self.best), 1e-6
        )

        late = positions[half:]
        travelled = np.linalg.norm(np.diff(late, axis=0), axis=-1).sum(axis=0)
        progress = np.linalg.norm(late[-1] - late[0], axis=-1)
        sides = late - np.asarray(facts["best_position"])
        self.changes_side = ((sides[1:] * sides[:-1]).sum(axis=-1) < 0).all(axis=0)
        relapsed = self.left > gaps[half:].min(axis=0) + 5 * CLOSED
        self.bouncing = self.changes_side | relapsed | (progress < 0.5 * travelled)

    def outcomes(self) -> Array:
        """For each run, an index into OUTCOMES. The first rule that holds decides."""
        closed = (self.widest_late <= CLOSED) & self.has_floor
        in_a_cycle = self.changes_side & ~self.shrinking & (self.widest_late > 1e-5)
        rules = [
            (self.grew | self.ran_away, Outcome.DIVERGED),
            (in_a_cycle, Outcome.OSCILLATING),
            (closed & self.beaten, Outcome.LOCAL_MINIMUM),
            (closed, Outcome.CONVERGED),
            (self.bouncing & ~self.shrinking, Outcome.OSCILLATING),
            (self.bouncing, Outcome.STILL_IMPROVING),
            (self.frozen, Outcome.STUCK),
            (~self.bent & (self.left > 0.1) & self.has_floor, Outcome.TOO_SLOW),
        ]
        conditions = [condition for condition, _ in rules]
        choices = [OUTCOMES.index(outcome) for _, outcome in rules]
        return np.select(conditions, choices, OUTCOMES.index(Outcome.STILL_IMPROVING))


def judge_by_gap(settings: RunSettings, history: History) -> Verdict:
    steps, facts = judged_steps(settings, history.epochs_done), history.facts
    losses = history.epochs["loss"]
    gaps = Gaps(steps, losses[steps, None], history.positions[steps, None], facts)
    outcome = OUTCOMES[gaps.outcomes()[0]]
    overshoots = bool(gaps.bouncing[0])

    best, unit = number(round(gaps.best[0], 8)), settings.epoch_name
    goal = "the floor of its valley" if "lowest_loss" in facts else "the best possible"
    left = f"{percent(gaps.left[0])} of the starting gap to {goal} ({best}) is left"
    loss, (first, last) = f"The {settings.loss_name}", told_apart(losses[0], losses[-1])
    match outcome:
        case Outcome.DIVERGED if gaps.grew[0]:
            evidence = f"{loss} grew from {first} to {last}."
        case Outcome.DIVERGED:
            evidence = f"The path ran off to {describe_point(history.positions[-1].tolist())}."
        case Outcome.OSCILLATING:
            late = losses[history.epochs_done // 2 :]
            low, high = told_apart(late.min(), late.max())
            span = f"stays at {low}" if low == high else f"moves between {low} and {high}"
            evidence = f"It goes to and fro without settling. {loss} {span} in the second half."
        case _ if not gaps.has_floor:
            evidence = f"{loss} went from {first} to {last}, and there is no valley floor ahead."
        case Outcome.LOCAL_MINIMUM:
            evidence = (
                f"It settled at a loss of {last}, but the loss is "
                f"{number(facts['lowest_loss'])} at {describe_point(facts['lowest_position'])}."
            )
        case Outcome.CONVERGED:
            evidence = f"{loss} ends at {last}: {left}."
        case Outcome.STUCK:
            evidence = f"{loss} has stopped falling at {last}, though {left}."
        case Outcome.TOO_SLOW:
            evidence = f"{loss} curve has hardly bent, and {left}."
        case _ if gaps.changes_side[0]:
            evidence = f"It overshoots, changing side at each {unit}, but is closing in: {left}."
        case _ if gaps.left[0] <= CLOSED:
            evidence = f"It has only just arrived, and has yet to show that it stays: {left}."
        case _ if overshoots:
            evidence = f"{loss} swings up and down, but less than it did: {left}."
        case _:
            evidence = f"{loss} is still closing in: {left}."
    return Verdict(outcome, evidence, overshoots)
