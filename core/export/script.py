"""A standalone PyTorch program that reproduces a run, as a script or as a notebook."""

import json
import re
from typing import Any

from core import formatting
from core.export.program import Program
from core.export.rendering import render
from core.export.source import is_from_torch, source_of, split_module
from core.training.settings import S

HEADING = re.compile(r"^# %% (.*)\n", re.MULTILINE)  # editors take it for the start of a cell


def model_source(program: Program[S]) -> str:
    return (program.folder / "model.py").read_text(encoding="utf-8")


def script(program: Program[S], settings: S, epochs: int, with_test: bool = False) -> str:
    """`epochs` is how far the run got, which is short of its plan if it was stopped."""
    definitions, sections = _parts(program, settings, epochs, with_test)
    headed = [f"# %% {heading}\n{code}" for heading, code in sections.items()]
    return "\n\n\n".join([definitions, *headed]) + "\n"


def training_code(program: Program[S], settings: S) -> str:
    """The script from making the model to the end of the loop."""
    _, sections = _parts(program, settings, settings.total_epochs)
    return f"{sections['Model']}\n\n{sections['Training']}\n"


def notebook(program: Program[S], settings: S, epochs: int, with_test: bool = False) -> str:
    definitions, sections = _parts(program, settings, epochs, with_test, with_plot=True)
    cells = [_text_cell(f"# {split_module(model_source(program)).title}"), _code_cell(definitions)]
    for heading, code in sections.items():
        cells += [_text_cell(f"## {heading}"), _code_cell(code)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    book = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells)],
    }
    return json.dumps(book, indent=1) + "\n"


def _parts(
    program: Program[S], settings: S, epochs: int, with_test: bool = False, with_plot: bool = False
) -> tuple[str, dict[str, str]]:
    """The lesson's model.py, and the code under each heading that follows it."""
    text = render(
        program,
        "script.py.jinja",
        settings,
        epochs,
        with_test=with_test,
        with_plot=with_plot,
        model_file=split_module(model_source(program)),
        formatting=formatting,
        source_of=source_of,
        is_from_torch=is_from_torch,
    )
    definitions, *rest = (part.strip() for part in HEADING.split(text))
    return definitions, dict(zip(rest[::2], rest[1::2], strict=True))


def _text_cell(markdown: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": markdown}


def _code_cell(code: str) -> dict[str, Any]:
    return {
        "cell_type": "code",
        "metadata": {},
        "source": code,
        "execution_count": None,
        "outputs": [],
    }
