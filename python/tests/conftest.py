import json
import os
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the binary that SANDTABLE names, or else the package's own command."""
    binary = os.environ.get("SANDTABLE")
    program = [binary] if binary else [sys.executable, "-m", "sandtable"]
    return lambda line: json.loads(
        subprocess.check_output([*program, "--json", *line.split()])
    )
