"""`solve`: work out every shipped table again."""

from argparse import Namespace

from engine.ai.solver.tables import TABLES
from referee.runtime.config import HostSettings
from terminal.output import out


def run(options: Namespace, settings: HostSettings) -> int:
    for path, make in TABLES.items():
        table = make().encode()
        if path.exists() and path.read_bytes() == table:
            out.print(f"{path} is up to date.")
        else:
            path.write_bytes(table)
            out.print(f"Wrote {path}.")
    return 0
