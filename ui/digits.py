"""What a trained MNIST network makes of the validation images."""

import base64
import io
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import streamlit as st
from PIL import Image

from core import datasets
from core.history import Array
from core.lessons.mnist import MnistSettings
from ui.live import Trained

SAMPLES = 20


def samples(settings: MnistSettings, trained: Trained[Any] | None) -> None:
    images, labels = datasets.mnist("train")
    first = (trained.curve.settings if trained else settings).first_validation_row
    images, labels = images[first : first + SAMPLES], labels[first : first + SAMPLES]
    if trained is None:
        st.markdown("Some validation images. After a run, the network's readings appear here.")
        gallery(images.numpy(), [f"a {label}" for label in labels.tolist()])
        return
    confidence, read = trained.problem().predict(images).softmax(dim=1).max(dim=1)
    st.markdown(f"The network reads {int((read == labels).sum())} of these {SAMPLES} correctly.")
    gallery(images.numpy(), map(reading, labels.tolist(), read.tolist(), confidence.tolist()))


def reading(label: int, read: int, confidence: float) -> str:
    mark = "✓" if read == label else f"✗ it is {label}"
    return f"{read} ({confidence:.0%}) {mark}"


def gallery(images: Sequence[Array] | Array, captions: Iterable[str]) -> None:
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
