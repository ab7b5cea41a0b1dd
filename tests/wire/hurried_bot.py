"""The real bot with other timings: `hurried_bot.py '{"clock_scale": 0.02}'`."""

import json
import sys
from pathlib import Path


def main():
    sys.path[0] = str(Path(__file__).parents[2])
    import bot
    from referee.runtime.timings import Timings

    return bot.main([], Timings(**json.loads(sys.argv[1])))


if __name__ == "__main__":
    sys.exit(main())
