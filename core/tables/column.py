"""A column's cells as numbers or labels, with the reason for each cell that is neither."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.tables.cells import is_missing
from core.tables.sheet import UNSAVED_FORMULA

Array = NDArray[Any]

MOST_CLASSES = 100
# Training squares numbers and their differences, and the squares must still fit a float.
SMALLEST, LARGEST = 1e-100, 1e100


@dataclass(frozen=True, eq=False)
class Texts:
    """Many one-line texts in two objects, which pass between processes at once."""

    joined: bytes
    ends: Array

    @staticmethod
    def of(texts: list[str]) -> "Texts":
        joined = "\n".join([*texts, ""]).encode(errors="replace")
        ends = np.flatnonzero(np.frombuffer(joined, np.uint8) == ord("\n"))
        return Texts(joined, compact(ends))

    def __getitem__(self, index: int) -> str:
        start = int(self.ends[index - 1]) + 1 if index else 0
        return self.joined[start : self.ends[index]].decode()

    @property
    def size_in_bytes(self) -> int:
        return len(self.joined) + self.ends.nbytes


def compact(indices: Array) -> Array:
    """In the smallest type of integer that holds them, and -1."""
    return indices.astype(np.min_scalar_type(-2 - int(indices.max(initial=0))))


@dataclass(frozen=True, eq=False)
class Column:
    """Each different cell is kept once, as an entry."""

    name: str
    codes: Array  # for each row, its entry
    spellings: Texts  # for each entry
    label_of: Array  # for each entry, the first one that means the same, or -1 for a gap
    values: Array | None = None  # for each entry, or NaN; None in a column of labels
    unit: str = ""
    has_name: bool = True
    remark: str = ""  # how special cells were taken
    problem: str = ""  # why it cannot be used at all, to follow its name

    @property
    def is_numeric(self) -> bool:
        return self.values is not None

    @property
    def numbers(self) -> Array:
        assert self.values is not None
        numbers: Array = self.values[self.codes]
        return numbers

    @property
    def label_codes(self) -> Array:
        """For each row the entry that spells its label, or -1. 1 and 1.0 are one label."""
        codes: Array = self.label_of[self.codes]
        return codes

    @property
    def filled_rows(self) -> int:
        return int(np.count_nonzero(self.label_codes >= 0))

    @property
    def different(self) -> int:
        return int(np.count_nonzero(np.bincount(self.label_codes + 1)[1:]))

    @property
    def size_in_bytes(self) -> int:
        values = 0 if self.values is None else self.values.nbytes
        return self.codes.nbytes + self.spellings.size_in_bytes + self.label_of.nbytes + values

    def fault(self, entry: int) -> str:
        text = self.spellings[entry]
        if not text:
            return f"{self.name} is empty"
        if text == UNSAVED_FORMULA:
            return f"{self.name} is {text}"
        kind = "missing" if is_missing(text, self.is_numeric) else "not a number like the others"
        return f"{self.name} is {kind} (“{text[:30]}”)"
