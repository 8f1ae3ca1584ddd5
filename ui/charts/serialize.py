"""The one place where numbers leave for the browser."""

from typing import Any

import numpy as np
import orjson


def to_json(content: Any) -> bytes:
    """NaN and infinity become null."""
    return orjson.dumps(content, default=np.ndarray.tolist, option=orjson.OPT_SERIALIZE_NUMPY)
