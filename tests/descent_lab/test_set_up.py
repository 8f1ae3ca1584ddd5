import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

from scripts import set_up

LINUX = set_up.Python("python", "3.12", True, "Linux", "x86_64", [2, 36], True, False)
MAC = LINUX._replace(system="Darwin", processor="arm64", system_version=[14, 0])
WINDOWS = LINUX._replace(system="Windows", processor="win-amd64", system_version=[])


def test_the_platforms_of_pytorchs_wheels_are_accepted():
    # After an upgrade, compare the script's limits with the new wheels on PyPI.
    assert "torch==2.13.0" in (set_up.ROOT / "requirements.txt").read_text()
    for python in (LINUX, LINUX._replace(processor="aarch64", version="3.14"), MAC, WINDOWS):
        assert set_up.unmet_need(python) is None


@pytest.mark.parametrize(
    ("python", "need"),
    [
        (LINUX._replace(version="3.15"), "Python 3.11 to 3.14, not 3.15"),
        (WINDOWS._replace(version="3.10"), "Python 3.11 to 3.14, not 3.10"),
        (MAC._replace(processor="x86_64"), "Apple silicon"),
        (MAC._replace(system_version=[13, 6]), "macOS 14"),
        (WINDOWS._replace(processor="win-arm64"), "x64 build"),
        (LINUX._replace(system_version=[]), "musl"),
        (LINUX._replace(system_version=[2, 27]), "glibc 2.28"),
        (LINUX._replace(processor="armv7l"), "ARM64"),
        (LINUX._replace(is_standard=False), "standard 64-bit"),
        (LINUX._replace(has_ensurepip=False), "python3.12-venv"),
    ],
)
def test_any_other_is_told_what_it_needs(python, need):
    assert need in set_up.unmet_need(python)


def test_the_package_asks_for_the_same_versions():
    project = tomllib.loads((set_up.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = SpecifierSet(project["requires-python"]).filter(f"3.{n}" for n in range(30))
    assert list(allowed) == set_up.VERSIONS


def test_another_python_is_used_unless_one_was_named(monkeypatch):
    machine = {"newest": LINUX._replace(version="3.15"), "broken": None, "older": LINUX}
    monkeypatch.setattr(set_up, "installed_pythons", lambda: ([name] for name in machine))
    monkeypatch.setattr(set_up, "describe", lambda command: machine[command[0]])
    assert set_up.choose_python(None) == LINUX
    with pytest.raises(SystemExit, match=r"not 3\.15"):
        set_up.choose_python("newest")


def test_a_half_made_environment_is_made_anew_and_a_whole_one_is_kept(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    stamp = tmp_path / "app.installed"
    stamp.touch()
    python = set_up.prepare_environment(tmp_path, None)
    assert set_up.describe([python]).has_pip
    assert not stamp.exists()
    stamp.touch()
    set_up.prepare_environment(tmp_path, sys.executable)
    assert stamp.exists()


def test_the_script_has_only_the_syntax_of_python_3_6():
    assert ast.parse(Path(set_up.__file__).read_text(), feature_version=(3, 6)).body
