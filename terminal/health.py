"""`health`: say by the exit code whether the bot is running, connected and able to write."""

from argparse import Namespace

from referee.runtime import heartbeat
from referee.runtime.config import HostSettings


def run(options: Namespace, settings: HostSettings) -> int:
    database = settings.database
    beat = heartbeat.read(database)
    if beat is None:
        print(f"No bot is running on {database}. Start it, or check --db and UPCARD_DB.")
        return 1
    print(f"The bot is not well. {beat.problem}" if beat.problem else "The bot is well.")
    return int(bool(beat.problem))
