"""The view of each lesson in the one list."""

from importlib import import_module
from typing import Any

from core.lessons.catalog import NAMES
from ui.stage.view import View

VIEWS: dict[str, View[Any]] = {
    name: import_module(f"ui.lessons.{name}.view").VIEW for name in NAMES
}
