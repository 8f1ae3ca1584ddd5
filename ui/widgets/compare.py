"""Several runs on one chart: kept runs, races, and repeats with other seeds."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import streamlit as st

from core.feedback.comparisons import MOST_KEPT, SEEDS, optimizer_race, other_seeds, scheduler_race
from core.training.history import History
from core.training.settings import S
from core.verdicts import Outcome, judge
from core.formatting import number, rate
from ui import words
from ui.charts.parts import DASHES, KEPT, MODEL, Curve
from ui.charts.progress import deciding
from ui.workspace.links import Experiment
from ui.state import Page


def curves_of(experiment: Experiment[S], histories: Sequence[History]) -> list[Curve[S]]:
    """`histories` belong to `experiment.runs`, in that order."""
    compared = experiment.compared
    differing, spare = words.differences(*compared), iter(histories[len(compared) :])
    curves = []
    for position, (run, history) in enumerate(zip(compared, histories, strict=False)):
        repeats = tuple(islice(spare, len(other_seeds(run)) if experiment.luck else 0))
        label = words.describe(run, differing) or "This run"
        slot = experiment.kept.index(run) if position else None
        colour = MODEL if slot is None else KEPT[slot % len(KEPT)]
        dash = "solid" if slot is None else DASHES[slot // 3 % len(DASHES)]
        curves.append(Curve(run, history, label, colour, dash, repeats))
    return curves


def menu(page: Page[S], shown: S) -> None:
    kept, settings = page.experiment.kept, page.settings
    full = len(kept) >= MOST_KEPT
    _button(
        page,
        f"{MOST_KEPT} runs are kept, the most there can be" if full else "Keep this run",
        "Its curve stays while you change a setting.",
        partial(page.update, kept=(*kept, shown.canonical())),
        disabled=full or shown.canonical() in kept,
    )
    races = {
        "Race the schedulers": scheduler_race(settings),
        "Race the optimizers, at the same rate": optimizer_race(settings, same_rate=True),
        "Race the optimizers, each at a rate that suits it": optimizer_race(
            settings, same_rate=False
        ),
    }
    for label, runs in (races | dict(page.lesson.comparisons)).items():
        meaning = "Runs these together, in place of the kept runs."
        _button(page, label, meaning, partial(_race, page, runs))
    luck_button(page)
    if kept:
        differing = words.differences(settings, *kept)
        for run in kept:
            label = f"Remove {words.literal(words.describe(run, differing) or 'this run')}"
            remove = partial(page.update, kept=tuple(other for other in kept if other != run))
            _button(
                page,
                label,
                "Takes it off the chart.",
                remove,
                key=f"remove {hash(run)}",
                type="tertiary",
            )
        _button(
            page,
            "Remove all",
            "Leaves only the current run.",
            partial(page.update, kept=(), luck=False),
        )


def luck_button(page: Page[Any], key: str | None = None) -> None:
    experiment = page.experiment
    chancy = any(run.uses_chance for run in experiment.compared)
    _button(
        page,
        "Back to one seed" if experiment.luck else "Was it luck?",
        f"Repeats each run with {SEEDS} seeds." if chancy else "Nothing in this run is random.",
        partial(_toggle_luck, page),
        disabled=not (chancy or experiment.luck),
        key=key,
    )


def _button(
    page: Page[Any], label: str, meaning: str, action: Callable[[], None], **options: Any
) -> None:
    def act() -> None:
        action()
        st.session_state[page.key("Compare")] = False  # the open menu would cover the result

    st.button(label, help=meaning, on_click=act, **options)


def move_on(page: Page[S], old: S, new: S) -> None:
    """Run `new`, keeping `old` beside it."""
    kept = tuple(dict.fromkeys([*page.experiment.kept, old.canonical()]))
    page.update(settings=new, kept=kept[-MOST_KEPT:])
    page.wants_training = True
    if len(kept) > MOST_KEPT:
        page.notices = [f"Only {MOST_KEPT} runs can be kept, so the oldest made way."]


def _race(page: Page[S], runs: Sequence[S]) -> None:
    kept = tuple(run.canonical() for run in runs[1:])
    # Racers differ most near the end, where a linear axis shows them as one line.
    page.update(settings=runs[0], kept=kept, luck=False, log=True)
    page.wants_training = True


def _toggle_luck(page: Page[S]) -> None:
    page.update(luck=not page.experiment.luck)
    page.wants_training = page.experiment.luck


def remarks(curves: Sequence[Curve[Any]], ended: bool) -> list[str]:
    runs = [curve.settings for curve in curves]
    sentences = []
    if "optimizer" in words.differences(*runs):
        if len({run.lr for run in runs}) == 1:
            sentences.append(f"The optimizers all run at the same rate, {rate(runs[0].lr)}.")
        elif all(run.lr == run.suitable_rate for run in runs):
            sentences.append("Each optimizer runs at a rate that suits it.")
    if curves[0].repeats:
        sentences.append(f"A band spans a run's {SEEDS} seeds.")
    if ended and all(curve.history.finished for curve in curves):
        sentences.append(_winners(curves))
    return sentences


def _winners(curves: Sequence[Curve[Any]]) -> str:
    column = deciding(curves, "loss")
    name = curves[0].settings.loss_name if column == "loss" else "validation loss"
    if {"loss", "function", "formula"} & set(words.differences(*(c.settings for c in curves))):
        return "These runs measure different losses, whose values cannot be compared."
    finals = [
        [
            math.inf if seed.failure else seed.last(column)
            for seed in (curve.history, *curve.repeats)
        ]
        for curve in curves
    ]
    if len(curves) == 1:
        ends = [words.result(name, value) for value in (min(finals[0]), max(finals[0]))]
        return f"Their final {name} ranges from {ends[0]} to {ends[1]}."
    if all(len(seeds) == SEEDS for seeds in finals):
        rivals = zip(curves[1:], finals[1:], strict=True)
        wins = {
            c.label: sum(a < b for a, b in zip(finals[0], seeds, strict=True))
            for c, seeds in rivals
        }
        toughest = sorted(wins, key=lambda label: wins[label])[:2]
        scores = " and ".join(f"than “{label}” in {wins[label]} of {SEEDS}" for label in toughest)
        return f"Seed by seed, the current run ends with a lower {name} {scores}."
    lowest = min(seeds[0] for seeds in finals)
    best = [c.label for c, seeds in zip(curves, finals, strict=True) if seeds[0] - lowest < 1e-9]
    if len(best) > 3:
        return f"{len(best)} of the {len(curves)} runs share the lowest final {name}."
    return f"Lowest final {name}: {'; '.join(best)}." if best else ""


def table(page: Page[Any], curves: Sequence[Curve[Any]]) -> None:
    place = st.empty()  # held either way, so that what follows is not rebuilt
    several = len(curves) > 1 or (curves and curves[0].repeats)
    if several and not (page.conceals_run or page.awaits_reveal):
        rows = [_row(page, curve, is_current=curve is curves[0]) for curve in curves]
        columns = list(dict.fromkeys(column for row in rows for column in row))
        cells = [[row.get(name, words.NOTHING) for name in columns] for row in rows]
        place.container(key="comparison").markdown(words.table(columns, cells))


def _row(page: Page[Any], curve: Curve[Any], is_current: bool) -> dict[str, str]:
    results = page.lesson.results(curve.settings, curve.history)
    row = {"Run": curve.label + " (current)" * is_current}
    row |= {label: words.result(label, value) for label, value in results.items()}
    if "loss" not in page.lesson.headlines.values():
        row[curve.settings.loss_name.capitalize()] = number(curve.history.last("loss"), 4)
    if not curve.history.finished:
        return row
    row["Verdict"] = judge(curve.settings, curve.history).outcome
    seeds = [curve.history, *curve.repeats]
    if curve.repeats and all(seed.finished for seed in seeds):
        label = list(results)[-1]
        values = [page.lesson.results(curve.settings, seed)[label] for seed in seeds]
        row[f"{label} over {SEEDS} seeds"] = " to ".join(
            words.result(label, value) for value in (min(values), max(values))
        )
        converged = sum(judge(curve.settings, seed).outcome is Outcome.CONVERGED for seed in seeds)
        row["Converged"] = f"{converged} of {SEEDS}"
    return row
