"""Records, weights and data as files."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np
import torch

from core import datasets
from core.training.history import History
from core.training.run import Weights, as_state_dict
from core.training.settings import RunSettings
from core.tables.dataset import Dataset

SCORES = ("loss", "accuracy", "validation_loss", "validation_accuracy", "test_loss", "x", "y", "m")


def history_csv(runs: Sequence[tuple[str, RunSettings, History]]) -> bytes:
    """A row for each update, and one before the first. An epoch's last row has its scores."""
    scores = [name for name in SCORES if any(name in history.epochs for *_, history in runs)]

    def rows() -> Iterator[list[object]]:
        for label, settings, history in runs:
            rates, losses = ([None, *history.updates[name].tolist()] for name in ("lr", "loss"))
            columns: list[list[float]] = [
                history.epochs[name].tolist() if name in history.epochs else [] for name in scores
            ]
            for update, (lr, loss) in enumerate(zip(rates, losses, strict=True)):
                epoch, part = divmod(update, settings.updates_per_epoch)
                ended = [
                    column[epoch] if not part and epoch < len(column) else None
                    for column in columns
                ]
                yield [label, update, epoch + bool(part), lr, loss, *ended]

    return _csv(["run", "update", "epoch", "lr", "batch_loss", *scores], rows())


def table_csv(data: Dataset) -> bytes:
    """The rows and columns that were trained on, in one plain notation."""
    variables = [*data.features, data.target]
    columns = [
        [variable.labels[i] for i in variable.values]
        if variable.labels
        else variable.values.tolist()
        for variable in variables
    ]
    return _csv([variable.name for variable in variables], zip(*columns, strict=True))


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in chain([header], rows))
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _as_text(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@", "'"))
    return f"'{cell}" if risky else cell


def state_dict(weights: Weights) -> bytes:
    file = io.BytesIO()
    torch.save(as_state_dict(weights), file)
    return file.getvalue()


@cache
def mnist_npz() -> bytes:
    """Laid out as Keras's own mnist.npz is, so either file serves."""
    train, test, file = datasets.mnist("train"), datasets.mnist("t10k"), io.BytesIO()
    np.savez_compressed(
        file,
        x_train=train.inputs.view(-1, 28, 28),
        y_train=train.targets.byte(),
        x_test=test.inputs.view(-1, 28, 28),
        y_test=test.targets.byte(),
    )
    return file.getvalue()
