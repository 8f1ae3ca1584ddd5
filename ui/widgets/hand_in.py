"""The page that a student hands in."""

import html
from collections.abc import Sequence

import orjson

from ui.charts.parts import Json
from ui.charts.plotly_bundle import trimmed_plotly
from ui.charts.serialize import to_json
from ui.workspace.attempts import Attempt
from ui.workspace.differences import describe


def hand_in(name: str, attempts: Sequence[Attempt]) -> str:
    """One file that needs no network: it carries Plotly and its figures' numbers."""
    title = html.escape(f"Descent Lab: answers by {name}" if name else "Descent Lab: answers")
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>body {{ font: 17px/1.4 sans-serif; max-width: 60em; margin: auto; padding: 1em }}
figure {{ margin: 1em 0; break-inside: avoid }}</style>
<script>{trimmed_plotly()}</script>
<h1>{title}</h1>
{"".join(map(_section, attempts))}
</html>"""


def _section(attempt: Attempt) -> str:
    task, judgement = attempt.task, attempt.judgement
    assert judgement
    plots = [panel for panel in orjson.loads(attempt.chart)["panels"] if "data" in panel]
    answer = judgement.summary
    if task.goal:
        chosen = describe(attempt.settings, list(task.unlocked))
        answer = f"Attempt {attempt.number}, with {chosen}: {answer}"
    texts = (f"{attempt.lesson}: {task.title}", task.question, answer, judgement.explanation)
    text = "<h2>{}</h2><p>{}</p><p><b>{}</b> {}</p>".format(*map(html.escape, texts))
    return text + "".join(map(_figure, plots))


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
