"""A look into a convolutional network, and a digit that slides past it and a dense one."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from core.lessons.mnist.feature_maps import Layer, feature_maps
from core.lessons.mnist.lesson import CONVOLUTION, LESSON
from core.lessons.mnist.readings import SHIFTS, accuracies_when_moved, read_moved_digit
from core.lessons.mnist.settings import MODELS, MnistSettings
from core.lessons.mnist.shifts import IMAGES_MOVED
from core.training.snapshots import Snapshot
from jobs.computation import Computation
from jobs.request import Priority
from ui.charts.parts import Json
from ui.lessons.mnist.choosing import chosen_digit
from ui.lessons.mnist.pictures import SIGN_COLOURS, picture_url
from ui.lessons.mnist.tabs import Network, State
from ui.widgets.component import mount
from ui.widgets.waiting import result_of
from ui.workspace import trained
from ui.workspace.differences import describe, differences

PRESETS = {"conv": CONVOLUTION, "dense": LESSON.default}
KINDS = {"conv": "a convolutional network", "dense": "a dense network"}
TITLES = {
    "image": "The image",
    "convolution": "Convolution: {count} filters make {count} maps of {side} × {side}",
    "pooling": "Pooling, then ReLU: {side} × {side}",
    "scores": "Scores: it reads a {highest}",
}


def convolution_tabs(state: State) -> dict[str, Callable[[], None]]:
    return {"Feature maps": partial(_feature_maps, state), "Slide": partial(_slide, state)}


def _feature_maps(state: State) -> None:
    network = _networks(state).get("conv")
    if network is None:
        _offer_training(state, ["conv"])
        return
    digit = chosen_digit("maps")
    if digit is None:
        return
    key, is_drawn = (network, repr(digit)), not isinstance(digit, int)
    work = Computation(feature_maps, network, digit, seconds=0.1, private=is_drawn, key=key)
    if layers := result_of(state, "feature maps", work, "Passing it through the layers"):
        content = {"layers": [_layer_json(layer) for layer in layers], "colours": SIGN_COLOURS}
        mount("feature_maps", content, "feature maps")


def _layer_json(layer: Layer) -> Json:
    count, side, _ = layer.maps.shape
    title = TITLES[layer.kind].format(count=count, side=side, highest=layer.maps.argmax())
    arrays = {"maps": layer.maps, "weight": layer.weight, "bias": layer.bias}
    rounded = {name: np.round(array, 4) for name, array in arrays.items() if array is not None}
    return {"kind": layer.kind, "title": title} | rounded


def _slide(state: State) -> None:
    by_model = _networks(state)
    if missing := [model for model in MODELS if model not in by_model]:
        _offer_training(state, missing)
    networks = tuple(by_model[model] for model in MODELS if model in by_model)
    digit = chosen_digit("slide") if networks else None
    if digit is None:
        return
    scoring = Computation(accuracies_when_moved, networks, seconds=1)
    accuracies = result_of(state, "moved digits", scoring, "Moving digits", Priority.NORMAL)
    key, is_drawn = (networks, repr(digit)), not isinstance(digit, int)
    work = Computation(read_moved_digit, networks, digit, seconds=0.1, private=is_drawn, key=key)
    reading = result_of(state, "moved digit", work, "Reading it")
    if reading is None or accuracies is None:
        return
    images, probabilities = reading
    content = {
        "shifts": list(SHIFTS),
        "images": [picture_url(image) for image in images],
        "networks": [
            {
                "name": MODELS[network.settings.model],
                "settings": _training_of(network, networks),
                "probabilities": answers.round(4),
                "accuracies": accuracy,
                "imagesScored": min(IMAGES_MOVED, network.settings.validation_size),
            }
            for network, answers, accuracy in zip(networks, probabilities, accuracies, strict=True)
        ],
    }
    mount("slide", content, "slide")


def _training_of(network: Network, networks: tuple[Network, ...]) -> str:
    """Whatever else differs between the networks may also be why one of them does better."""
    differing = differences(*(one.settings for one in networks))
    text = describe(network.settings, [name for name in differing if name != "model"])
    if network.updates_done < network.settings.total_updates:
        return f"{text} (stopped early)".strip()
    return text


def _networks(state: State) -> dict[str, Network]:
    """For each model, the first network on screen that has been trained."""
    state.page_shows_run = True
    with state.lock:
        playback, current = state.playback, trained.snapshot(state)
        if playback is None or not playback.ended:
            return {}
        networks = {current.settings.model: current} if current else {}
        runs = zip(playback.experiment.compared, playback.jobs, playback.histories(), strict=False)
        for settings, job, history in runs:
            if history.finished and job.weights:
                network = Snapshot(settings, settings.total_updates, job.weights)
                networks.setdefault(settings.model, network)
    return networks


def _offer_training(state: State, models: list[str]) -> None:
    if state.playback and not state.playback.ended:
        st.markdown("This appears when the training has ended.")
        return
    st.markdown(f"This needs {' and '.join(KINDS[model] for model in models)} on the chart.")
    st.button(
        "Train both" if len(models) > 1 else f"Train {KINDS[models[0]]}",
        on_click=_train,
        args=(state, models),
        help="Your own run stays beside it.",
    )


def _train(state: State, models: list[str]) -> None:
    """Before any run, the visitor's own settings stand for their model in place of its preset."""
    with state.lock:
        shown: MnistSettings = state.playback.settings if state.playback else state.settings
        for model in models:
            if state.playback or model != shown.model:
                state.move_on(shown, PRESETS[model])
                shown = PRESETS[model]
        state.wants_training = True
