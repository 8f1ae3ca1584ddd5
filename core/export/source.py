"""Reads the app's own source, so that an export runs the very code that the app ran."""

import ast
import inspect
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any


@dataclass(frozen=True)
class Module:
    """A file's text in three parts, which make up the whole file again."""

    docstring: str
    imports: str
    body: str

    @property
    def title(self) -> str:
        return self.docstring.strip('"\n').partition("\n")[0]

    def imports_with(self, more: str) -> str:
        """Its imports and further ones, a line each, in the usual order."""
        lines = set(f"{self.imports}\n{more}".splitlines()) - {""}
        ordered = sorted(lines, key=lambda line: (line.startswith("from"), line))
        standard = [line for line in ordered if _package(line) in sys.stdlib_module_names]
        installed = [line for line in ordered if line not in standard]
        return "\n\n".join("\n".join(group) for group in (standard, installed) if group)


def split_module(text: str) -> Module:
    lines = text.splitlines(keepends=True)
    imports = [
        node for node in ast.parse(text).body if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    start, end = imports[0].lineno - 1, imports[-1].end_lineno
    return Module("".join(lines[:start]), "".join(lines[start:end]), "".join(lines[end:]))


@cache
def source_of(definition: Callable[..., Any]) -> str:
    return re.sub(r"  # type: .*", "", inspect.getsource(definition))


def is_from_torch(definition: Callable[..., Any]) -> bool:
    return definition.__module__.startswith("torch.")


def _package(import_line: str) -> str:
    return import_line.split()[1].partition(".")[0]
