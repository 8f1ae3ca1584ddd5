"""Installs Descent Lab into a virtual environment, with a Python that PyTorch has a wheel for.

Any Python from 3.6 on can run this, so it keeps to that version's syntax and standard library.
"""

import argparse
import json
import os
import platform
import shutil
import struct
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = {
    "app": "requirements.txt",
    "dev": "requirements-dev.txt",
    "bench": "requirements-bench.txt",
}
CPU_INDEX = "https://download.pytorch.org/whl/cpu"

# The app needs 3.11. Every other limit is that of the wheels of the PyTorch in requirements.txt.
VERSIONS = ["3.11", "3.12", "3.13", "3.14"]
OLDEST_MACOS = [14]
OLDEST_GLIBC = [2, 28]


class Python(NamedTuple):
    executable: str
    version: str
    is_standard: bool  # CPython for 64 bits, and not its free-threaded build
    system: str
    processor: str
    system_version: list[int]  # of macOS, or of Linux's glibc; otherwise empty
    has_ensurepip: bool
    has_pip: bool


def this_python() -> Python:
    system, processor, system_version = platform.system(), platform.machine(), ""
    if system == "Darwin":
        system_version = platform.mac_ver()[0]
    elif system == "Windows":
        processor = sysconfig.get_platform()  # the build's, as ARM machines can run x64 programs
    else:
        with suppress(OSError, ValueError):  # other C libraries do not know this name
            system_version = (os.confstr("CS_GNU_LIBC_VERSION") or "").replace("glibc ", "")
    return Python(
        executable=os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
        version=".".join(platform.python_version_tuple()[:2]),
        is_standard=platform.python_implementation() == "CPython"
        and struct.calcsize("P") == 8
        and not sysconfig.get_config_var("Py_GIL_DISABLED"),
        system=system,
        processor=processor,
        system_version=[int(part) for part in system_version.split(".") if part.isdigit()],
        has_ensurepip=find_spec("ensurepip") is not None,
        has_pip=find_spec("pip") is not None,
    )


def describe(command: list[str]) -> Python | None:
    """What the Python behind a command says of itself, or None if it does not run."""
    try:
        answer = subprocess.check_output(
            [*command, __file__, "--describe"], stderr=subprocess.DEVNULL, timeout=30
        )
        return Python(*json.loads(answer))
    except (OSError, subprocess.SubprocessError, ValueError):
        return None


def unmet_need(python: Python) -> str | None:
    """The end of the sentence "Descent Lab needs ...", or None if this Python will do."""
    versions = f"Python {VERSIONS[0]} to {VERSIONS[-1]}"
    if python.system == "Darwin":
        if python.processor != "arm64":
            return f"a Mac with Apple silicon and an arm64 {versions}; on an Intel Mac, use Docker"
        if python.system_version < OLDEST_MACOS:
            return "macOS 14 or newer; on an older one, use Docker"
    elif python.system == "Windows":
        if python.processor != "win-amd64":
            return f'the x64 build of {versions} ("64-bit" on python.org), even on Windows on ARM'
    elif python.system != "Linux" or python.processor not in ("x86_64", "aarch64"):
        return "Linux on x86-64 or ARM64, Windows, or a Mac with Apple silicon"
    elif python.system_version < OLDEST_GLIBC:
        return "a Linux with glibc 2.28 or newer; with musl or an older glibc, use Docker"
    if python.version not in VERSIONS:
        return f"{versions}, not {python.version}: install one from python.org"
    if not python.is_standard:
        return f"the standard 64-bit build of {versions}, not PyPy or a free-threaded one"
    if not (python.has_ensurepip or python.has_pip):
        return f"Python's venv module: install the package python{python.version}-venv"
    return None


def installed_pythons() -> Iterator[list[str]]:
    """Commands that may start a Python, the oldest version first, as CI tests that one."""
    yield [sys.executable]
    home = Path.home()
    folders = [*os.get_exec_path(), "/opt/homebrew/bin", "/usr/local/bin"]
    for manager in (".pyenv/versions", ".local/share/uv/python"):
        folders += sorted(str(folder) for folder in (home / manager).glob("*/bin"))
    for version in VERSIONS:
        if shutil.which("py"):  # Windows' launcher
            yield ["py", f"-{version}"]
        for folder in folders:
            yield [str(Path(folder, f"python{version}"))]
    for folder in folders:
        yield [str(Path(folder, "python.exe" if os.name == "nt" else "python3"))]


def choose_python(named: str | None) -> Python:
    needs = []
    for command in [[named]] if named else installed_pythons():
        python = describe(command)
        if python is None:
            continue
        # A new environment gets its pip from ensurepip, whatever else is installed.
        need = unmet_need(python._replace(has_pip=False))
        if need is None:
            return python
        needs.append(need)
    sys.exit(f"Descent Lab needs {needs[0]}." if needs else f"{named} does not start a Python 3.")


def prepare_environment(venv: Path, named: str | None) -> str:
    """Keep the environment if it is whole and suitable, or else make it anew. Return its Python."""
    executable = str(venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
    present = describe([executable])
    usable = present is not None and present.has_pip and unmet_need(present) is None
    if usable and not named:
        return executable
    chosen = choose_python(named)
    if usable and present and present.executable == chosen.executable:
        return executable

    print(f"Setting up {venv} with Python {chosen.version} ({chosen.executable})", flush=True)
    command = [chosen.executable, "-m", "venv", str(venv)]
    if (venv / "pyvenv.cfg").exists():  # any other folder may hold somebody's files
        command.append("--clear")
    if subprocess.call(command) != 0:
        sys.exit(f"{venv} could not be made; the cause is above.")
    return executable


def install(python: str, venv: Path, group: str) -> None:
    requirements, stamp = ROOT / REQUIREMENTS[group], venv / f"{group}.installed"
    if stamp.exists() and stamp.stat().st_mtime >= requirements.stat().st_mtime:
        return
    pip_install = [python, "-m", "pip", "install"]
    if group == "app" and platform.system() == "Linux":
        # On Linux, PyPI's PyTorch brings gigabytes of GPU libraries that the app never uses.
        [torch] = [line for line in requirements.read_text().split() if line.startswith("torch==")]
        options = ["--no-deps", "--retries", "1", "--timeout", "15", "--index-url", CPU_INDEX]
        if subprocess.call([*pip_install, *options, torch]) != 0:
            print("PyTorch's CPU index is out of reach; using PyPI.", flush=True)
    if subprocess.call([*pip_install, "-r", str(requirements)]) != 0:
        sys.exit("The packages could not be installed; the cause is above. Try again to go on.")
    stamp.touch()


def main() -> None:
    parser = argparse.ArgumentParser(description="Install Descent Lab in a virtual environment.")
    parser.add_argument("group", nargs="?", choices=list(REQUIREMENTS), default="app")
    parser.add_argument("--venv", type=Path, default=ROOT / ".venv", help="default: .venv")
    parser.add_argument("--python", help="use this Python and no other")
    parser.add_argument("--describe", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.describe:
        print(json.dumps(this_python()))
        return
    python = prepare_environment(options.venv, options.python)
    for group in REQUIREMENTS:  # each includes those before it
        install(python, options.venv, group)
        if group == options.group:
            break


if __name__ == "__main__":
    main()
