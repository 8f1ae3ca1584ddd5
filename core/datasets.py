"""The data that ships with the app. Credits are in data/README.md."""

import gzip
from functools import cache
from pathlib import Path
from typing import Literal

import torch

from core.problem import Examples

FOLDER = Path(__file__).parent / "data"


@cache
def mnist(part: Literal["train", "t10k"]) -> Examples:
    """Images as rows of 784 bytes, a quarter of the memory that floats would take."""
    images = _read_idx(f"{part}-images-idx3-ubyte.gz", header_bytes=16)
    labels = _read_idx(f"{part}-labels-idx1-ubyte.gz", header_bytes=8)
    return Examples(images.view(-1, 784), labels.long())


def _read_idx(name: str, header_bytes: int) -> torch.Tensor:
    content = bytearray(gzip.decompress((FOLDER / "mnist" / name).read_bytes()))
    return torch.frombuffer(content, dtype=torch.uint8, offset=header_bytes)
