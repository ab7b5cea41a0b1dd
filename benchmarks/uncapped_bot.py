"""The real bot without its pacing to Discord's cap, so that thousands of matches deal quickly."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

if __name__ == "__main__":
    import bot
    from referee.core.timings import Timings

    sys.exit(bot.main(timings=Timings(request_window=0)))
