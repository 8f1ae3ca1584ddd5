"""The data file that the exported script reads."""

import io
import zipfile

from numpy.lib import format as npy

from core.data import mnist
from core.lessons.mnist.settings import MnistSettings
from core.steps import Steps

BYTES_PER_STEP = 3_000_000


def mnist_npz(settings: MnistSettings) -> Steps[bytes]:
    """Laid out as Keras's own mnist.npz is, so either file serves."""
    x_train, y_train = mnist("train")
    yield 0.0
    x_test, y_test = mnist("t10k")
    arrays = {
        "x_train": x_train.numpy(),
        "y_train": y_train.byte().numpy(),
        "x_test": x_test.numpy(),
        "y_test": y_test.byte().numpy(),
    }
    done, total = 0, sum(array.nbytes for array in arrays.values())
    file = io.BytesIO()
    # np.savez_compressed cannot be set aside, and packs harder than is worth the wait.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                npy.write_array_header_1_0(member, npy.header_data_from_array_1_0(array))
                for start in range(0, array.size, BYTES_PER_STEP):
                    yield done / total
                    done += member.write(array.ravel()[start : start + BYTES_PER_STEP].tobytes())
    return file.getvalue()
