"""Fills in a lesson's templates, which extend the shared ones in templates/."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from core.export.program import Program
from core.training.optimizers import OPTIMIZERS
from core.training.schedulers import SCHEDULERS
from core.training.settings import S


def render(program: Program[S], name: str, settings: S, epochs: int, **more: Any) -> str:
    scheduler = SCHEDULERS[settings.scheduler]
    template = _environment(program.folder).get_template(name)
    return template.render(
        program=program,
        settings=settings,
        epochs=epochs,
        optimizer=OPTIMIZERS[settings.optimizer],
        scheduler=scheduler,
        holds_last_rate=scheduler.spans_the_run and epochs > settings.length,
        **more,
    )


def literal(value: object) -> str:
    """A value as Python, on one line. Any text from a visitor must pass through here."""
    if isinstance(value, tuple):
        items = ", ".join(map(literal, value))
        return f"({items},)" if len(value) == 1 else f"({items})"
    written = ascii(value)
    if isinstance(value, str) and '"' not in value:
        return f'"{written[1:-1]}"'
    return written


@cache
def _environment(lesson_folder: Path) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([lesson_folder, Path(__file__).parent]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["literal"] = literal
    return environment
