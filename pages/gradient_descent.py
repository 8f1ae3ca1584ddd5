import numpy as np

from core.lessons.descent import DESCENT
from core.wording import number
from ui import layout, quick
from ui.figures.descent import descent_scene

WHY = """
A skier in thick fog cannot see the valley, but can feel the slope underfoot. So she takes a
step downhill, feels again, and repeats. That is gradient descent:

$$x \\leftarrow x - \\text{learning rate} \\times f'(x)$$

The **sign** of the slope says which way to go, and its **size** how steep it is. The
**learning rate** is her stride. Too short, and she needs a great many steps. Too long, and she
lands on the far side of the valley, perhaps higher than before.

A valley holds plain gradient descent only if the rate is below $2 / f''$, where $f''$ says how
sharply its floor curves. And she only ever finds the valley she is in: a deeper one may lie
behind the next ridge.
"""


def start_at(point: dict[str, float]) -> None:
    page.change(start=round(point["x"], 3))


page = layout.open_lesson(DESCENT, more_settings=["function", "start"])
curves = quick.compute(page)

low, high = page.settings.landscape.ranges[0]
path = curves[0].history.epochs["x"]
outside = np.flatnonzero((path < low) | (path > high))
left = f"Step {outside[0]} left the range {number(low)} to {number(high)}." if len(outside) else ""

quick.show(page, curves, descent_scene, left, on_click=start_at)
layout.tabs(page, WHY)
