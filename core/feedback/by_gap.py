"""Where the best loss is known: how much of the starting gap to it is left, and does it stay so?

The rules work on many runs at once, so the learning-rate map is coloured by the very same ones.
"""

from dataclasses import dataclass

import numpy as np

from core.feedback.verdict import Outcome, Verdict
from core.formatting import number, percent, told_apart
from core.training.history import Array

CLOSED = 0.01
HARDLY_BEGUN = 2 / 3  # of the gap is left, so a bend in the curve is no sign of arriving
FEW_STEPS = 5
OUTCOMES = list(Outcome)


@dataclass(frozen=True)
class Paths:
    """Where some runs went, and what is known of the ground. One value, or one for each run."""

    losses: Array  # [step, run]
    best_loss: Array | float
    zigzags: Array | bool = False  # its late steps go past the bottom, and back
    is_noisy: bool = False  # each update sees other rows
    is_early: bool = False  # too early to see whether swings die down, as they should
    usual_gap: float | None = None  # to measure by, in place of the run's own starting gap
    has_floor: Array | bool = True
    holds_rate: Array | bool = True  # the floor is gentle enough for the run's last rate
    runs_off: Array | bool = False
    has_jumped: Array | bool = False  # out of its own valley, into one that is far away
    lowest_loss: float = np.inf  # in any valley
    highest_loss: float = -np.inf  # a loss up to here is no sign of divergence


@np.errstate(all="ignore")
def zigzags(positions: Array) -> Array:
    """Whether each move of the second half turns back. `positions` is [step, run, weight]."""
    end = len(positions) - 1
    moves = np.diff(positions[max(min(end // 2, end - 2), 0) :], axis=0)
    turns_back = (moves[1:] * moves[:-1]).sum(axis=-1) < 0
    return np.asarray(turns_back.all(axis=0) & (end > 1))


class Gaps:
    @np.errstate(all="ignore")
    def __init__(self, paths: Paths) -> None:
        self.paths, losses = paths, paths.losses
        end = len(losses) - 1
        quarter, half, three_quarters = max(end // 4, 1), end // 2, 3 * end // 4
        tail = max(19 * end // 20, 1)
        self.best = np.minimum(paths.best_loss, losses[-1])
        # A run that jumped into a higher valley is measured from its own highest point.
        start = np.where(losses[0] > self.best, losses[0], losses.max(axis=0))
        whole = paths.usual_gap or start - self.best
        gaps = np.nan_to_num((losses - self.best) / whole)
        late = gaps[half:]
        self.half, self.left = half, gaps[-1]
        self.widest = gaps[tail:].mean(axis=0) if paths.is_noisy else gaps[tail:].max(axis=0)
        self.closed = (np.maximum(self.widest, self.left) <= CLOSED) & paths.has_floor
        self.beaten = paths.lowest_loss < self.best - np.maximum(CLOSED * whole, 1e-6)

        first_fall = (gaps[0] - gaps[quarter]) / quarter
        last_fall = (gaps[three_quarters] - gaps[-1]) / (end - three_quarters)
        self.bent = last_fall < 0.5 * first_fall
        is_close = self.left < np.maximum(0.1, FEW_STEPS * last_fall)
        self.crawls = ~is_close & (~self.bent | (self.left > HARDLY_BEGUN * gaps[0]))
        slowed = np.abs(last_fall) <= 1e-3 * np.abs(first_fall)
        self.frozen = slowed & (np.abs(last_fall) * end <= 0.01 * self.left)

        relapse = (late - np.minimum.accumulate(late)).max(axis=0)
        self.swings = relapse > np.minimum(5 * CLOSED * gaps[0], np.abs(late).mean(axis=0) / 4)
        self.overshoots = paths.zigzags | self.swings

        earlier = gaps[half : max(three_quarters, half + 1)].mean(axis=0)
        later = gaps[three_quarters + 1 :].mean(axis=0)
        falls = (np.diff(late, axis=0) < 0).all(axis=0) & (self.left < 0.999 * late[0])
        closes_in = falls | (later < (0.4 if paths.is_noisy else 0.8) * earlier)
        closes_in = (closes_in & (self.left < gaps[0])) | (paths.is_early & (later < gaps[0]))
        self.settles = closes_in & paths.holds_rate
        self.is_steady = falls & (self.left < gaps[0])

        rises = (np.diff(late, axis=0) > 0).all(axis=0) & (not paths.is_noisy)
        soared = (later > 3 * gaps[0]) & (losses[-1] > paths.highest_loss)
        self.grew = (losses[-1] > losses[0]) & (rises | soared)

    def outcomes(self) -> Array:
        """For each run, an index into OUTCOMES. The first rule that holds decides."""
        in_a_cycle = self.paths.zigzags & ~np.asarray(self.paths.holds_rate) & (self.widest > 1e-5)
        is_at_rest = (self.closed | ~self.overshoots) & self.paths.holds_rate
        rules = [
            (self.grew | self.paths.runs_off, Outcome.DIVERGED),
            (self.paths.has_jumped & ~is_at_rest, Outcome.DIVERGED),
            (in_a_cycle, Outcome.OSCILLATING),
            (self.closed & self.beaten, Outcome.LOCAL_MINIMUM),
            (self.closed, Outcome.CONVERGED),
            (self.overshoots & ~self.settles, Outcome.OSCILLATING),
            (self.overshoots, Outcome.STILL_IMPROVING),
            (self.frozen, Outcome.STUCK),
            (self.crawls & self.paths.has_floor, Outcome.TOO_SLOW),
        ]
        conditions = [condition for condition, _ in rules]
        choices = [OUTCOMES.index(outcome) for _, outcome in rules]
        return np.select(conditions, choices, OUTCOMES.index(Outcome.STILL_IMPROVING))


def judge_by_gap(path: Paths, loss_name: str, goal: str = "the best possible") -> Verdict:
    """The verdict on one run."""
    gaps, losses = Gaps(path), path.losses[:, 0]
    outcome = OUTCOMES[gaps.outcomes()[0]]
    loss, (first, last) = f"The {loss_name}", told_apart(losses[0], losses[-1])
    # What is left of a 0 after rounding is shown as 0.
    best = number(gaps.best[0] if abs(gaps.best[0]) > 1e-12 * abs(losses[0]) else 0)
    if path.usual_gap:
        left = f"it ends at {last}, and {goal} is {best}"
    else:
        left = f"{percent(gaps.left[0])} of the starting gap to {goal} ({best}) is left"
    match outcome:
        case Outcome.DIVERGED:
            evidence = f"{loss} grew from {first} to {last}."
        case Outcome.OSCILLATING:
            low, high = told_apart(losses[gaps.half :].min(), losses[gaps.half :].max())
            span = f"stays at {low}" if low == high else f"moves between {low} and {high}"
            evidence = f"It goes to and fro, and in the second half the {loss_name} {span}."
        case Outcome.STUCK if losses[0] == losses[-1]:
            evidence = f"{loss} has not moved from {last}."
        case _ if not path.has_floor:
            evidence = f"{loss} went from {first} to {last}, and there is no valley floor ahead."
        case Outcome.CONVERGED | Outcome.LOCAL_MINIMUM if path.usual_gap:
            evidence = f"{loss} has closed the gap: {left}."
        case Outcome.CONVERGED | Outcome.LOCAL_MINIMUM:
            evidence = f"{loss} ends at {last}: {left}."
        case Outcome.STUCK:
            evidence = f"{loss} is not falling: {left}."
        case Outcome.TOO_SLOW if gaps.bent[0]:
            evidence = f"{loss} falls slowly: {left}."
        case Outcome.TOO_SLOW:
            evidence = f"{loss} curve has hardly bent: {left}."
        case _ if path.zigzags and not gaps.is_steady[0]:
            evidence = f"It overshoots the bottom, and has not settled so far: {left}."
        case _ if path.zigzags:
            evidence = f"It overshoots the bottom, but is closing in: {left}."
        case _ if gaps.left[0] <= CLOSED:
            evidence = f"{loss} has only just arrived, and has yet to show that it stays: {left}."
        case _ if gaps.swings[0]:
            evidence = f"{loss} swings up and down: {left}."
        case _:
            evidence = f"{loss} is still closing in: {left}."
    return Verdict(outcome, evidence, bool(gaps.overshoots[0]), gist=_gist(outcome, gaps))


def _gist(outcome: Outcome, gaps: Gaps) -> str:
    match outcome:
        case Outcome.STILL_IMPROVING if not gaps.paths.has_floor:
            return "It goes downhill, but there is no valley floor ahead to settle on"
        case Outcome.STILL_IMPROVING if gaps.overshoots[0] and gaps.is_steady[0]:
            return "Its steps overshoot, but it is closing in"
        case Outcome.STILL_IMPROVING if gaps.overshoots[0]:
            return "It has come down, but its steps overshoot and it has not settled"
        case Outcome.OSCILLATING if gaps.paths.is_early:
            return "It goes to and fro, and has not settled so far"
        case Outcome.TOO_SLOW if gaps.left[0] < 0.5:
            return "It is still on its way, in small steps"
    return ""
