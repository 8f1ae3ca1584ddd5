"""What a lesson says about its exported program."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic

from core.steps import Steps
from core.training.settings import S


@dataclass(frozen=True)
class Program(Generic[S]):
    folder: Path  # holds model.py, and script.py.jinja, which is put around it
    columns: tuple[str, ...]  # the scores that the history's CSV has for each epoch
    data_files: Mapping[str, Callable[[S], Steps[bytes]]] = field(default_factory=dict)
