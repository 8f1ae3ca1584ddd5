"""The records of a run, as columns of numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Record = dict[str, Any]
Weights = dict[str, Array]  # a model's state_dict


class Columns(dict[str, Array]):
    """Named columns of one length. A run without rows has no names yet, so any name is empty."""

    def __missing__(self, name: str) -> Array:
        if self:
            raise KeyError(name)
        return np.empty(0)

    @classmethod
    def of(cls, records: Sequence[Record]) -> Self:
        names = records[0] if records else ()
        return cls({name: np.array([record[name] for record in records]) for name in names})

    @property
    def rows(self) -> int:
        return len(next(iter(self.values()), ()))

    def first(self, rows: int) -> "Columns":
        return Columns({name: column[:rows] for name, column in self.items() if rows})

    def then(self, later: "Columns") -> "Columns":
        if not (self and later):
            return self or later
        return Columns({name: np.concatenate([self[name], later[name]]) for name in self})


@dataclass(frozen=True)
class Failure:
    update: int  # counted from 1; 0 when the start itself has no loss
    cause: str
    outside_domain: bool = False


@dataclass(frozen=True, eq=False)
class History:
    """Row i of `updates` is update i + 1. Row i of `epochs` is the state after i epochs."""

    updates: Columns = field(default_factory=Columns)
    epochs: Columns = field(default_factory=Columns)
    finished: bool = False
    failure: Failure | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def epochs_done(self) -> int:
        return max(self.epochs.rows - 1, 0)

    @property
    def size_in_bytes(self) -> int:
        return sum(column.nbytes for column in (*self.updates.values(), *self.epochs.values()))

    def last(self, name: str) -> float:
        """A score after the last whole epoch, or NaN where there is none."""
        return float(self.epochs[name][-1]) if name in self.epochs else np.nan

    @property
    def positions(self) -> Array:
        """The weights after each epoch, of a model that is small enough to have them recorded."""
        return self.epochs["position"]

    def then(self, later: "History") -> "History":
        return replace(
            later, updates=self.updates.then(later.updates), epochs=self.epochs.then(later.epochs)
        )

    def until(self, update: int, updates_per_epoch: int) -> "History":
        """The run as it stood after that many updates."""
        if update >= self.updates.rows:
            return self
        return History(
            self.updates.first(update), self.epochs.first(update // updates_per_epoch + 1)
        )
