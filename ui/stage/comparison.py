"""What is said and tabulated when several runs share the chart."""

from collections.abc import Sequence
from dataclasses import replace

from core.feedback.baseline import judged_loss
from core.feedback.comparisons import SEEDS
from core.feedback.races import Racer, race_result
from core.feedback.verdict import Outcome
from core.formatting import NOTHING, number, rate
from core.lessons.base import Lesson
from core.training.settings import S
from ui.charts.parts import Curve, Json
from ui.workspace.differences import differences


def ranked(lesson: Lesson[S], curves: Sequence[Curve[S]]) -> list[Curve[S]]:
    """Finished runs with their places: sound ones first, by the loss that they are judged by."""
    standings = []
    for curve in curves:
        is_sound = lesson.advice.judge(curve.settings, curve.history).outcome.is_sound
        standings.append((not is_sound, judged_loss(curve.history) if is_sound else 0))
    return [
        replace(curve, rank=1 + sum(other < own for other in standings), is_sound=not own[0])
        for curve, own in zip(curves, standings, strict=True)
    ]


def remarks(lesson: Lesson[S], curves: Sequence[Curve[S]], ended: bool) -> list[str]:
    runs = [curve.settings for curve in curves]
    sentences = []
    if "optimizer" in differences(*runs):
        if len({run.lr for run in runs}) == 1:
            sentences.append(f"The optimizers all run at the same rate, {rate(runs[0].lr)}.")
        elif all(run.lr == run.suitable_rate for run in runs):
            sentences.append("Each optimizer runs at a rate that suits it.")
    if curves[0].repeats:
        sentences.append(f"A band spans a run's {SEEDS} seeds.")
    racers = [Racer(c.label, c.settings, (c.history, *c.repeats)) for c in curves]
    if ended and all(history.finished for racer in racers for history in racer.seeds):
        sentences.append(race_result(lesson.advice, racers))
    return sentences


def each_named(lesson: Lesson[S], curves: Sequence[Curve[S]]) -> str:
    """Says whose the headline numbers are, and gives those of the other runs."""
    sentences = [f"The numbers above are those of “{curves[0].label}”."]
    for curve in curves[1:]:
        row = _row(lesson, curve)
        shown = [
            f"{result.label} {row[result.label]}" for result in lesson.results_of(curve.settings)
        ]
        sentences.append(
            f"“{curve.label}”: {', '.join([*shown, row.get('Verdict', 'unfinished')])}."
        )
    return " ".join(sentences)


def table(lesson: Lesson[S], curves: Sequence[Curve[S]]) -> Json:
    rows = [_row(lesson, curve) for curve in curves]
    rows[0]["Run"] += " (current)"
    columns = list(dict.fromkeys(column for row in rows for column in row))
    cells = [[row.get(name, NOTHING) for name in columns] for row in rows]
    return {"label": "The compared runs", "columns": columns, "rows": cells}


def _row(lesson: Lesson[S], curve: Curve[S]) -> dict[str, str]:
    settings, history, results = curve.settings, curve.history, lesson.results_of(curve.settings)
    row = {"Run": curve.label} | {r.label: r.text(history.last(r.column)) for r in results}
    # The figure that the runs are judged by must be there, whether or not it is a headline.
    judged_by = {"loss": settings.loss_name.capitalize(), "validation_loss": "Validation loss"}
    for column, label in judged_by.items():
        if column in history.epochs and column not in [result.column for result in results]:
            row[label] = number(history.last(column), 4)
    if not history.finished:
        return row
    row["Verdict"] = lesson.advice.judge(settings, history).outcome
    seeds = [history, *curve.repeats]
    if curve.repeats and all(seed.finished for seed in seeds):
        result = results[-1]
        values = [seed.last(result.column) for seed in seeds]
        span = f"{result.text(min(values))} to {result.text(max(values))}"
        outcomes = [lesson.advice.judge(settings, seed).outcome for seed in seeds]
        row[f"{result.label} over {SEEDS} seeds"] = span
        row["Converged"] = f"{outcomes.count(Outcome.CONVERGED)} of {SEEDS}"
    return row
