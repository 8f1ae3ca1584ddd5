"""A lesson's network as Keras's `compile` and `fit`."""

import re

from core.export.program import Program
from core.export.rendering import render
from core.training.settings import S


def keras_code(program: Program[S], settings: S) -> str:
    """For a lesson whose folder has a keras.py.jinja."""
    code = render(program, "keras.py.jinja", settings, settings.total_epochs)
    # Each definition in the templates brings two blank lines for either side.
    return re.sub(r"\n{4,}", "\n\n\n", code).strip() + "\n"
