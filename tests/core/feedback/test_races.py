from core.feedback.comparisons import optimizer_race, other_seeds
from core.feedback.races import Racer, race_result
from core.lessons.gradient_descent.settings import DescentSettings
from core.lessons.linear_slope.settings import SlopeSettings
from core.lessons.own_data.settings import OwnDataSettings
from tests.core.feedback.asking import PRESETS, formula, history_of, lesson_of, verdict_of
from tests.tables import MIXED, dataset_of


def race(luck=False, **runs):
    racers = []
    for label, settings in runs.items():
        repeats = other_seeds(settings) if luck else []
        racers.append(Racer(label, settings, tuple(map(history_of, [settings, *repeats]))))
    return race_result(lesson_of(racers[0].settings).advice, racers)


def test_only_a_sound_run_wins():
    runs = {run.optimizer: run for run in optimizer_race(DescentSettings(lr=1), same_rate=True)}
    unsound = [name for name, run in runs.items() if not verdict_of(run).outcome.is_sound]
    assert "rmsprop" in unsound
    assert not any(name in race(**runs) for name in unsound)
    assert race(a=PRESETS["Too large"], b=PRESETS["Too large"].replace(lr=2)).startswith("No run")
    outside = formula("sqrt(x)", start=1)
    assert race(out=outside, slow=outside.replace(lr=1e-4)) == "Lowest final loss: slow."


def test_a_tie_is_called_one_and_names_its_runs():
    runs = {f"r{i}": DescentSettings(lr=i / 100) for i in (2, 3, 4, 5)}
    assert race(**runs, slow=DescentSettings(lr=1e-4)) == (
        "A tie for the lowest final loss: r2; r3; r4; r5."
    )


def test_a_difference_within_the_noise_of_the_rows_is_a_tie():
    base = OwnDataSettings(table=dataset_of(MIXED), epochs=100)
    near, far = base.replace(weight_decay=0.002), base.replace(epochs=1)
    losses = [history_of(run).last("validation_loss") for run in (base, near)]
    assert abs(losses[0] - losses[1]) > 0.01
    assert race(a=base, b=near, c=far).endswith("within the noise of the validation rows: a; b.")
    assert race(a=base, c=far) == "Lowest final validation loss: a."


def test_different_losses_are_not_compared():
    short = SlopeSettings(epochs=20)
    assert "cannot be compared" in race(a=short, b=short.replace(loss="mse"))


def test_seeds_are_compared_one_by_one():
    quick, slow = SlopeSettings(epochs=20, lr=0.01), SlopeSettings(epochs=20, lr=0.001)
    assert race(luck=True, quick=quick, slow=slow) == (
        "Seed by seed, the current run ends with a lower loss than “slow” in 5 of 5."
    )
    assert "in 0 of 5 (with 5 ties)" in race(luck=True, quick=quick, same=quick)
    losses = [history_of(run).last("loss") for run in (quick, *other_seeds(quick))]
    assert race(luck=True, quick=quick) == (
        f"Their final loss ranges from {min(losses):.4f} to {max(losses):.4f}."
    )
