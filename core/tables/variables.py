"""Turns the chosen columns into variables, and settles what becomes of rows with gaps."""

import numpy as np

from core.steps import InputError, Steps
from core.tables.column import MOST_CLASSES, Array, Column
from core.tables.dataset import LABELS_HINT, Variable

SHARE_OF_ROWS_TO_SPARE = 0.1
GAP_LABEL = "(missing)"


def check_usable(column: Column, as_labels: bool) -> None:
    if column.problem:
        raise InputError(f"{column.name} {column.problem}.")
    if not (as_labels or column.is_numeric):
        raise InputError(f"Regression needs numbers, and {column.name} holds labels.")
    if as_labels and column.different > MOST_CLASSES:
        hint = "" if column.is_numeric else f" {LABELS_HINT}"
        raise InputError(
            f"{column.name} has {column.different:,} classes, "
            f"and the limit is {MOST_CLASSES}.{hint}"
        )


def columns_at_fault(features: list[Column], target: Column) -> Steps[Array]:
    """For each row, -1 if it is used. Else the position of its gap among features and target.

    A gap in a feature of labels is a label. A gap in a feature of numbers costs the row, unless
    that would cost many: then only rows with no feature at all go, and the gaps are filled.
    """
    first_gap = np.full(len(target.codes), -1)
    has_a_feature = np.zeros(len(target.codes), bool)
    for i, feature in enumerate(features):
        gaps = (feature.label_codes < 0) & feature.is_numeric
        first_gap[gaps & (first_gap < 0)] = i
        has_a_feature |= ~gaps
        yield i / len(features)
    has_target = target.label_codes >= 0
    lost = np.count_nonzero((first_gap >= 0) & has_a_feature & has_target)
    if lost > max(SHARE_OF_ROWS_TO_SPARE * has_target.sum(), 2):
        first_gap[has_a_feature] = -1
    first_gap[~has_target & (first_gap < 0)] = len(features)
    return first_gap


def numeric_variable(column: Column, rows: Array) -> Variable:
    values = column.numbers[rows]
    gaps = np.isnan(values)
    if gaps.all():
        raise InputError(f"{column.name} has no number in the rows that are used.")
    if gaps.any():
        values[gaps] = np.median(values[~gaps])
    return Variable(column.name, values)


def label_variable(column: Column, rows: Array, dtype: type[np.integer]) -> Variable:
    """Only the labels of these rows, numbered in the order in which they appear."""
    entries, firsts, groups = np.unique(
        column.label_codes[rows], return_index=True, return_inverse=True
    )
    order = np.argsort(firsts)
    labels = [column.spellings[entry] if entry >= 0 else GAP_LABEL for entry in entries[order]]
    return Variable(column.name, np.argsort(order)[groups].astype(dtype), labels)
