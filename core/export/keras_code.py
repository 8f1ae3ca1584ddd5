"""The Iris and MNIST models as Keras's `compile` and `fit`."""

from core.export.recipes import iris_data
from core.lessons.iris.settings import IrisSettings
from core.lessons.mnist.settings import MnistSettings
from core.training.schedulers import SCHEDULERS, planned_updates

Network = IrisSettings | MnistSettings


def keras_code(settings: Network) -> str:
    program = _iris(settings) if isinstance(settings, IrisSettings) else _mnist(settings)
    return f"import keras\nimport numpy as np\n\n{program}\n"


def _iris(settings: IrisSettings) -> str:
    squared, options = settings.loss == "mse", "" if settings.bias else ", use_bias=False"
    layers = [_dense(settings, settings.hidden, settings.activation, options)] * settings.layers
    layers.append(_dense(settings, 3, "sigmoid" if squared else "softmax", options))
    loss = (
        "lambda y, p: keras.losses.mean_squared_error(y, p) / 2"
        if squared
        else '"categorical_crossentropy"'
    )
    return f"""\
{iris_data(settings)}
x, y = measurements[train], np.eye(3)[species[train]]

{_sequential(4, layers)}
draw = np.random.RandomState({settings.seed})
for layer in model.layers:
    layer.kernel.assign(draw.normal(0, 0.5, layer.kernel.shape))

{_compile_and_fit(settings, loss, ["batch_size=len(x)", "verbose=0"])}
print(model.evaluate(x, y, verbose=0, return_dict=True))"""


def _mnist(settings: MnistSettings) -> str:
    size, held_back = settings.training_rows, settings.first_validation_row
    hidden = [_dense(settings, settings.hidden, "relu")]
    hidden += [f"keras.layers.Dropout({settings.dropout})"] * bool(settings.dropout)
    sort = '\norder = y.argsort(kind="stable")\nx, y = x[order], y[order]'
    options = [
        f"batch_size={settings.batch_size}",
        f"shuffle={settings.order == 'shuffled'}",
        f"validation_data=(images[{held_back}:], labels[{held_back}:])",
    ]
    return f"""\
mnist = np.load("mnist.npz")
images = mnist["x_train"].reshape(-1, 784).astype("float32") / 255
labels = mnist["y_train"]
x, y = images[:{size}], labels[:{size}]{sort * (settings.order == "sorted")}

keras.utils.set_random_seed({settings.seed})
{_sequential(784, [*hidden * settings.layers, _dense(settings, 10, "softmax")])}

{_compile_and_fit(settings, '"sparse_categorical_crossentropy"', options)}"""


def _dense(settings: Network, units: int, activation: str, options: str = "") -> str:
    # Keras's own weight_decay is AdamW's kind. The other optimizers' kind is an L2 penalty.
    if (decay := settings.value("weight_decay")) and settings.optimizer != "adamw":
        penalty = f"keras.regularizers.L2({decay / 2})"
        options += f", kernel_regularizer={penalty}, bias_regularizer={penalty}"
    return f'keras.layers.Dense({units}, activation="{activation}"{options})'


def _sequential(inputs: int, layers: list[str]) -> str:
    return f"model = keras.Sequential([\n{_listed([f'keras.Input(({inputs},))', *layers])}])"


def _listed(items: list[str]) -> str:
    return "".join(f"    {item},\n" for item in items)


def _compile_and_fit(settings: Network, loss: str, options: list[str]) -> str:
    rate, callback = _schedule(settings)
    remark = ""
    if settings.scheduler != "constant" and rate == repr(settings.lr) and not callback:
        name = SCHEDULERS[settings.scheduler].label
        remark = f"# Keras has no ready-made “{name}” scheduler, so this rate stays constant.\n"
    compiled = [
        f"optimizer=keras.optimizers.{_optimizer(settings, rate)}",
        f"loss={loss}",
        'metrics=["accuracy"]',
    ]
    fitted = ["x", "y", f"epochs={settings.total_epochs}", *options]
    fitted += [f"callbacks=[keras.callbacks.{callback}]"] * bool(callback)
    return f"{remark}model.compile(\n{_listed(compiled)})\nhistory = model.fit(\n{_listed(fitted)})"


def _optimizer(settings: Network, rate: str) -> str:
    value = settings.value
    betas = f"beta_1={settings.beta1}, beta_2={value('beta2')}"
    return {
        "sgd": f"SGD({rate})",
        "momentum": f"SGD({rate}, momentum={settings.momentum})",
        "nesterov": f"SGD({rate}, momentum={settings.momentum}, nesterov=True)",
        "adagrad": f"Adagrad({rate}, initial_accumulator_value={settings.initial_sum})",
        "rmsprop": f"RMSprop({rate}, rho={value('beta2')})",
        "adam": f"Adam({rate}, {betas})",
        "adamw": f"AdamW({rate}, {betas}, weight_decay={value('weight_decay')})",
    }[settings.optimizer]


def _schedule(settings: Network) -> tuple[str, str]:
    """The optimizer's rate, and a callback: Keras has one or the other for most schedulers."""
    lr, value, updates = settings.lr, settings.value, planned_updates(settings)
    warmup, cosine = (
        max(1, round(value("warmup") * updates)),
        "keras.optimizers.schedules.CosineDecay",
    )
    rates = {
        "cosine": f"{cosine}({lr}, {updates})",
        "warmup_cosine": f"{cosine}(0.0, {max(updates - warmup, 1)}, warmup_target={lr}, warmup_steps={warmup})",
    }
    by_epoch = {
        "drop": f"{lr} if epoch < {value('drop_at')} else {value('final_lr')}",
        "step": f"{lr} * {settings.factor} ** (epoch // {value('every')})",
        "exponential": f"{lr} * {value('decay')} ** epoch",
    }
    callbacks = {
        name: f"LearningRateScheduler(lambda epoch, _: {rule})" for name, rule in by_epoch.items()
    }
    callbacks["plateau"] = (
        f'ReduceLROnPlateau("loss", factor={settings.factor}, patience={value("patience") + 1})'
    )
    return rates.get(settings.scheduler, repr(lr)), callbacks.get(settings.scheduler, "")
