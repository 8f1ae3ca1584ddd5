"""The page that a student hands in: one small file that needs no network and no script."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from classroom.answers import Answer, Line
from core.formatting import number

WIDTH, HEIGHT = 520, 150
COLOURS = ("#2a83d6", "#d98500", "#009e73", "#c765a0", "#8a6ad8", "#858b94")

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


@dataclass(frozen=True)
class Drawing:
    lines: list[tuple[str, str, str]]  # a label, a colour, and the points of an SVG polyline
    lowest: str
    highest: str
    last_epoch: str


def hand_in(name: str, answers: Sequence[Answer]) -> str:
    marked = [a for a in answers if a.attempts and not (a.result and a.result.success is None)]
    return _templates.get_template("hand_in.html.jinja").render(
        name=name,
        score=sum(answer.is_solved for answer in marked),
        out_of=len(marked),
        sections=[(a, _drawing(a.result.lines) if a.result else None) for a in answers],
        width=WIDTH,
        height=HEIGHT,
    )


def _drawing(lines: Sequence[Line]) -> Drawing | None:
    losses = [loss for line in lines for loss in line.y]
    if not losses:
        return None
    low, high = min(losses), max(losses)
    last = max(epoch for line in lines for epoch in line.x)
    drawn = []
    for position, line in enumerate(lines):
        xs = (WIDTH * epoch / (last or 1) for epoch in line.x)
        ys = (HEIGHT * ((high - loss) / (high - low or 1)) for loss in line.y)
        points = " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(xs, ys, strict=True))
        drawn.append((line.label, COLOURS[position % len(COLOURS)], points))
    return Drawing(drawn, number(low), number(high), f"{last:,.0f}")
