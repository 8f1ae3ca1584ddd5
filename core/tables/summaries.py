"""Rows that sum up other rows. Trained on, one of them would bend the whole fit."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from core.steps import Steps
from core.tables.column import Array, Column

LAST_ROWS = 6
_TOTAL = r"(sub)?totals?|(zwischen)?summe|gesamt\w*+|ergebnis"
_ANYWHERE = re.compile(rf"(.* )?({_TOTAL}):?", re.IGNORECASE)
_PARTS_OF_A_TOTAL = (b"total", b"summe", b"gesamt", b"ergebnis")
_AT_THE_END = re.compile(
    r"(.* )?(sum|average|avg|mean|median|mittelwert|count|st(d|andard)?\.? ?dev\w*+|std):?",
    re.IGNORECASE,
)


def summary_rows(columns: Sequence[Column], lines: Array) -> Steps[dict[int, str]]:
    """Row → reason. A label that occurs twice in its column is a category, not a summary."""
    found, tail = {}, max(len(lines) - LAST_ROWS, 2)
    for done, column in enumerate(columns):
        once = np.bincount(column.codes) == 1
        words = once if column.values is None else once & np.isnan(column.values)
        rows = np.flatnonzero(words[column.codes])
        everything = column.spellings.joined.lower()
        if not any(word in everything for word in _PARTS_OF_A_TOTAL):
            rows = rows[rows >= tail]
        for i, row in enumerate(rows.tolist()):
            label = column.spellings[column.codes[row]]
            if _ANYWHERE.fullmatch(label) or (row >= tail and _AT_THE_END.fullmatch(label)):
                found[row] = f"it is a summary (“{label[:30]}”)"
            if i % 2000 == 1999:
                yield done / len(columns)
        yield (done + 1) / len(columns)

    numeric = [column for column in columns if column.is_numeric and not column.problem]
    labels = [column for column in columns if not column.is_numeric]
    for row in range(max(tail, 3), len(lines)):
        above = np.delete(np.arange(row), [i for i in found if i < row])
        label = labels[0].spellings[labels[0].codes[row]].lower() if labels else ""
        # Max is also a name, and 1, 2, 3 may go on with 6, so these need their numbers to agree.
        set_apart = bool(labels) or lines[row] > lines[row - 1] + 1
        for name, summary in (("max", np.nanmax), ("min", np.nanmin), ("sum", np.nansum)):
            plausible = set_apart if name == "sum" else label.startswith(name)
            if plausible and row not in found and _sums_up(numeric, row, above, summary):
                found[row] = f"it is the {name} of the rows above"
            yield 1
    return found


def _sums_up(columns: list[Column], row: int, above: Array, summary: Callable[..., Any]) -> bool:
    agreements = 0
    for column in columns:
        values = column.numbers
        if not np.isnan(values[row]) and np.nansum(np.abs(values[above])):
            if not np.isclose(values[row], summary(values[above]), rtol=1e-6, atol=0):
                return False
            agreements += 1
    return agreements >= 2
