"""Each file of the Export menu against the call that writes it, and the script against a loop."""

import io
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from playwright.sync_api import Page

from benchmarks.pages import button, settle
from benchmarks.peers import ONE_STEP, bare_loop
from benchmarks.report import compare, seconds_of
from core.export.script import notebook, script
from core.lessons.base import Lesson
from core.training.settings import RunSettings


def measure(page: Page, lesson: Lesson[Any], settings: RunSettings) -> None:
    """The page has finished the run of these settings."""
    button(page, "Export").click()
    settle(page)
    with tempfile.TemporaryDirectory() as folder:
        for label in ("script", "notebook", "history", "weights", *lesson.program.data_files):
            began = time.perf_counter()
            with page.expect_download() as arriving:
                button(page, f"Download {label}").dispatch_event("click")
            file = Path(folder, arriving.value.suggested_filename)
            arriving.value.save_as(file)
            ours = time.perf_counter() - began
            name, write = _bare_writer(file, lesson, settings)
            compare(f"downloading {file.name}", ours, name, seconds_of(write))
        ours = _python(folder, f"{lesson.name}.py")
        bare = _python(folder, "-c", ONE_STEP) + seconds_of(partial(bare_loop, settings))
        compare(f"running {lesson.name}.py", ours, "importing PyTorch and a bare loop", bare)


def _bare_writer(
    file: Path, lesson: Lesson[Any], settings: RunSettings
) -> tuple[str, Callable[[], object]]:
    match file.suffix:
        case ".csv":
            return "pandas", pd.read_csv(file).to_csv
        case ".pt":
            return "torch.save", partial(torch.save, torch.load(file), io.BytesIO())
        case ".npz":
            return "NumPy", partial(np.savez_compressed, io.BytesIO(), **np.load(file))
    write = script if file.suffix == ".py" else notebook
    return "its template", partial(write, lesson.program, settings, settings.total_epochs, False)


def _python(folder: str, *arguments: str) -> float:
    command = [sys.executable, *arguments]
    return seconds_of(partial(subprocess.run, command, cwd=folder, check=True, capture_output=True))
