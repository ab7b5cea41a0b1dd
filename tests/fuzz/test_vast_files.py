"""Files near the size limit, in shapes that take many times their size, are refused in 1 GB."""

import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import resource
from referee.admin.imports import errors, read_balances

resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
for start, unit in {shapes!r}:
    try:
        read_balances(start + unit * (30 * 2**20 // len(unit)), 1)
    except errors.BadImport as refusal:
        print(type(refusal).__name__)
"""
SHAPES = {
    (b"", b"12,"): "EndlessRow",
    (b"id,chips,", b"12,"): "TooManyCells",
    (b"id,chips\n", b"12,"): "EndlessRow",
    (b"id,chips\n", b"1"): "EndlessRow",
    (b"id,chips\n", b'"\n",' + b"12," * 12): "EndlessRow",
    (b"[", b"[],"): "JsonTooComplex",
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
def test_one_vast_row_is_refused():
    command = [sys.executable, "-c", PROGRAM.format(shapes=list(SHAPES))]
    ran = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert ran.stdout.split() == list(SHAPES.values()), ran.stderr
