"""Numbers and settings as they are written on screen."""

import math
import re
import string
from collections.abc import Iterable, Sequence

from core.fields import Choice, Switch, Text
from core.settings import Settings
from core.wording import count

NOTHING = "–"


def result(label: str, value: float) -> str:
    """A headline result: four decimals, or a percentage to two."""
    if not math.isfinite(value):
        return NOTHING
    if "accuracy" in label.lower():
        return f"{value:.2%}"
    return f"{value:z.4f}" if abs(value) < 1e9 else f"{value:.4e}"


def describe(settings: Settings, names: list[str]) -> str:
    """Short enough for a legend: "Adam, rate 0.001, 5 epochs"."""
    kinds = settings.kinds()
    names = sorted(filter(settings.uses, names), key=lambda n: not isinstance(kinds[n], Choice))
    return ", ".join(dict.fromkeys(_phrase(settings, name) for name in names))


def _phrase(settings: Settings, name: str) -> str:
    kind, value = settings.kinds()[name], settings.value(name)
    if isinstance(kind, Choice):
        return kind.options[value]
    if isinstance(kind, Text):
        return str(value)
    if isinstance(kind, Switch):
        return f"{kind.label.lower()} {'on' if value else 'off'}"
    if name in (f"{settings.unit}s", "more_epochs"):
        added = settings.total_epochs - settings.length
        return (
            f"{settings.length:,} + {added:,} epochs"
            if added
            else count(settings.length, settings.unit)
        )
    return f"{'rate' if name == 'lr' else kind.label.lower()} {kind.as_text(value)}"


def differences(*runs: Settings) -> list[str]:
    """The settings on which these runs differ, leaving out those that only follow from others."""
    return [
        name
        for name in runs[0].kinds()
        if len({run.value(name) for run in runs if run.uses(name)}) > 1
        and any(getattr(run, name) is not None for run in runs if run.uses(name))
    ]


def literal(text: str) -> str:
    """Text that Streamlit's Markdown will show as it is: no formatting, images or links."""
    unlinked = re.sub(r"(?<=:)(?=[/\w])|(?<=www)(?=\.)|(?<=@)", "\u2060", text, flags=re.IGNORECASE)
    return re.sub(f"([{re.escape(string.punctuation)}])", r"\\\1", " ".join(unlinked.split()))


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A Markdown table of plain text."""
    lines = [map(literal, columns), ["---"] * len(columns), *(map(literal, row) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
