from functools import partial

from ui.lessons.mnist.convolution_tabs import convolution_tabs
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

In a **dense layer**, every unit has a weight for every pixel. A **convolution** instead slides a
**filter** of 5 × 5 weights over the image, and notes how well it matches at each place: that
makes a **feature map**. **Pooling** keeps the largest of every 2 × 2 cells. The Convolution preset
does both twice, and reads more digits with 18,378 weights than the first network with 101,770.
It also tolerates a shift better, but is not immune to it. Shift, under More settings, moves the
training images at random, which is called **data augmentation**.

An **epoch** is one pass over the training images, a **batch** at a time. In most PyTorch programs
a **DataLoader** deals the batches out: `DataLoader(dataset, batch_size=32, shuffle=True)`. Here
Batch size and Order do the same, on images that are all in memory.

An epoch's training loss and accuracy are averages over those batches, taken while the network was
still learning, so early on they can look worse than the validation scores, which are taken at the
epoch's end.

The **validation set** is held back from training, and shows whether the network has learned
digits or only memorised its images. Training sets the weights, but you set the
**hyperparameters**: the rate, the batch size, the model and all else in the sidebar. Tune those by
the validation set. The **test set** is for one look at the very end.

When the validation loss climbs while the training loss falls, the network is **overfitting**.
Stop at the marked epoch, or try dropout, weight decay, shift or more images under More settings.

Order matters. Sorted by label, every epoch ends with thousands of nines, and the network
forgets the rest. The file's own order is already mixed, so it does about as well as shuffling.

MNIST is by Yann LeCun, Corinna Cortes and Christopher J. C. Burges (CC BY-SA 3.0).
"""

state = open_lesson(VIEW)
data, model = ["train_size", "validation", "shift"], ["layers", "hidden", "dropout"]
sidebar(state, beside=["model"], first_of_more=[*data, *model, "batch_size", "order"])
stage(VIEW, state)
tabs(state, WHY, digit_tabs(state) | convolution_tabs(state) | {"Keras": partial(keras_tab, state)})
