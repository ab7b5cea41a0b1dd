"""The real bot with its minutes shortened, so that an arena of three lasts 18 seconds."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

if __name__ == "__main__":
    import bot
    from referee.runtime.timings import Timings

    sys.exit(bot.main(timings=Timings(clock_scale=0.1)))
