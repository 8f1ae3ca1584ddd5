import numpy as np
import streamlit as st

from core.lessons.descent import DESCENT
from core.rate_map import rate_map
from core.wording import count, number
from ui import headline, layout, quick
from ui.component import mount
from ui.figures.descent import descent_scene
from ui.figures.rate_map import map_scene

WHY = """
A skier in thick fog cannot see the valley, but can feel the slope underfoot. So she takes a
step downhill, feels again, and repeats. That is gradient descent:

$$x \\leftarrow x - \\text{learning rate} \\times f'(x)$$

The slope is also called the **gradient**. Its *sign* says which way to go, and its *size* how
steep it is. The **learning rate** is her stride. Too short, and she needs a great many steps.
Too long, and she lands on the far side of the valley, perhaps higher than before.

A valley holds plain gradient descent only if the rate is below $2 / f''$, where $f''$ says how
sharply its floor curves. And she only ever finds the valley she is in: it may be a
**local minimum**, with a deeper one behind the next ridge.
"""


def start_at(point: dict[str, float]) -> None:
    page.change(start=round(point["x"], 4))
    if landscape.is_surface:
        page.change(start_y=round(point["y"], 4))


def run_from_map(point: dict[str, float]) -> None:
    page.change(start=point["x"], lr=point["y"], optimizer="sgd", scheduler="constant")


def show_map() -> None:
    if landscape.is_surface:
        st.markdown("The map needs a function of x alone. Choose one under *More settings*.")
        return
    st.markdown(
        f"Each point is plain gradient descent for {count(page.settings.steps, 'step')}, coloured "
        "by how it ends. No valley holds a rate above its line. **Click a point to run it.**"
    )
    scene = map_scene(rate_map(landscape, page.settings.steps), curves[0])
    mount("chart", scene, "map", run_from_map)


page = layout.open_lesson(
    DESCENT, more_settings=["function", "x_min", "x_max", "y_min", "y_max", "start", "start_y"]
)
landscape = page.settings.landscape
curves = quick.compute(page)

history, notes = curves[0].history, []
if history.epochs and len(outside := np.flatnonzero(~landscape.is_near(history.positions, 1))):
    low, high = map(number, landscape.ranges[0])
    drawn = "drawn area" if landscape.is_surface else f"range {low} to {high}"
    notes.append(f"Step {outside[0]} left the {drawn}.")

formula = f"${landscape.signature} = {landscape.expression.latex()}$ &emsp;"
headline.show(page, curves, notes=notes, lead=formula)
free_start = not page.is_locked("start") and "start" not in page.experiment.hide
scene = descent_scene(curves, page.experiment.log, page.experiment.surface, free_start)
quick.chart(page, scene, curves, on_click=start_at)
layout.tabs(page, WHY, {"Map": show_map})
