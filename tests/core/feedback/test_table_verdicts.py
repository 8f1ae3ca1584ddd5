from pathlib import Path

import numpy as np
import pytest
import torch
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss

from benchmarks.verdicts import table_is_judged_rightly
from core.data import IRIS_FILE
from core.feedback.overfitting import overfitting_from
from core.lessons.own_data.settings import OwnDataSettings, starting_settings
from core.steps import finish
from core.tables.column import LARGEST, SMALLEST
from core.tables.dataset import Variable, make_dataset
from core.training.linear_fit import Whitened, lead_over_chance, least_squares, logistic_regression
from tests.core.feedback.asking import PRESETS, history_of, remedy_of, verdict_of
from tests.tables import HOUSES, MIXED, dataset_of

FILES = Path(__file__).parent.parent / "tables" / "files"


def started(table, preset="Linear model"):
    return starting_settings(PRESETS[preset].replace(table=table))[0]


def table_of(x, y, labels=None):
    features = [Variable(f"x{i}", column) for i, column in enumerate(x.T)]
    return finish(make_dataset(features, Variable("y", y, labels)))


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("clean", "Converged"),
        ("hostile-labels", "Converged"),
        ("small-units", "Converged"),
        ("noisy-labels", "Converged"),
        ("few-validation-rows", "Converged"),
        ("last-batch-of-one", "Converged"),
        ("nothing-to-learn", "Only guessing"),
    ],
)
def test_tables_with_default_settings(name, outcome):
    assert verdict_of(started(dataset_of((FILES / f"{name}.csv").read_bytes()))).outcome == outcome


def test_the_example_table_converges_on_its_species_and_on_a_length():
    flowers = dataset_of(IRIS_FILE.read_bytes())
    length, *others = flowers.features
    assert verdict_of(started(flowers)).outcome == "Converged"
    lengths = finish(make_dataset([*others, flowers.target], length))
    assert verdict_of(started(lengths)).outcome == "Converged"


def test_a_line_only_guesses_on_xor_and_is_offered_a_hidden_layer():
    x = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    line = started(table_of(x, (x[:, 0] * x[:, 1] > 0).astype(int), ["no", "yes"]))
    assert verdict_of(line).outcome == "Only guessing"
    network = remedy_of(line).settings
    assert network.layers == 1
    assert history_of(network).last("validation_accuracy") > 0.9


def test_a_network_that_memorises_noise_is_only_guessing():
    draw = np.random.default_rng(0)
    settings = started(table_of(draw.normal(size=(100, 6)), draw.normal(size=100)), "Small network")
    assert verdict_of(settings).outcome == "Only guessing"
    assert "fits the training rows" in verdict_of(settings).evidence


def test_a_network_overfits_a_noisy_line_and_the_mark_agrees():
    draw = np.random.default_rng(0)
    x = draw.normal(size=(300, 10))
    table = table_of(x, x[:, 0] + 0.7 * draw.normal(size=300))
    line, network = started(table), started(table, "Small network")
    assert (verdict_of(line).outcome, verdict_of(network).outcome) == ("Converged", "Overfitting")
    history = history_of(network)
    assert overfitting_from(history) == history.epochs["validation_loss"].argmin()
    assert overfitting_from(history_of(line)) is None


@pytest.mark.long
def test_generated_tables_agree_with_scikit_learn():
    assert all(table_is_judged_rightly(seed) for seed in range(8))


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(62, id="noise with lucky validation rows"),
        pytest.param(1046, id="noise that is still being fitted"),
        pytest.param(1049, id="a weak trend in few rows"),
        pytest.param(10_050, id="a rare label"),
        pytest.param(1061, id="a line that passes a lucky point"),
        pytest.param(1011, id="a few rows that a line parts"),
        pytest.param(10_040, id="a flat loss short of the best accuracy"),
    ],
)
@pytest.mark.long
def test_borderline_tables_agree_with_scikit_learn(seed):
    assert table_is_judged_rightly(seed)


def test_a_large_rise_on_a_few_validation_rows_is_mentioned():
    draw = np.random.default_rng(6)
    x = draw.normal(size=(30, 2))
    settings = started(table_of(x, x[:, 0] + 0.3 * draw.normal(size=30)), "Small network")
    verdict, losses = verdict_of(settings), history_of(settings).epochs["validation_loss"]
    assert verdict.outcome == "Converged"
    assert losses[-1] > 2 * losses.min()
    for words in (verdict.summary, verdict.evidence):
        assert f"at epoch {losses.argmin()} to {losses[-1]:.3f}".rstrip("0") in words
        assert "on 4 rows may be overfitting or chance" in words


def test_the_baseline_is_the_training_mean_on_validation_rows_in_the_files_units():
    settings = started(dataset_of(MIXED))
    rent, split = settings.data.target.values, settings.split()
    expected = np.mean((rent[split["validation"]] - rent[split["training"]].mean()) ** 2)
    assert history_of(settings).facts["baseline_loss"] == pytest.approx(expected)


def test_the_exact_fits_are_scikit_learns_whatever_the_columns_scales():
    draw = np.random.default_rng(0)
    x = draw.normal(size=(200, 3))
    y = x.sum(axis=1) + draw.normal(size=200)
    awkward = np.column_stack([x * [1e-9, 1, 1e9] + [0, 2030, 0], x[:, 1], np.ones(200)])
    inputs, labels = Whitened(torch.tensor(awkward)), np.digitize(y, [-1, 1])
    line = LinearRegression().fit(x, y).predict(x)
    fit = least_squares(inputs, torch.tensor(y)[:, None])
    assert fit(torch.tensor(awkward)).ravel().numpy() == pytest.approx(line)
    best = log_loss(labels, LogisticRegression(C=1e9).fit(x, labels).predict_proba(x))
    assert logistic_regression(inputs, torch.tensor(labels), 3).loss == pytest.approx(best, 1e-4)


@pytest.mark.parametrize("shape", [(8, 1), (25, 15)])
def test_on_noise_the_lead_over_chance_is_standard_normal(shape):
    draw = np.random.default_rng(0)
    tables = (torch.tensor(draw.normal(size=(shape[0], shape[1] + 1))) for _ in range(400))
    leads = [lead_over_chance(Whitened(table[:, 1:]), table[:, :1]) for table in tables]
    assert (np.mean(leads), np.std(leads)) == pytest.approx((0, 1), abs=0.15)


def test_a_rate_that_would_diverge_is_lowered_with_a_notice():
    draw = np.random.default_rng(0)
    x = draw.normal(size=(100, 1)) + 0.1 * draw.normal(size=(100, 12))
    usual = OwnDataSettings(table=table_of(x, x.sum(axis=1)))
    settings, [notice] = starting_settings(usual)
    assert (verdict_of(usual).outcome, verdict_of(settings).outcome) == ("Diverged", "Converged")
    assert str(settings.lr) in notice


@pytest.mark.parametrize("labels", [None, ["a", "b"]])
@pytest.mark.parametrize("size", [0, SMALLEST, LARGEST])
def test_a_column_of_any_size_gets_a_verdict_with_real_numbers(size, labels):
    x = np.random.default_rng(0).normal(size=(30, 1))
    table = table_of(size * x, (x[:, 0] > 0).astype(int if labels else float), labels)
    words = verdict_of(OwnDataSettings(table=table, epochs=5)).evidence.replace(".", " ").split()
    assert not {"nan", "inf"} & set(words)


def test_defaults_reach_the_exact_line_in_the_files_units():
    history = history_of(OwnDataSettings(table=dataset_of(HOUSES)))
    assert history.epochs["predictions"][-1][[0, -1]] == pytest.approx([130_000, 430_000], abs=1e-4)
    assert history.epochs["loss"][0] > 1e9


@pytest.mark.parametrize("optimizer", ["sgd", "nesterov"])
def test_unscaled_it_diverges_and_the_scale_is_named_and_cured(optimizer):
    unscaled = OwnDataSettings(table=dataset_of(HOUSES), scale=False, lr=0.01, optimizer=optimizer)
    assert verdict_of(unscaled).outcome == "Diverged"
    assert "scale" in verdict_of(unscaled).evidence
    assert remedy_of(unscaled).settings == unscaled.replace(scale=True)


def test_scaling_uses_the_training_rows_only_and_text_becomes_categories():
    problem = OwnDataSettings(table=dataset_of(MIXED)).problem()
    inputs, _ = problem.training
    assert inputs.shape == (50, 4)
    assert inputs.mean(dim=0).tolist() == pytest.approx([0] * 4, abs=1e-12)
    assert inputs.std(dim=0, correction=0).tolist() == pytest.approx([1] * 4)
    assert len(problem.test_set()[0]) == len(problem.validation[0]) == 10
