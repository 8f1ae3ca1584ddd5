import os
import subprocess
import sys

import pytest

from descent_lab import joining
from descent_lab.options import read_options
from scripts.harness import ROOT
from ui.deployment import addresses


def read(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["descent-lab", *arguments])
    return read_options()


@pytest.mark.parametrize("address", ["192.168.1.20", "laptop", "ada-2.local"])
def test_a_chosen_address_leads_the_join_link(monkeypatch, capsys, address):
    monkeypatch.setattr(os, "environ", {"DESCENT_LAB_JOIN_CODE": "abc"})
    monkeypatch.setattr(joining, "local_addresses", lambda: ["10.0.0.5"])
    assert addresses() == []
    joining.open_classroom(
        9000, read(monkeypatch, "--classroom", "--address", address).address, "stored"
    )
    assert f"Students join at http://{address}:9000/?join=abc\n" in capsys.readouterr().out
    assert addresses() == [f"{address}:9000", "10.0.0.5:9000"]


@pytest.mark.parametrize(
    "address", ["", "192.168.1.300", "10.1", "http://laptop", "laptop:80", "a b", "0.0.0.0", "::1"]
)
def test_what_is_no_address_is_refused(monkeypatch, capsys, address):
    with pytest.raises(SystemExit):
        read(monkeypatch, "--classroom", "--address", address)
    assert "argument --address" in capsys.readouterr().err


def test_an_address_needs_a_classroom(monkeypatch, capsys):
    with pytest.raises(SystemExit):
        read(monkeypatch, "--address", "laptop")
    assert "needs --classroom" in capsys.readouterr().err


def test_the_command_reads_its_options_before_it_loads_anything_heavy():
    code = "import sys, descent_lab.cli; print({'streamlit', 'torch', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"set()"
