"""The example tables, each with a picture of its rows."""

import base64
import csv
import io
from functools import cache, partial

import numpy as np
import streamlit as st

from core.lessons.own_data.examples import EXAMPLES, Example
from core.tables.load import Reading
from ui.charts.parts import CLASSES, MODEL, padded
from ui.lessons.own_data.upload import File, State, Upload

WIDTH, HEIGHT = 220, 170
# Around a centre that has been moved to. Shapes tell classes apart where colours do not.
SHAPES = {
    "circle": "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "square": "m-3.5-3.5h7v7h-7z",
    "diamond": "m0-5l5 5l-5 5l-5-5z",
}


def show(state: State) -> None:
    def take(example: Example) -> None:
        file = File(example.file_name, example.content(), Reading(), example.preset)
        state.extra(Upload).receive(state, file)

    with st.container(horizontal=True, key="examples"):
        for name, example in EXAMPLES.items():
            label = "Use an example" if name == "iris" else f"Use the {example.title.lower()}"
            with st.container(border=True, gap="xsmall", height="stretch"):
                st.html(_picture(example))
                st.markdown(f"**{example.title}**  \n{example.teaser}")
                st.button(label, on_click=partial(take, example), width="stretch")


@cache
def _picture(example: Example) -> str:
    """A numeric target against its feature, or else the last two features, marked by class."""
    names, *rows = csv.reader(io.StringIO(example.content().decode()))
    cells = np.array(rows)
    if len(names) == 2:
        across, up, labels, looks = 0, 1, np.zeros(len(cells)), [(MODEL, "circle")]
        alt = f"{names[up]} against {names[across]}"
    else:
        across, up, labels, looks = -3, -2, cells[:, -1], list(CLASSES)
        alt = f"{names[up]} against {names[across]}, marked by {names[-1]}"
    x, y = cells[:, across].astype(float), cells[:, up].astype(float)
    x, y = np.interp(x, padded(x), [0, WIDTH]), np.interp(y, padded(y), [HEIGHT, 0])
    paths = []
    for label, (colour, shape) in zip(np.unique(labels), looks, strict=False):
        places = zip(x[labels == label], y[labels == label], strict=True)
        marks = "".join(f"M{left:.0f} {top:.0f}{SHAPES[shape]}" for left, top in places)
        paths.append(f'<path d="{marks}" fill="{colour}"/>')
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">'
        f"{''.join(paths)}</svg>"
    )
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{example.title}: {alt}.">'
