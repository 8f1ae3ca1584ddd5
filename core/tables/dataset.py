"""The part of a table that is trained on: a target, features, and their rows."""

from dataclasses import dataclass, field

import numpy as np

from core.steps import Steps
from core.tables.column import Array
from core.tables.line import best_line

MOST_INPUTS = 1000
MOST_INPUT_VALUES = 10_000_000

LABELS_HINT = "To have it read as numbers, use one unit throughout, or dates like 2030-12-31."


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: Array  # numbers, or indices into `labels`
    labels: list[str] | None = None
    largest: float = field(init=False)  # the largest absolute value, or 0 for labels

    def __post_init__(self) -> None:
        largest = 0.0 if self.labels else float(np.abs(self.values).max(initial=0))
        object.__setattr__(self, "largest", largest)

    @property
    def input_count(self) -> int:
        return len(self.labels) if self.labels else 1

    def as_inputs(self, rows: Array | slice = slice(None)) -> Array:
        """A number is one input. A category is one for each label, of which one is 1."""
        values = self.values[rows]
        inputs: Array = values[:, None] if self.labels is None else np.eye(len(self.labels))[values]
        return inputs


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    features: list[Variable]
    target: Variable
    warnings: list[str]
    best_line: tuple[float, float] | None  # over all rows, if it is one curve
    raw_sharpness: float
    scaled_sharpness: float

    @property
    def rows(self) -> int:
        return len(self.target.values)

    @property
    def input_count(self) -> int:
        return sum(feature.input_count for feature in self.features)

    @property
    def is_one_curve(self) -> bool:
        """One numeric feature and a numeric target, which can be drawn."""
        return _is_one_curve(self.features, self.target)

    @property
    def size_in_bytes(self) -> int:
        return sum(variable.values.nbytes for variable in (*self.features, self.target))

    def sharpness(self, scaled: bool) -> float:
        """The largest eigenvalue of the inputs' mean squares, which limits SGD's rate."""
        return self.scaled_sharpness if scaled else self.raw_sharpness

    def inputs(self, rows: Array | slice = slice(None)) -> Array:
        return np.hstack([feature.as_inputs(rows) for feature in self.features])


def make_dataset(features: list[Variable], target: Variable) -> Steps[Dataset]:
    rows = len(target.values)
    warnings = [
        f"{variable.name} is read as labels, and nearly every row has its own, so nothing "
        f"can be learned that holds for other rows. {LABELS_HINT}"
        for variable in (*features, target)
        if variable.labels and len(variable.labels) > max(0.8 * rows, 3)
    ]
    line = best_line(features[0].values, target.values) if _is_one_curve(features, target) else None
    sample = slice(None, None, max(1, rows // 2000))
    raw = np.hstack([feature.as_inputs(sample) for feature in features])
    yield 0.1
    scaled = (raw - raw.mean(axis=0)) / np.where(np.ptp(raw, axis=0), raw.std(axis=0), 1)
    sharpness = []
    for inputs, share in ((raw, 0.2), (scaled, 0.6)):
        yield share
        mean_squares = inputs.T @ inputs / len(inputs)
        yield share + 0.2
        sharpness.append(max(1.0, float(np.linalg.eigvalsh(mean_squares)[-1])))
    return Dataset(features, target, warnings, line, *sharpness)


def _is_one_curve(features: list[Variable], target: Variable) -> bool:
    return len(features) == 1 and not (features[0].labels or target.labels)
