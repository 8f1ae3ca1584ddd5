"""The data that ships with the app. Credits are in README.md."""

import gzip
from functools import cache
from pathlib import Path
from typing import Literal

import torch
from torch import Tensor

FOLDER = Path(__file__).parent
IRIS_FILE = FOLDER / "iris.csv"


@cache
def mnist(part: Literal["train", "t10k"]) -> tuple[Tensor, Tensor]:
    """Images as 28 × 28 bytes, a quarter of the memory that floats would take, and labels."""
    images = _read_idx(f"{part}-images-idx3-ubyte.gz", header_bytes=16)
    labels = _read_idx(f"{part}-labels-idx1-ubyte.gz", header_bytes=8)
    return images.view(-1, 28, 28), labels.long()


def _read_idx(name: str, header_bytes: int) -> Tensor:
    content = bytearray(gzip.decompress((FOLDER / "mnist" / name).read_bytes()))
    return torch.frombuffer(content, dtype=torch.uint8, offset=header_bytes)
