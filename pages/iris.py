from functools import partial

from ui.lessons.iris.view import VIEW
from ui.widgets.controls import sidebar
from ui.widgets.export import keras_tab
from ui.widgets.page import open_lesson, stage
from ui.widgets.tabs import tabs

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
modern one, choose ReLU, biases, cross-entropy and more width under More settings, then try
SGD against Adam.

The flowers were measured by Edgar Anderson and published by R. A. Fisher (UCI's copy, CC BY 4.0).
"""

state = open_lesson(VIEW)
sidebar(state, first_of_more=["layers", "hidden", "activation", "bias", "loss"])
stage(VIEW, state)
tabs(state, WHY, {"Keras": partial(keras_tab, state)})
