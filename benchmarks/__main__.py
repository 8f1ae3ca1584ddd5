import argparse
import platform
from importlib.metadata import version

from benchmarks import boundary, browser, classroom, scaling, soak, training
from jobs.pool import usable_cores

PARTS = {
    "training": training.main,
    "browser": browser.main,
    "boundary": boundary.main,
    "classroom": classroom.main,
    "scaling": scaling.main,
    "soak": soak.main,
}

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
chosen = parser.parse_args().parts or list(PARTS)
if not set(chosen) <= set(PARTS):
    parser.error(f"the parts are {', '.join(PARTS)}")

print(f"{platform.machine()}, {usable_cores()} cores, PyTorch {version('torch')}")
for name in chosen:
    print(f"\n== {name}", flush=True)
    PARTS[name]()
