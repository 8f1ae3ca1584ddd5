"""Numbers and settings as they are written on screen."""

import math
import re
import string

from core.fields import Choice, Switch
from core.settings import Settings

NOTHING = "–"


def result(label: str, value: float) -> str:
    """A headline result: four decimals, or a percentage to two."""
    if not math.isfinite(value):
        return NOTHING
    if "accuracy" in label.lower():
        return f"{value:.2%}"
    return f"{value:z.4f}" if abs(value) < 1e9 else f"{value:.4e}"


def setting_value(settings: Settings, name: str) -> str:
    kind, value = settings.kinds()[name], settings.value(name)
    if isinstance(kind, Choice):
        return kind.options[value]
    if isinstance(kind, Switch):
        return "on" if value else "off"
    return kind.as_text(value)


def describe(settings: Settings, names: list[str]) -> str:
    kinds = settings.kinds()
    return ", ".join(
        f"{kinds[name].label} {setting_value(settings, name)}"
        if not isinstance(kinds[name], Choice)
        else setting_value(settings, name)
        for name in names
        if settings.uses(name)
    )


def differences(*runs: Settings) -> list[str]:
    """The settings on which these runs differ, among the runs that use them."""
    return [
        name
        for name in runs[0].kinds()
        if len({getattr(run, name) for run in runs if run.uses(name)}) > 1
    ]


def literal(text: str) -> str:
    """Text that Streamlit's Markdown will show as it is: no formatting, images or links."""
    unlinked = re.sub(r"(?<=:)(?=[/\w])|(?<=www)(?=\.)|(?<=@)", "\u2060", text, flags=re.IGNORECASE)
    return re.sub(f"([{re.escape(string.punctuation)}])", r"\\\1", " ".join(unlinked.split()))
