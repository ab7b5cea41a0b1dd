"""Damaged input gives a result or a named refusal, within a gigabyte.

`UPCARD_LONG=1` runs fifty times as much, and `UPCARD_SEED` picks another run.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fuzz.parsers import PARSERS

RUNS = 75_000 if os.environ.get("UPCARD_LONG") == "1" else 1_500
SEED = os.environ.get("UPCARD_SEED", "1")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
@pytest.mark.parametrize("name", PARSERS)
def test_only_results_and_refusals(name):
    command = [sys.executable, "-m", "tests.fuzz.run", name, str(RUNS), SEED]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
