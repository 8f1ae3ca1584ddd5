"""The Export menu, and the Keras tab. Each file is made only when its button is pressed."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from core.export import files
from core.export.keras_code import Network, keras_code
from core.export.recipes import recipe_for
from core.export.script import loop, notebook, script
from core.training.run import Weights
from ui.charts.parts import Curve

CORRESPONDENCE = """
| Keras | PyTorch |
|---|---|
| `compile(optimizer=…, loss=…)` | making `optimizer` and `loss_fn` |
| `fit(x, y, epochs=…, batch_size=…)` | both `for` loops, with the five steps inside |
| `history.history["loss"]` | `losses` |
| `Dense(n, activation=…)` | `nn.Linear`, then the activation as a layer of its own |
| With cross-entropy, **softmax** is the model's last activation | The model returns raw scores \
(**logits**), and `CrossEntropyLoss` applies softmax itself. Adding another would spoil the loss |
"""


def menu(name: str, curves: Sequence[Curve[Any]], weights: Weights | None, tested: bool) -> None:
    settings, history = curves[0].settings, curves[0].history
    # A run that was stopped or that overflowed is reproduced as far as it got.
    epochs = history.epochs_done if history.epochs or history.finished else settings.total_epochs

    def download(label: str, make: Callable[[], Any] | None, file_name: str, meaning: str) -> None:
        st.download_button(
            label, make or b"", file_name, help=meaning, on_click="ignore", disabled=not make
        )

    for label, write, ending in (("script", script, "py"), ("notebook", notebook, "ipynb")):
        make = partial(write, settings, epochs, tested) if epochs else None
        meaning = "Plain PyTorch that reproduces this run and prints its result."
        download(f"Download {label}", make, f"{name}.{ending}", meaning)
    if not epochs:
        st.markdown(f"There is no finished {settings.epoch_name} for a script to reproduce.")
    for file_name, content in recipe_for(settings).files.items():
        download(f"Download {file_name}", content, file_name, "The data that the script reads.")
        st.markdown(f"Keep `{file_name}` beside the script.")
    runs = [(curve.label, curve.settings, curve.history) for curve in curves]
    download(
        "Download history",
        partial(files.history_csv, runs) if history.updates else None,
        f"{name}_history.csv",
        "Every update of the current and the kept runs, as CSV.",
    )
    download(
        "Download weights",
        partial(files.state_dict, weights) if weights else None,
        f"{name}_weights.pt",
        "The trained weights, for torch.load(…, weights_only=True).",
    )
    st.markdown("To save a chart as a picture, use the camera in its corner.")


def keras_tab(settings: Network) -> None:
    keras, pytorch = st.columns(2)
    with keras:
        st.markdown("**Keras** hides the loop in `fit`. Its data file is under Export.")
        st.code(keras_code(settings), wrap_lines=True)
    with pytorch:
        recipe = recipe_for(settings)
        st.markdown("**PyTorch** spells it out.")
        st.code(
            f"{recipe.model}\n\n{loop(settings, recipe, settings.total_epochs)}", wrap_lines=True
        )
    st.markdown(CORRESPONDENCE)
