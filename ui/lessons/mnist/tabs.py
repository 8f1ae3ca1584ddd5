"""What a trained MNIST network makes of validation images, and of a digit that you draw."""

import base64
import io
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
import torch
from PIL import Image, ImageColor

from core import datasets
from core.lessons.mnist.drawing import ink, like_mnist
from core.training.history import Array
from core.lessons.mnist.settings import MnistSettings
from core.formatting import count
from ui.widgets.component import mount
from ui.figures.digits import DIGITS, confusion_scene, probability_scene
from ui.charts.parts import MODEL, THIS_STEP
from ui.training import Trained

Network = Trained[MnistSettings]

SAMPLES = 20
MOST_UNITS_SHOWN = 128
MOST_POINTS_DRAWN = 20_000


def tabs(settings: MnistSettings, trained: Network | None) -> dict[str, Callable[[], None]]:
    views = {"Digits": _samples, "Mistakes": _mistakes, "Weights": _weights, "Draw": _pad}
    if trained:
        return {name: partial(view, trained) for name, view in views.items()}
    return dict.fromkeys(views, partial(_untrained, settings))


class Readings:
    """The network's answer for each validation image."""

    def __init__(self, trained: Network) -> None:
        problem = trained.problem()
        assert problem.validation
        confidence, read = problem.predict(problem.validation.inputs).softmax(dim=1).max(dim=1)
        self.images, self.labels = (part.numpy() for part in problem.validation)
        self.read, self.confidence = read.numpy(), confidence.numpy()

    def show(self, rows: Array) -> None:
        _gallery(self.images[rows[:SAMPLES]], map(self._caption, rows[:SAMPLES]))

    def _caption(self, row: int) -> str:
        label, read = self.labels[row], self.read[row]
        mark = "right" if read == label else f"<b>it is {label}</b>"
        return f"{read} ({self.confidence[row]:.0%})<br>{mark}"


def _untrained(settings: MnistSettings) -> None:
    st.markdown(
        "This needs a trained network: press **Train**. It will be checked on images like these."
    )
    first = settings.first_validation_row
    images, labels = (part[first : first + SAMPLES] for part in datasets.mnist("train"))
    _gallery(images.numpy(), map(str, labels.tolist()))


def _samples(trained: Network) -> None:
    readings = Readings(trained)
    right = (readings.read == readings.labels)[:SAMPLES].sum()
    st.markdown(f"The network reads {right} of the first {SAMPLES} validation images correctly.")
    readings.show(np.arange(SAMPLES))


def _mistakes(trained: Network) -> None:
    def open_cell(cell: dict[str, int]) -> None:
        st.session_state["true digit"], st.session_state["read as"] = cell["y"], cell["x"]

    readings = Readings(trained)
    matrix, behind = st.columns(2)
    with matrix:
        st.markdown("Validation images, by what they are and how they were read. Click a cell.")
        mount("chart", confusion_scene(readings.labels, readings.read), "confusion", open_cell)
    with behind:
        st.session_state.setdefault("true digit", 4)
        st.session_state.setdefault("read as", 9)
        with st.container(horizontal=True):
            label = st.selectbox("True digit", DIGITS, key="true digit", help="The matrix's row.")
            read = st.selectbox("Read as", DIGITS, key="read as", help="The matrix's column.")
        rows = np.flatnonzero((readings.labels == label) & (readings.read == read))
        shown = f" The first {SAMPLES}:" if len(rows) > SAMPLES else ""
        st.markdown(f"{count(len(rows), 'image')} of a {label} read as {read}.{shown}")
        readings.show(rows)
    wrong = np.flatnonzero(readings.read != readings.labels)
    st.markdown(f"**The most confident** of its {count(len(wrong), 'mistake')}:")
    readings.show(wrong[np.argsort(-readings.confidence[wrong])])


def _weights(trained: Network) -> None:
    layer = trained.weights["0.weight"]
    units = layer[:MOST_UNITS_SHOWN, :, None]
    st.markdown(
        f"The first layer's weights for {len(units)} of {count(len(layer), 'hidden unit')}, laid "
        "out like the pixels. Ink on blue excites a unit, and ink on red holds it back."
    )
    strength = np.abs(units) / np.abs(units).max(axis=1, keepdims=True).clip(1e-30)
    colour = np.where(units > 0, ImageColor.getrgb(MODEL), ImageColor.getrgb(THIS_STEP))
    pictures = (255 + strength * (colour - 255)).astype(np.uint8)
    _gallery(pictures, (f"unit {unit + 1}" for unit in range(len(units))))


def _pad(trained: Network) -> None:
    def keep(drawing: dict[str, Any]) -> None:
        st.session_state["strokes"] = drawing["strokes"]

    strokes = st.session_state.get("strokes", [])
    pad, seen, answer = st.columns([3, 2, 5])
    with pad:
        mount("pad", strokes, "pad", keep)
    if not strokes:
        seen.markdown(
            "Draw one digit with the mouse or a finger, or with Space and the arrow keys."
        )
    elif sum(map(len, strokes)) > MOST_POINTS_DRAWN:
        seen.warning(
            f"The pad takes {MOST_POINTS_DRAWN:,} points at most. Clear it and draw again."
        )
    else:
        image = like_mnist(ink(strokes))
        scores = trained.problem().predict(torch.from_numpy(image).view(1, 784))
        probabilities = scores.softmax(dim=1)[0].numpy()
        with seen:
            st.metric("Read as", str(probabilities.argmax()))
            _gallery([image], ["What the network sees"])
            st.markdown("Fitted into 20 × 20 pixels and centred by mass, as MNIST's digits were.")
        with answer:
            mount("chart", probability_scene(probabilities), "probabilities")


def _gallery(images: Iterable[Array], captions: Iterable[str]) -> None:
    """Small pictures, enlarged without blur. Each is 784 bytes, or 28×28×3 in colour."""
    figures = [
        f'<figure><img src="{_data_url(image)}" alt="28 by 28 pixels">'
        f"<figcaption>{caption}</figcaption></figure>"
        for image, caption in zip(images, captions, strict=True)
    ]
    st.html(f'<div class="lab-gallery">{"".join(figures)}</div>')


def _data_url(pixels: Array) -> str:
    file = io.BytesIO()
    Image.fromarray(np.squeeze(pixels.reshape(28, 28, -1))).save(file, "png")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
