"""The Export menu, and the Keras tab. Each file is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from core.export import files
from core.export.keras import keras_code
from core.export.script import notebook, script, training_code
from core.steps import InputError
from core.training.history import History, Weights
from jobs.computation import Computation
from jobs.request import Priority
from ui.workspace import trained
from ui.workspace.state import LessonState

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


def menu(state: LessonState[Any]) -> None:
    state.page_shows_run = True
    name, program, playback = state.lesson.name, state.lesson.program, state.playback
    with state.lock:
        curves = playback.experiment.curves(playback.histories()) if playback else []
        weights, is_tested = _weights(state)
    settings = curves[0].settings if curves else state.settings
    history = curves[0].history if curves else History()
    # A run that was stopped or that overflowed is reproduced as far as it got.
    epochs = history.epochs_done if history.epochs or history.finished else settings.total_epochs

    for label, write, ending in (("script", script, "py"), ("notebook", notebook, "ipynb")):
        make = partial(write, program, settings, epochs, is_tested) if epochs else None
        meaning = "Plain PyTorch that reproduces this run and prints its result."
        _download(f"Download {label}", make, f"{name}.{ending}", meaning)
    if not epochs:
        st.markdown(f"There is no finished {settings.epoch_name} for a script to reproduce.")
    for file_name, content in program.data_files.items():
        owner = settings if settings.private else None  # the bundled data is the same for all
        work = Computation(content, settings, seconds=3, private=settings.private, key=(owner,))
        meaning = "The data that the script reads."
        _download(f"Download {file_name}", partial(_made, state, work), file_name, meaning)
        st.markdown(f"Keep `{file_name}` beside the script.")
    runs = [(curve.label, curve.settings, curve.history) for curve in curves]
    seconds = 1e-5 * sum(history.updates.rows for *_, history in runs)
    table = Computation(
        files.history_csv, program.columns, runs, seconds=seconds, private=True, key=object()
    )
    _download(
        "Download history",
        partial(_made, state, table) if history.updates else None,
        f"{name}_history.csv",
        "Every update of the current and the kept runs, as CSV.",
    )
    _download(
        "Download weights",
        partial(files.state_dict, weights) if weights else None,
        f"{name}_weights.pt",
        "The trained weights, for torch.load(…, weights_only=True).",
    )
    st.markdown("To save a chart as a picture, use the camera in its corner.")


def _weights(state: LessonState[Any]) -> tuple[Weights | None, bool]:
    if state.lesson.starts_by_itself:
        return state.playback.jobs[0].weights if state.playback else None, False
    model = trained.snapshot(state)
    return model.weights if model else None, trained.is_tested(state, model)


def _download(label: str, make: Callable[[], Any] | None, file_name: str, meaning: str) -> None:
    st.download_button(
        label, make or b"", file_name, help=meaning, on_click="ignore", disabled=not make
    )


def _made(state: LessonState[Any], work: Computation[bytes]) -> bytes:
    """Streamlit calls this in a thread of its own, and shows that the file is on its way."""
    name = f"download {work.number}"
    request = state.claims.submit(name, [work], Priority.QUICK)
    request.wait()
    state.claims.release(name)
    content = request.jobs[0].result
    if content is None:
        raise InputError(request.failure)
    return content


def keras_tab(state: LessonState[Any]) -> None:
    program, (keras, pytorch) = state.lesson.program, st.columns(2)
    with keras:
        st.markdown("**Keras** hides the loop in `fit`. Its data file is under Export.")
        st.code(keras_code(program, state.settings), wrap_lines=True)
    with pytorch:
        st.markdown("**PyTorch** spells it out.")
        st.code(training_code(program, state.settings), wrap_lines=True)
    st.markdown(CORRESPONDENCE)
