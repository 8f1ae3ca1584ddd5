"""Rows that sum up other rows. Trained on, one of them would bend the whole fit."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from core.training.history import Array
from core.tables.column import Column

LAST_ROWS = 6
_TOTAL = r"(sub)?totals?|(zwischen)?summe|gesamt\w*|ergebnis"
_ANYWHERE = re.compile(rf"(.* )?({_TOTAL}):?", re.IGNORECASE)
_AT_THE_END = re.compile(
    r"(.* )?(sum|average|avg|mean|median|mittelwert|count|st(d|andard)?\.? ?dev\w*|std):?",
    re.IGNORECASE,
)


def summary_rows(columns: Sequence[Column], lines: Array) -> dict[int, str]:
    """Row → reason. A label that occurs twice in its column is a category, not a summary."""
    found, tail = {}, max(len(lines) - LAST_ROWS, 2)
    for column in columns:
        uses = np.bincount(column.codes)
        words = uses == 1 if column.values is None else (uses == 1) & np.isnan(column.values)
        for row in np.flatnonzero(words[column.codes]).tolist():
            label = column.spellings[column.codes[row]]
            if _ANYWHERE.fullmatch(label) or (row >= tail and _AT_THE_END.fullmatch(label)):
                found[row] = f"it is a summary (“{label[:30]}”)"

    numbers = [column.numbers for column in columns if column.is_numeric]
    labels = [column for column in columns if not column.is_numeric]
    for row in range(max(tail, 3), len(lines)):
        above = [i for i in range(row) if i not in found]
        label = labels[0].spellings[labels[0].codes[row]].lower() if labels else ""
        # Max is also a name, and 1, 2, 3 may go on with 6, so these need their numbers to agree.
        set_apart = bool(labels) or lines[row] > lines[row - 1] + 1
        for name, summary in (("max", np.nanmax), ("min", np.nanmin), ("sum", np.nansum)):
            plausible = set_apart if name == "sum" else label.startswith(name)
            if plausible and row not in found and _sums_up(numbers, row, above, summary):
                found[row] = f"it is the {name} of the rows above"
    return found


def _sums_up(numbers: list[Array], row: int, above: list[int], summary: Callable[..., Any]) -> bool:
    agreements = [
        np.isclose(values[row], summary(values[above]), rtol=1e-6, atol=0)
        for values in numbers
        if not np.isnan(values[row]) and np.nansum(np.abs(values[above]))
    ]
    return len(agreements) >= 2 and all(agreements)
