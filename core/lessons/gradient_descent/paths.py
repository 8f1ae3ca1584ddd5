"""Puts descents in the form that is judged. One run and the whole rate map both come this way."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from core.feedback.by_gap import Paths, zigzags
from core.lessons.gradient_descent.landscapes import Landscape
from core.training.history import Array


@np.errstate(all="ignore")
def descent_paths(
    landscape: Landscape,
    losses: Array,
    positions: Array,
    facts: Mapping[str, Any],
    holds_rate: Array | bool,
    is_early: bool = False,
) -> Paths:
    has_floor = np.asarray(facts["has_floor"])
    strides = np.linalg.norm(np.diff(positions[-3:], axis=0), axis=-1)
    speeds_up = strides[-1] > 1.000001 * strides[0]
    is_far = ~landscape.is_near(positions[-1])
    valleys_apart = np.abs(np.subtract(facts["best_position"], facts["first_floor"])).max(axis=-1)
    has_jumped = is_far & (valleys_apart > landscape.width / 100)
    return Paths(
        losses,
        facts["best_loss"],
        zigzags=zigzags(positions),
        is_early=is_early,
        has_floor=has_floor,
        holds_rate=holds_rate,
        runs_off=(is_far & ~has_floor) | (speeds_up & facts["is_bottomless"]),
        has_jumped=has_jumped,
        lowest_loss=facts["lowest_loss"],
        highest_loss=facts["highest_loss"],
    )
