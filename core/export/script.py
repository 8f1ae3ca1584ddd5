"""A standalone PyTorch program that reproduces a run, as a script or as a notebook."""

import inspect
import re
import sys
from collections.abc import Callable, Mapping
from textwrap import indent
from typing import Any

import nbformat

from core import schedulers
from core.export.recipes import Recipe, recipe_for
from core.training.optimizers import OPTIMIZERS, optimizer_arguments
from core.training.schedulers import SCHEDULERS, planned_updates
from core.training.settings import RunSettings

PLOT = """\
import matplotlib.pyplot as plt

plt.plot(range(1, len(losses) + 1), losses)
plt.xlabel("{unit}")
plt.ylabel("loss")
plt.show()"""


def script(settings: RunSettings, epochs: int, with_test: bool = False) -> str:
    """`epochs` is how far the run got, which is short of its plan if it was stopped."""
    recipe = recipe_for(settings)
    sections = _sections(settings, recipe, epochs, with_test)
    return (
        f'"""{_introduction(recipe)}"""\n\n'
        + re.sub("\n{4,}", "\n\n\n", "\n\n".join(sections))
        + "\n"
    )


def notebook(settings: RunSettings, epochs: int, with_test: bool = False) -> str:
    recipe, v4 = recipe_for(settings), nbformat.v4
    code = [*_sections(settings, recipe, epochs, with_test), PLOT.format(unit=settings.unit)]
    cells = [v4.new_markdown_cell(f"# {_introduction(recipe)}")]
    cells += [v4.new_code_cell(section.strip()) for section in code]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return str(nbformat.writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})))


def _introduction(recipe: Recipe) -> str:
    needs = "".join(f"\n\nRun it in the folder that holds {name}.\n" for name in recipe.files)
    return f"{recipe.title}.{needs}"


def _sections(settings: RunSettings, recipe: Recipe, epochs: int, with_test: bool) -> list[str]:
    scheduler = SCHEDULERS[settings.scheduler]
    optimizer = OPTIMIZERS[settings.optimizer].torch_class
    setup = f"optimizer = {_call('torch.optim.', optimizer, recipe.parameters, optimizer_arguments(settings))}"
    own_class = ""
    if scheduler.torch_class:
        prefix = "torch.optim.lr_scheduler."
        if inspect.getmodule(scheduler.torch_class) is schedulers:
            own_class, prefix = f"\n{_source(scheduler.torch_class)}\n\n", ""
        arguments = scheduler.arguments(settings)
        setup += f"\nscheduler = {_call(prefix, scheduler.torch_class, 'optimizer', arguments)}"
    imports = [*recipe.imports, "import torch", *["import math"] * ("math." in own_class)]
    return [
        _import_block(imports)
        + "\n\ntorch.set_num_threads(1)  # more threads would round differently",
        "\n" * recipe.data.startswith("def") + recipe.data,
        recipe.model,
        own_class + setup,
        loop(settings, recipe, epochs),
        _lines(recipe.results, recipe.test_results * with_test),
    ]


def loop(settings: RunSettings, recipe: Recipe, epochs: int) -> str:
    entry = SCHEDULERS[settings.scheduler]
    advances = entry.advances if entry.torch_class else None
    per_update = "scheduler.step()"
    if epochs > settings.length:
        per_update = (
            f"if scheduler.last_epoch < {planned_updates(settings) - 1}:  # then hold the last rate\n"
            "    scheduler.step()"
        )
    update = _lines(
        "optimizer.zero_grad()"
        if settings.clears_gradients
        else "# optimizer.zero_grad() is left out",
        recipe.forward,
        "loss.backward()",
        "optimizer.step()",
        per_update * (advances == "update"),
        recipe.after_update,
    )
    epoch = _lines(
        recipe.before_batches,
        _nested(recipe.batches, update) if recipe.batches else update,
        recipe.epoch_loss,
        "scheduler.step()" * (advances == "epoch"),
        f"scheduler.step({recipe.watched})" * (advances == "loss"),
    )
    return "losses = []\n" + _nested(f"for {settings.unit} in range({epochs}):", epoch)


def _source(own_class: Callable[..., Any]) -> str:
    return re.sub(r"  # type: .*", "", inspect.getsource(own_class))


def _import_block(imports: list[str]) -> str:
    imports = sorted(imports, key=lambda line: (line.startswith("from"), line))
    standard = [line for line in imports if line.split()[1] in sys.stdlib_module_names]
    others = [line for line in imports if line not in standard]
    return "\n\n".join(filter(None, ["\n".join(standard), "\n".join(others)]))


def _call(prefix: str, callee: Callable[..., Any], first: str, arguments: Mapping[str, Any]) -> str:
    listed = [first, *(f"{name}={value!r}" for name, value in arguments.items())]
    return f"{prefix}{callee.__name__}({', '.join(listed)})"


def _lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def _nested(head: str, body: str) -> str:
    return f"{head}\n{indent(body, '    ')}"
