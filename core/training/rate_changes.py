"""The `changes` of a rate that is steered by hand, written as in a link: 40:0.01,70:0.001."""

import math
from collections.abc import Mapping

from core.formatting import exact

MOST_CHANGES = 100
HIGHEST_RATE = 100


def read_changes(text: str) -> dict[int, float]:
    """Update → the rate from that update on, in order. A ValueError says what is wrong."""
    entries = [entry.strip() for entry in text.split(",") if entry.strip()]
    if len(entries) > MOST_CHANGES:
        raise ValueError(f"it has {len(entries):,} changes, and the limit is {MOST_CHANGES}")
    changes = {}
    for entry in entries:
        update, rate = _read_change(entry)
        if update in changes:
            raise ValueError(f"it gives update {update} two rates")
        changes[update] = rate
    return dict(sorted(changes.items()))


def write_changes(changes: Mapping[int, float]) -> str:
    return ",".join(f"{update}:{exact(rate)}" for update, rate in sorted(changes.items()))


def _read_change(entry: str) -> tuple[int, float]:
    before, _, after = entry.partition(":")
    try:
        update, rate = int(before), float(after)
    except ValueError:
        update, rate = -1, math.nan
    if not (0 <= update < 10**9 and 0 <= rate <= HIGHEST_RATE):
        raise ValueError(
            f"“{entry[:20]}” must be an update from 0 up and a rate from 0 to {HIGHEST_RATE}, "
            "as in 40:0.01"
        )
    return update, rate
