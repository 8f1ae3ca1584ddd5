"""The data that ships with the app. Credits are in data/README.md."""

import csv
import gzip
from functools import cache
from pathlib import Path
from typing import Literal

import torch

from core.problem import Examples
from core.turns import one_at_a_time

FOLDER = Path(__file__).parent / "data"
IRIS_FILE = FOLDER / "iris.csv"
SPECIES = ("setosa", "versicolor", "virginica")


@one_at_a_time
@cache
def mnist(part: Literal["train", "t10k"]) -> Examples:
    """Images as rows of 784 bytes, a quarter of the memory that floats would take."""
    images = _read_idx(f"{part}-images-idx3-ubyte.gz", header_bytes=16)
    labels = _read_idx(f"{part}-labels-idx1-ubyte.gz", header_bytes=8)
    return Examples(images.view(-1, 784), labels.long())


@cache
def iris() -> Examples:
    """Four measurements in centimetres, and the index of the species."""
    _, *rows = csv.reader(IRIS_FILE.read_text(encoding="utf-8").splitlines())
    measurements = torch.tensor([[float(cell) for cell in row[:4]] for row in rows])
    return Examples(measurements, torch.tensor([SPECIES.index(row[4]) for row in rows]))


def _read_idx(name: str, header_bytes: int) -> torch.Tensor:
    content = bytearray(gzip.decompress((FOLDER / "mnist" / name).read_bytes()))
    return torch.frombuffer(content, dtype=torch.uint8, offset=header_bytes)
