"""Small pictures, sent inside a page or a scene."""

import base64
import io

from PIL import Image


def data_url(picture: Image.Image) -> str:
    file = io.BytesIO()
    picture.save(file, "png")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
