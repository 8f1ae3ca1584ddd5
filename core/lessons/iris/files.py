"""The data file that the exported script reads."""

from core.data import IRIS_FILE
from core.lessons.iris.settings import IrisSettings
from core.steps import Steps


def iris_csv(settings: IrisSettings) -> Steps[bytes]:
    yield 0.0
    return IRIS_FILE.read_bytes()
