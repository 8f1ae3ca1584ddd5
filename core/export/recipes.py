"""Each lesson's part of an exported script: its data, its model and its results.

Text from a visitor enters a script only through `repr`, and a formula only as its parsed tree.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial, singledispatch
from itertools import pairwise
from textwrap import dedent

from core import datasets
from core.export import files
from core.lessons import five_steps
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.five_steps.settings import FiveStepsSettings
from core.lessons.iris.settings import ACTIVATIONS, IrisSettings
from core.lessons.mnist.settings import MnistSettings
from core.lessons.own_data.settings import OwnDataSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.training.settings import RunSettings


@dataclass(frozen=True)
class Recipe:
    title: str
    data: str
    model: str
    forward: str = "predictions = model(inputs)\nloss = loss_fn(predictions, targets)"
    batches: str = ""  # the head of the inner loop, if an epoch has several updates
    before_batches: str = ""
    after_update: str = ""
    epoch_loss: str = (
        "with torch.no_grad():\n    losses.append(loss_fn(model(inputs), targets).item())"
    )
    watched: str = "losses[-1]"
    results: str = ""
    test_results: str = ""
    parameters: str = "model.parameters()"
    imports: tuple[str, ...] = ("from torch import nn",)
    files: dict[str, Callable[[], bytes]] = field(default_factory=dict)


@singledispatch
def recipe_for(settings: RunSettings) -> Recipe:
    raise NotImplementedError


@recipe_for.register
def _descent(settings: DescentSettings) -> Recipe:
    landscape = settings.landscape
    names = "xy"[: len(landscape.ranges)]
    point = ", ".join(names)
    return Recipe(
        title="Gradient descent on a formula",
        data=f"def f({point}):\n    return {landscape.expression.python()}\n",
        model="\n".join(
            f"{name} = torch.tensor({start!r}, dtype=torch.float64, requires_grad=True)"
            for name, start in zip(names, settings.start_point, strict=True)
        ),
        parameters=f"[{point}]",
        forward=f"loss = f({point})",
        epoch_loss=f"losses.append(f({point}).item())",
        results="\n".join(
            [
                *(_report(f"Final {name}", f"{name}.item()") for name in names),
                _report("Final f(x)", f"f({point}).item()"),
            ]
        ),
        imports=(),
    )


@recipe_for.register
def _slope(settings: SlopeSettings) -> Recipe:
    return Recipe(
        title="Fit y = m * x, one random point at a time",
        data=f"x = torch.arange(10.0).unsqueeze(1)\ny = 2 * x\npoints = random.Random({settings.seed})",
        model=f"torch.manual_seed({settings.seed})\nm = torch.randn((1, 1), requires_grad=True)\n"
        f"loss_fn = nn.{'L1Loss' if settings.loss == 'l1' else 'MSELoss'}()",
        parameters="[m]",
        before_batches="i = [points.randint(0, 9)]",
        forward="predictions = x[i] * m\nloss = loss_fn(predictions, y[i])",
        epoch_loss="losses.append(loss_fn(x * m, y).item())",
        watched="losses[-1]" if settings.watch == "all" else "loss.item()",
        results=_report("Slope", "m.item()"),
        imports=("import random", "from torch import nn"),
    )


@recipe_for.register
def _five_steps(settings: FiveStepsSettings) -> Recipe:
    orders = {
        "given": "torch.arange(4)",
        "reversed": "torch.arange(4).flip(0)",
        "shuffled": "torch.randperm(4)",
    }
    return Recipe(
        title="Predict a day's sales from temperature and humidity",
        data=_block(f"""
            torch.set_default_dtype(torch.float64)
            inputs = torch.tensor({five_steps.WEATHER})
            targets = torch.tensor({[[float(sales)] for sales in five_steps.SALES]})
            test_input = torch.tensor({five_steps.TEST_WEATHER})
            test_target = torch.tensor([{five_steps.TEST_SALES}.0])"""),
        model=_block("""
            model = nn.Linear(2, 1)
            nn.init.constant_(model.weight, 0.5)
            nn.init.zeros_(model.bias)
            loss_fn = nn.MSELoss()""")
        + f"\ntorch.manual_seed({settings.seed})" * settings.uses_chance,
        batches=f"for rows in {orders[settings.order]}.split({settings.batch_size}):",
        forward=_ON_ROWS,
        results="\n".join(
            [
                "prediction = model(test_input)",
                _report("Test prediction", "prediction.item()"),
                _report("Test loss", "loss_fn(prediction, test_target).item()"),
            ]
        ),
    )


def iris_data(settings: IrisSettings) -> str:
    return _block(f"""
        table = np.loadtxt("iris.csv", delimiter=",", skiprows=1, dtype=str)
        measurements = table[:, :4].astype("float32")
        species = np.unique(table[:, 4], return_inverse=True)[1]
        test, train = np.split(np.random.RandomState({settings.split_seed}).permutation(150), [20])""")


@recipe_for.register
def _iris(settings: IrisSettings) -> Recipe:
    squared, activation = (
        settings.loss == "mse",
        f"nn.{ACTIVATIONS[settings.activation].__name__}()",
    )
    layers = _layers(settings.widths, [activation], "" if settings.bias else ", bias=False")
    return Recipe(
        title="Tell three species of iris apart",
        data=iris_data(settings)
        + "\ninputs, labels = torch.tensor(measurements[train]), torch.tensor(species[train])\n"
        + f"targets = {'nn.functional.one_hot(labels, 3).float()' if squared else 'labels'}",
        model=_sequential(layers + ["nn.Sigmoid()"] * squared)
        + "\n"
        + _block(f"""
            draw = np.random.RandomState({settings.seed})
            with torch.no_grad():
                for layer in model[::2]:
                    layer.weight.copy_(torch.tensor(draw.normal(0, 0.5, layer.weight.T.shape).T))""")
        + "\n        layer.bias.zero_()" * settings.bias
        + (
            "\n\n\ndef loss_fn(outputs, targets):\n    return nn.functional.mse_loss(outputs, targets) / 2\n"
            if squared
            else "\nloss_fn = nn.CrossEntropyLoss()"
        ),
        results="\n".join([_ACCURACY, _TRAINING_LOSS, _accuracy("Training", "inputs", "labels")]),
        test_results=_accuracy(
            "Test", "torch.tensor(measurements[test])", "torch.tensor(species[test])"
        ),
        imports=("import numpy as np", "from torch import nn"),
        files={"iris.csv": datasets.IRIS_FILE.read_bytes},
    )


@recipe_for.register
def _mnist(settings: MnistSettings) -> Recipe:
    size, held_back = settings.training_rows, settings.first_validation_row
    orders = {
        "shuffled": "torch.randperm(len(inputs))",
        "given": "torch.arange(len(inputs))",
        "sorted": "targets.argsort(stable=True)",
    }
    between = ["nn.ReLU()", *[f"nn.Dropout({settings.dropout})"] * bool(settings.dropout)]
    return Recipe(
        title="Read handwritten digits (MNIST: LeCun, Cortes and Burges, CC BY-SA 3.0)",
        data=_block(f"""
            mnist = np.load("mnist.npz")
            images = torch.tensor(mnist["x_train"]).flatten(1) / 255
            labels = torch.tensor(mnist["y_train"]).long()
            inputs, targets = images[:{size}], labels[:{size}]
            validation = images[{held_back}:], labels[{held_back}:]"""),
        model=f"torch.manual_seed({settings.seed})\n{_sequential(_layers(settings.widths, between))}\n"
        "loss_fn = nn.CrossEntropyLoss()",
        before_batches="loss_sum = correct = 0",
        batches=f"for rows in {orders[settings.order]}.split({settings.batch_size}):",
        forward=_ON_ROWS,
        after_update="loss_sum += loss.item() * len(rows)\n"
        "correct += (predictions.argmax(1) == targets[rows]).sum().item()",
        epoch_loss="losses.append(loss_sum / len(inputs))",
        results="\n".join(
            [
                _ACCURACY,
                "model.eval()",
                _TRAINING_LOSS,
                _report("Training accuracy", "correct / len(inputs)", ".2%"),
                _report("Validation accuracy", "accuracy(*validation)", ".2%"),
            ]
        ),
        test_results='test = torch.tensor(mnist["x_test"]).flatten(1) / 255, torch.tensor(mnist["y_test"])\n'
        + _report("Test accuracy", "accuracy(*test)", ".2%"),
        imports=("import numpy as np", "from torch import nn"),
        files={"mnist.npz": files.mnist_npz},
    )


@recipe_for.register
def _own_data(settings: OwnDataSettings) -> Recipe:
    data, held_out = settings.data, settings.held_out_rows
    classify = bool(data.target.labels)
    lines = [
        'with open("table.csv", encoding="utf-8-sig", newline="") as file:',
        "    _, *table = csv.reader(file)",
        "columns = list(zip(*table))",
        _NUMBERS * any(not column.labels for column in (*data.features, data.target)),
        _CATEGORIES * any(column.labels for column in (*data.features, data.target)),
        "\nx = np.hstack([",
        *(
            f"    {'one_hot' if column.labels else 'numbers'}(columns[{i}]),  # {column.name!a}"
            for i, column in enumerate(data.features)
        ),
        "])",
        f"y = {'one_hot(columns[-1]).argmax(1)' if classify else 'numbers(columns[-1])'}  # {data.target.name!a}",
        f"order = np.random.RandomState({settings.split_seed}).permutation(len(x))",
        f"test, validation, train = np.split(order, [{held_out}, {2 * held_out}])"
        if held_out
        else "train = order  # too few rows to hold any out",
    ]
    in_file_units = ""
    if settings.scale:
        lines.append(
            "x = (x - x[train].mean(0)) / np.where(np.ptp(x[train], axis=0), x[train].std(0), 1)"
        )
    if settings.scale and not classify:
        lines.append(
            "spread = y[train].std() if np.ptp(y[train]) else 1\ny = (y - y[train].mean()) / spread"
        )
        in_file_units = " * spread**2"
    lines.append("x, y = torch.tensor(x), torch.tensor(y)\ninputs, targets = x[train], y[train]")

    def score(name: str, rows: str) -> str:
        if classify:
            return _accuracy(name, f"x[{rows}]", f"y[{rows}]")
        return _report(
            f"{name} loss", f"loss_fn(model(x[{rows}]), y[{rows}]).item(){in_file_units}"
        )

    results = [_ACCURACY, _TRAINING_LOSS] * classify + [score("Training", "train")]
    return Recipe(
        title="Train on your own table",
        data="\n".join(filter(None, lines)),
        model=f"torch.manual_seed({settings.seed})\n{_sequential(_layers(settings.widths, ['nn.ReLU()']))}.double()\n"
        f"loss_fn = nn.{'CrossEntropyLoss' if classify else 'MSELoss'}()",
        batches=f"for rows in torch.randperm(len(inputs)).split({settings.value('batch_size')}):",
        forward=_ON_ROWS,
        epoch_loss="with torch.no_grad():\n    epoch_loss = loss_fn(model(inputs), targets).item()\n"
        f"losses.append(epoch_loss{in_file_units})",
        watched="epoch_loss",
        results="\n".join(results + [score("Validation", "validation")] * bool(held_out)),
        test_results=score("Test", "test"),
        imports=("import csv", "import numpy as np", "from torch import nn"),
        files={"table.csv": partial(files.table_csv, data)},
    )


def _block(text: str) -> str:
    return dedent(text).strip("\n")


def _report(label: str, value: str, style: str = ".4f") -> str:
    return f'print(f"{label}: {{{value}:{style}}}")'


def _accuracy(name: str, inputs: str, labels: str) -> str:
    return _report(f"{name} accuracy", f"accuracy({inputs}, {labels})", ".2%")


def _layers(widths: list[int], between: list[str], options: str = "") -> list[str]:
    linear = [f"nn.Linear({fan_in}, {fan_out}{options})" for fan_in, fan_out in pairwise(widths)]
    return [layer for hidden in linear[:-1] for layer in (hidden, *between)] + linear[-1:]


def _sequential(layers: list[str]) -> str:
    return "model = nn.Sequential(\n" + "".join(f"    {layer},\n" for layer in layers) + ")"


_ON_ROWS = "predictions = model(inputs[rows])\nloss = loss_fn(predictions, targets[rows])"
_TRAINING_LOSS = _report("Training loss", "losses[-1]")
_ACCURACY = """
def accuracy(inputs, labels):
    return (model(inputs).argmax(1) == labels).sum().item() / len(labels)

"""
_NUMBERS = """

def numbers(column):
    return np.array(column, dtype=float)[:, None]
"""
_CATEGORIES = """

def one_hot(column):
    labels = list(dict.fromkeys(column))
    return np.eye(len(labels))[[labels.index(cell) for cell in column]]
"""
