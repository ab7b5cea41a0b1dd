"""The real bot with other timings: `hurried_bot.py '{"clock_scale": 0.02}' [CHECKOUT]`."""

import json
import sys
from dataclasses import fields
from pathlib import Path


def main():
    timings, other_checkout = json.loads(sys.argv[1]), sys.argv[2:]
    sys.path[0] = other_checkout[0] if other_checkout else str(Path(__file__).parents[2])
    import bot
    from referee.core.timings import Timings

    if other_checkout:  # It may be older than some of the timings.
        known = {field.name for field in fields(Timings)}
        timings = {name: value for name, value in timings.items() if name in known}
    return bot.main([], Timings(**timings))


if __name__ == "__main__":
    sys.exit(main())
