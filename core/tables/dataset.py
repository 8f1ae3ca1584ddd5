"""The part of a table that is trained on: a target, features, and the rows that have them all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.training.history import Array
from core.tables.column import Column
from core.tables.sheet import TableError
from core.tables.table import Table

MOST_CLASSES = 100
MOST_INPUTS = 1000
MOST_INPUT_VALUES = 10_000_000

LABELS_HINT = "To have it read as numbers, use one unit throughout, or dates like 2030-12-31."

_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|idx|index|key|row[ _]?(no|num|number)?|n[or]\.?|#|unnamed: 0)"
    r"|.*[a-z]I[Dd]"
)


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: Array  # numbers, or indices into `labels`
    labels: list[str] | None = None

    def as_inputs(self) -> Array:
        """A number is one input. A category is one for each label, of which one is 1."""
        inputs: Array = (
            self.values[:, None] if self.labels is None else np.eye(len(self.labels))[self.values]
        )
        return inputs


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    features: list[Variable]
    target: Variable

    @property
    def rows(self) -> int:
        return len(self.target.values)

    @property
    def input_count(self) -> int:
        return sum(len(feature.labels or "1") for feature in self.features)

    @property
    def is_one_curve(self) -> bool:
        """One numeric feature and a numeric target, which can be drawn."""
        return len(self.features) == 1 and not (self.features[0].labels or self.target.labels)

    @property
    def warnings(self) -> list[str]:
        return [
            f"{variable.name} is read as labels, and nearly every row has its own, so nothing "
            f"can be learned that holds for other rows. {LABELS_HINT}"
            for variable in (*self.features, self.target)
            if variable.labels and len(variable.labels) > max(0.8 * self.rows, 3)
        ]

    def sharpness(self, scaled: bool) -> float:
        """The largest eigenvalue of the inputs' mean squares, which limits SGD's rate."""
        return self._sharpness[scaled]

    @cached_property
    def _sharpness(self) -> dict[bool, float]:
        raw = self.inputs(slice(None, None, max(1, self.rows // 2000)))
        scaled = (raw - raw.mean(axis=0)) / np.where(np.ptp(raw, axis=0), raw.std(axis=0), 1)
        return {
            is_scaled: max(1, float(np.linalg.eigvalsh(inputs.T @ inputs / len(inputs))[-1]))
            for is_scaled, inputs in ((False, raw), (True, scaled))
        }

    def inputs(self, rows: Array | slice = slice(None)) -> Array:
        return np.hstack([replace(f, values=f.values[rows]).as_inputs() for f in self.features])


def default_target(table: Table) -> str:
    """The last column, passing over ids and remarks, from which nothing can be learned."""
    columns = list(table.columns.values())
    usable = (column for column in columns[:0:-1] if not _holds_nothing_to_learn(column))
    return next(usable, columns[-1]).name


def unsuited_columns(table: Table, target: str) -> dict[str, str]:
    """The columns that are not features unless the visitor says so, each with the reason."""
    first = next(iter(table.columns))
    others = [column for name, column in table.columns.items() if name != target]
    reasons = {column.name: _unsuited(column, column.name == first) for column in others}
    if all(reasons.values()):
        del reasons[max(others, key=lambda column: column.is_numeric).name]
    return {name: reason for name, reason in reasons.items() if reason}


def _present(column: Column) -> Array:
    values: Array = column.numbers if column.is_numeric else column.labels()[0]
    return values.compress(~np.isnan(values) if column.is_numeric else values >= 0)


def _holds_nothing_to_learn(column: Column) -> str:
    present = _present(column)
    different = len(np.unique(present))
    if 2 * len(present) < len(column.codes):
        return "it is mostly empty"
    if different == 1 and not column.is_numeric:
        return "it is the same in every row"
    return (
        "it is an id" if _ID_NAME.fullmatch(column.name) and different > 0.9 * len(present) else ""
    )


def _unsuited(column: Column, is_first: bool) -> str:
    if reason := _holds_nothing_to_learn(column):
        return reason
    present = _present(column)
    if column.is_numeric:
        counts_up = len(present) > 2 and present[0] in (0, 1) and (np.diff(present) == 1).all()
        return "it numbers the rows" if is_first and counts_up and not column.unit else ""
    categories = len(np.unique(present))
    if categories == len(present) > 2:
        return "every row has another value, like an id"
    if categories > MOST_CLASSES:
        return f"it has {categories:,} categories, and the limit is {MOST_CLASSES}"
    return ""


def select(
    table: Table, target: str, features: Sequence[str], classify: bool
) -> tuple[Dataset, dict[int, str]]:
    """The dataset, and for each line that is left out of it, why."""
    if not features:
        raise TableError("Choose at least one feature.")
    if not (classify or table.columns[target].is_numeric):
        raise TableError(f"Regression needs numbers, and {target} holds labels.")
    columns = [table.columns[name] for name in (*features, target)]
    variables = [_variable(column, not column.is_numeric) for column in columns[:-1]]
    variables.append(_variable(columns[-1], classify))

    usable, left_out = np.ones(len(table.lines), dtype=bool), dict(table.left_out)
    for column, variable in zip(columns, variables, strict=True):
        gaps = np.isnan(variable.values) if variable.labels is None else variable.values < 0
        left_out |= {
            int(table.lines[row]): column.fault(row)
            for row in np.flatnonzero(gaps & usable).tolist()
        }
        usable &= ~gaps
    if usable.sum() < 2:
        example = f" On line {min(left_out):,}, {left_out[min(left_out)]}." if left_out else ""
        raise TableError(
            f"Training needs at least 2 complete rows, and there are {usable.sum()}.{example}"
        )

    *inputs, output = (_restricted(variable, usable) for variable in variables)
    dataset = Dataset(inputs, output)
    if output.labels and len(output.labels) < 2:
        raise TableError(f"{target} has only one class, so there is nothing to tell apart.")
    if dataset.input_count > min(MOST_INPUTS, MOST_INPUT_VALUES // dataset.rows):
        raise TableError(
            f"With one input for each category, these features make {dataset.input_count:,} "
            f"inputs. The limit is {MOST_INPUTS:,}, and {MOST_INPUT_VALUES:,} values in all. "
            "Use fewer features."
        )
    return dataset, dict(sorted(left_out.items()))


def _variable(column: Column, as_labels: bool) -> Variable:
    if not as_labels:
        return Variable(column.name, column.numbers)
    indices, labels = column.labels()
    if len(labels) > MOST_CLASSES:
        raise TableError(
            f"{column.name} has {len(labels):,} classes, and the limit is {MOST_CLASSES}. "
            f"{LABELS_HINT}"
        )
    return Variable(column.name, indices, labels)


def _restricted(variable: Variable, rows: Array) -> Variable:
    """Only these rows, and only their labels, numbered in the order in which they appear."""
    values = variable.values[rows]
    if variable.labels is None:
        return Variable(variable.name, values)
    order = list(dict.fromkeys(values.tolist()))
    renumbered = np.zeros(len(variable.labels), dtype=np.int64)
    renumbered[order] = np.arange(len(order))
    return Variable(variable.name, renumbered[values], [variable.labels[i] for i in order])
