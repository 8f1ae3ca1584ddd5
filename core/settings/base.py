"""A frozen set of declared settings, every one of which is within its range."""

import copy
import dataclasses
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Self

from core.settings.fields import Field, Number


@dataclasses.dataclass(frozen=True, kw_only=True)
class Settings:
    def __post_init__(self) -> None:
        for name, field in self.fields().items():
            try:
                object.__setattr__(self, name, field.accept(getattr(self, name), self))
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None

    @classmethod
    @cache
    def fields(cls) -> dict[str, Field]:
        declared = (entry for entry in dataclasses.fields(cls) if entry.metadata)
        return {entry.name: entry.metadata["declaration"] for entry in declared}

    def chosen(self, name: str) -> Any:
        """The value that was set, which is None for a setting that is left automatic."""
        return vars(self)[name]

    def value(self, name: str) -> Any:
        """The value in force, also for a setting that is left automatic."""
        field, value = self.fields()[name], self.chosen(name)
        if value is None and isinstance(field, Number) and field.automatic:
            return field.automatic(self)
        return value

    def values(self, names: Iterable[str]) -> dict[str, Any]:
        return {name: self.value(name) for name in names}

    def uses(self, name: str) -> bool:
        """Whether this setting has any effect, given the others."""
        return name in self.fields() and self.fields()[name].when(self)

    def replace(self, **changes: Any) -> Self:
        return dataclasses.replace(self, **changes)

    def canonical(self) -> Self:
        """Settings without effect go back to their defaults, so that equal runs compare equal."""
        defaults = {name: getattr(type(self), name) for name in self.fields()}
        reset = {
            name: default
            for name, default in defaults.items()
            if self.chosen(name) != default and not self.uses(name)
        }
        return self.adjusted(reset)[0] if reset else self

    def adjusted(self, wanted: Mapping[str, Any]) -> tuple[Self, list[str]]:
        """Apply what is usable of `wanted`, with a notice for each value that was replaced."""
        draft, notices = copy.copy(self), []
        for name, field in self.fields().items():
            value = wanted.get(name, self.chosen(name))
            try:
                value = field.accept(value, draft)
            except ValueError as error:
                rejected, value = value, field.fallback(value, self.chosen(name), draft)
                if name in wanted or draft.uses(name):
                    notices.append(
                        f"{name} = {str(rejected)[:40]} cannot be used: {error}. "
                        f"Using {field.as_text(value) or 'none'} instead."
                    )
            object.__setattr__(draft, name, value)
        return draft, notices
