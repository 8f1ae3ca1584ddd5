from core.lessons.iris import IRIS
from ui import export, layout, live
from ui.figures.iris import iris_scene

WHY = """
Four measurements of a flower go in, and a score for each of three species comes out. Twenty of
the 150 flowers are kept for the test set, and every epoch learns from the other 130 at once.
The picture shows two of the four measurements.

A flat loss has two meanings, and the accuracy tells them apart. Flat at a high accuracy, the
network has learned. Flat at a poor one, it is on a **plateau**: it may get off in time, but a
wider network or another start is usually quicker.

Two seeds decide a run: one picks the test flowers, the other the starting weights. When a run
goes badly, change one at a time to find out which was to blame.

The presets use an old-fashioned network: sigmoids, no biases and squared error. For an ordinary
modern one, choose ReLU, biases, cross-entropy and more width under *More settings*, then try
SGD against Adam.

*The flowers were measured by Edgar Anderson and published by R. A. Fisher (UCI's copy, CC BY 4.0).*
"""

page = layout.open_lesson(IRIS, more_settings=["hidden", "seed", "split_seed"])
live.show(page, iris_scene)
layout.tabs(page, WHY, {"Keras": lambda: export.keras_tab(page.settings)})
