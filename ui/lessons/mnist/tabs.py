"""What a trained MNIST network makes of validation images, and of a digit that you draw."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import streamlit as st

from core.formatting import count
from core.lessons.mnist.readings import Readings, read_drawing, read_validation_set, validation_set
from core.lessons.mnist.settings import MnistSettings
from core.training.cost import cost_of
from core.training.history import Array
from core.training.snapshots import Snapshot
from jobs.computation import Computation
from jobs.request import Priority
from ui.lessons.mnist.charts import DIGITS, confusion_chart, probability_chart
from ui.lessons.mnist.choosing import drawn_digit
from ui.lessons.mnist.pictures import picture_url, signed_picture
from ui.widgets.component import mount
from ui.widgets.waiting import result_of
from ui.workspace import trained
from ui.workspace.state import LessonState

State = LessonState[MnistSettings]
Network = Snapshot[MnistSettings]

SAMPLES = 20
MOST_UNITS_SHOWN = 128


def digit_tabs(state: State) -> dict[str, Callable[[], None]]:
    views = {"Digits": _samples, "Mistakes": _mistakes, "Weights": _weights, "Draw": _pad}
    return {name: partial(_with_network, state, view) for name, view in views.items()}


def _with_network(state: State, view: Callable[[State, Network], None]) -> None:
    state.page_shows_run = True
    with state.lock:
        network = trained.snapshot(state)
    if network:
        view(state, network)
        return
    st.markdown(
        "This needs a trained network: press **Train**. It will be checked on images like these."
    )
    images, labels = validation_set(state.settings)
    _gallery(images[:SAMPLES], map(str, labels[:SAMPLES].tolist()))


def _readings(state: State, network: Network) -> Readings | None:
    work = Computation(
        read_validation_set, network, seconds=cost_of(network.settings).seconds_per_epoch
    )
    return result_of(state, "readings", work, "Reading the validation images", Priority.NORMAL)


def _show(network: Network, readings: Readings, rows: Array) -> None:
    def caption(row: int) -> str:
        label, read = readings.labels[row], readings.read[row]
        mark = "right" if read == label else f"<b>it is {label}</b>"
        return f"{read} ({readings.confidence[row]:.0%})<br>{mark}"

    images, _ = validation_set(network.settings)
    _gallery(images[rows[:SAMPLES]], map(caption, rows[:SAMPLES]))


def _samples(state: State, network: Network) -> None:
    if not (readings := _readings(state, network)):
        return
    right = (readings.read == readings.labels)[:SAMPLES].sum()
    st.markdown(f"The network reads {right} of the first {SAMPLES} validation images correctly.")
    _show(network, readings, np.arange(SAMPLES))


def _mistakes(state: State, network: Network) -> None:
    def open_cell(cell: dict[str, int]) -> None:
        st.session_state["true digit"], st.session_state["read as"] = (
            round(cell["y"]),
            round(cell["x"]),
        )

    if not (readings := _readings(state, network)):
        return
    matrix, behind = st.columns(2)
    with matrix:
        st.markdown("Validation images, by what they are and how they were read. Click a cell.")
        mount("chart", confusion_chart(readings.labels, readings.read), "confusion", open_cell)
    with behind:
        st.session_state.setdefault("true digit", 4)
        st.session_state.setdefault("read as", 9)
        with st.container(horizontal=True):
            label = st.selectbox("True digit", DIGITS, key="true digit", help="The matrix's row.")
            read = st.selectbox("Read as", DIGITS, key="read as", help="The matrix's column.")
        rows = np.flatnonzero((readings.labels == label) & (readings.read == read))
        shown = f" The first {SAMPLES}:" if len(rows) > SAMPLES else ""
        st.markdown(f"{count(len(rows), 'image')} of a {label} read as {read}.{shown}")
        _show(network, readings, rows)
    wrong = np.flatnonzero(readings.read != readings.labels)
    st.markdown(f"**The most confident** of its {count(len(wrong), 'mistake')}:")
    _show(network, readings, wrong[np.argsort(-readings.confidence[wrong])])


def _weights(state: State, network: Network) -> None:
    layer = next(iter(network.weights.values()))
    if network.settings.model == "conv":
        name, units = "filter", layer[:, 0]
        what = f"{len(units)} filters, each of which slides over the whole image"
    else:
        name, units = "unit", layer[:MOST_UNITS_SHOWN].reshape(-1, 28, 28)
        what = (
            f"weights for {len(units)} of {count(len(layer), 'hidden unit')}, "
            "laid out like the pixels"
        )
    st.markdown(
        f"The first layer's {what}. Ink on blue excites a {name}, and ink on orange holds it back."
    )
    _gallery(map(signed_picture, units), (f"{name} {i + 1}" for i in range(len(units))))


def _pad(state: State, network: Network) -> None:
    pad, seen, answer = st.columns([3, 2, 5])
    with pad:
        strokes = drawn_digit("pad")
    if not strokes:
        return
    work = Computation(
        read_drawing, network, strokes, seconds=0.1, private=True, key=(network, repr(strokes))
    )
    if not (reading := result_of(state, "drawing", work, "Reading it")):
        return
    image, probabilities = reading
    with seen:
        st.metric("Read as", str(probabilities.argmax()))
        _gallery([image], ["What the network sees"])
        st.markdown("Fitted into 20 × 20 pixels and centred by mass, as MNIST's digits were.")
    with answer:
        mount("chart", probability_chart(probabilities), "probabilities")


def _gallery(images: Iterable[Array], captions: Iterable[str]) -> None:
    """Small pictures, enlarged without blur."""
    figures = [
        f'<figure><img src="{picture_url(image)}" alt="{len(image)} by {len(image)} pixels">'
        f"<figcaption>{caption}</figcaption></figure>"
        for image, caption in zip(images, captions, strict=True)
    ]
    st.html(f'<div class="lab-gallery">{"".join(figures)}</div>')
