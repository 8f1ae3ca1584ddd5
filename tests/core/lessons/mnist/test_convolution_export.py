import pytest
import torch

from core.export.keras import keras_code
from core.export.script import script
from core.lessons.mnist.lesson import CONVOLUTION, LESSON
from tests.core.export.exporting import execute
from tests.core.export.test_keras import assert_tidy
from tests.helpers import trained

TINY = CONVOLUTION.replace(train_size=50, batch_size=4, validation=0.01, shift=2, dropout=0.2)


def test_the_script_repeats_the_run_with_its_shifts(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for settings in (TINY, TINY.replace(model="dense")):
        names = execute(settings, script(LESSON.program, settings, settings.epochs))
        torch.set_flush_denormal(False)  # the script turned it on
        history = trained(settings).history
        assert names["losses"] == pytest.approx(history.epochs["loss"][1:], rel=1e-9)
        accuracy = history.last("validation_accuracy")
        assert f"Validation accuracy: {accuracy:.2%}" in capsys.readouterr().out


def test_the_keras_code_is_tidy(tmp_path):
    runs = [CONVOLUTION, TINY, TINY.replace(optimizer="adam"), TINY.replace(model="dense")]
    assert_tidy(runs, tmp_path)
    assert "RandomTranslation" not in keras_code(LESSON.program, CONVOLUTION)
