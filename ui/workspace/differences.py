"""How runs differ, in a few words."""

from core.formatting import count
from core.settings.fields import Choice, Switch, Text
from core.training.settings import RunSettings

LONGEST_TEXT = 40


def differences(*runs: RunSettings) -> list[str]:
    """The settings on which these runs differ, leaving out those that only follow from others."""
    return [
        name
        for name in runs[0].fields()
        if len({run.value(name) for run in runs if run.uses(name)}) > 1
        and any(run.chosen(name) is not None for run in runs if run.uses(name))
    ]


def describe(settings: RunSettings, names: list[str]) -> str:
    """Short enough for a legend: "Adam, rate 0.001, 5 epochs"."""
    fields = settings.fields()
    names = sorted(filter(settings.uses, names), key=lambda n: not isinstance(fields[n], Choice))
    phrases = dict.fromkeys(_phrase(settings, name) for name in names)
    return ", ".join(filter(None, phrases))


def _phrase(settings: RunSettings, name: str) -> str:
    field, value = settings.fields()[name], settings.value(name)
    if isinstance(field, Choice):
        return field.options[value]
    if isinstance(field, Text):
        text = field.phrase(value)
        return text if len(text) <= LONGEST_TEXT else f"…{text[-LONGEST_TEXT:]}"
    if isinstance(field, Switch):
        return f"{field.label.lower()} {'on' if value else 'off'}"
    if name in (settings.length_setting, "more_epochs"):
        if added := settings.total_epochs - settings.length:
            return f"{settings.length:,} + {added:,} epochs"
        return count(settings.length, settings.epoch_name)
    return f"{'rate' if name == 'lr' else field.label.lower()} {field.as_text(value)}"
