"""Records and weights as files."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import torch

from core.formatting import spreadsheet_text
from core.steps import Steps
from core.training.history import History, Weights
from core.training.settings import RunSettings

CELLS_PER_STEP = 40_000

Run = tuple[str, RunSettings, History]  # with its label first
Row = Sequence[object]


def history_csv(columns: Sequence[str], runs: Sequence[Run]) -> Steps[bytes]:
    """A row for each update, and one before the first. An epoch's last row has its scores."""
    histories = [history for _, _, history in runs]
    scores = [name for name in columns if any(name in history.epochs for history in histories)]
    header = ["run", "update", "epoch", "lr", "batch_loss", *scores]
    rows = chain.from_iterable(_history_rows(run, scores) for run in runs)
    row_count = sum(history.updates.rows + 1 for history in histories)
    return (yield from write_csv(header, rows, row_count))


def _history_rows(run: Run, scores: list[str]) -> Iterator[Row]:
    label, settings, history = run
    updates_per_epoch = settings.updates_per_epoch
    rates, losses = ([None, *history.updates[name].tolist()] for name in ("lr", "loss"))
    columns: list[list[float]] = [
        history.epochs[name].tolist() if name in history.epochs else [] for name in scores
    ]
    for update, (lr, loss) in enumerate(zip(rates, losses, strict=True)):
        epochs_done, updates_since = divmod(update, updates_per_epoch)
        ends_epoch = updates_since == 0
        epoch = epochs_done if ends_epoch else epochs_done + 1
        cells = [
            column[epoch] if ends_epoch and epoch < len(column) else None for column in columns
        ]
        yield [label, update, epoch, lr, loss, *cells]


def write_csv(header: Sequence[str], rows: Iterable[Row], row_count: int) -> Steps[bytes]:
    file = io.BytesIO()
    # Without the mark that "-sig" adds, Excel garbles accents.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(map(spreadsheet_text, header))
    rows_per_step = max(CELLS_PER_STEP // len(header), 1)
    for done, row in enumerate(rows, start=1):
        writer.writerow(map(spreadsheet_text, row))
        if done % rows_per_step == 0:
            yield done / row_count
    text.flush()
    return file.getvalue()


def state_dict(weights: Weights) -> bytes:
    file = io.BytesIO()
    torch.save({name: torch.tensor(values) for name, values in weights.items()}, file)
    return file.getvalue()
