"""A student's work on tasks, and the page that they hand in."""

import html
from collections.abc import Sequence
from dataclasses import dataclass

from core.settings import Settings
from core.tasks import Judgement, Task
from ui import words
from ui.figures.parts import Json
from ui.routes import to_json
from ui.server.plotly_bundle import PLOTLY


@dataclass
class Attempt:
    """What a student committed to. The judgement and the chart follow once it has run."""

    lesson: str
    task: Task
    settings: Settings
    prediction: str | None
    number: int = 1
    judgement: Judgement | None = None
    scene: Json | None = None


def hand_in(name: str, attempts: Sequence[Attempt]) -> str:
    """One file that needs no network: it carries Plotly and its figures' numbers."""
    title = html.escape(f"Descent Lab: answers{' by ' * bool(name)}{name}")
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>body {{ font: 17px/1.4 sans-serif; max-width: 60em; margin: auto; padding: 1em }}
figure {{ margin: 1em 0; break-inside: avoid }}</style>
<script>{PLOTLY.read_text(encoding="utf-8")}</script>
<h1>{title}</h1>
{"".join(map(_section, attempts))}
</html>"""


def _section(attempt: Attempt) -> str:
    task, judgement = attempt.task, attempt.judgement
    assert judgement and attempt.scene
    answer = judgement.summary
    if task.goal:
        chosen = words.describe(attempt.settings, list(task.unlocked))
        answer = f"Attempt {attempt.number}, with {chosen}: {answer}"
    texts = (f"{attempt.lesson}: {task.title}", task.question, answer, judgement.explanation)
    text = "<h2>{}</h2><p>{}</p><p><b>{}</b> {}</p>".format(*map(html.escape, texts))
    return text + "".join(map(_figure, attempt.scene["panels"]))


def _figure(panel: Json) -> str:
    last_frames = [
        trace
        | {"meta": None, **({"showlegend": False} if "yaxis" in trace else {})}
        | {name: v[-1] for name, v in trace.get("meta", {}).get("frames", {}).items()}
        for trace in panel["data"]
    ]
    figure = {
        "data": last_frames,
        "layout": panel["layout"] | {"height": 380, "margin": {"t": 10, "l": 110}},
        "config": {"staticPlot": True},
    }
    content = to_json(figure).decode().replace("<", "\\u003c")
    return (
        f"<figure><div></div><script>Plotly.newPlot(document.currentScript.previousSibling, "
        f"{content})</script><figcaption>{html.escape(panel['alt'])}</figcaption></figure>"
    )
