import argparse
import platform
import time
from importlib import import_module
from importlib.metadata import version

from benchmarks import soak
from jobs.pool import usable_cores

USUAL = ("training", "browser", "classroom", "awkward", "features", "scaling", "boundary")
LONG = ("convolution", "soak", "verdicts", "fuzz_formulas", "fuzz_tables")

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument(
    "parts", nargs="*", help=f"by default {', '.join(USUAL)}; on request {', '.join(LONG)}; or all"
)
parser.add_argument("--minutes", type=float, default=soak.MINUTES, help="the length of the soak")
options = parser.parse_args()
chosen = (*USUAL, *LONG) if options.parts == ["all"] else options.parts or USUAL
if not set(chosen) <= {*USUAL, *LONG}:
    parser.error(f"the parts are {', '.join((*USUAL, *LONG))}")

print(f"{platform.machine()}, {usable_cores()} cores, PyTorch {version('torch')}")
for name in chosen:
    print(f"\n== {name}", flush=True)
    began = time.monotonic()
    if name == "soak":
        soak.main(options.minutes)
    else:
        import_module(f"benchmarks.{name}").main()
    print(f"({time.monotonic() - began:.0f} s)")
