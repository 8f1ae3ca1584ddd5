from functools import partial

from ui.lessons.mnist.tabs import digit_tabs
from ui.lessons.mnist.view import VIEW
from ui.widgets.controls import sidebar
from ui.widgets.export import keras_tab
from ui.widgets.page import open_lesson, stage
from ui.widgets.tabs import tabs

WHY = """
Each image is 28 × 28 = 784 pixels. The network turns them into ten scores, one for each digit,
and cross-entropy measures how little weight it gave to the right one. Untrained, it guesses
evenly, for a loss near ln 10 = 2.30.

An **epoch** is one pass over the training images, a **batch** at a time. Its training loss and
accuracy are averages over those batches, taken while the network was still learning, so early
on they can look worse than the validation scores, which are taken at the epoch's end.

The **validation set** is held back from training, and shows whether the network has learned
digits or only memorised its images. Tune by it. The **test set** is for one look at the very
end.

When the validation loss climbs while the training loss falls, the network is **overfitting**.
Stop at the marked epoch, or try dropout, weight decay or more images under More settings.

Order matters. Sorted by label, every epoch ends with thousands of nines, and the network
forgets the rest. The file's own order is already mixed, so it does about as well as shuffling.

MNIST is by Yann LeCun, Corinna Cortes and Christopher J. C. Burges (CC BY-SA 3.0).
"""

state = open_lesson(VIEW)
sidebar(state)
stage(VIEW, state)
tabs(state, WHY, digit_tabs(state) | {"Keras": partial(keras_tab, state)})
