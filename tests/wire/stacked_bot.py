"""The bot with a shoe of nothing but twos, whose hands are longer than any real table's."""

import asyncio
import json
import logging
import os
import sys
from pathlib import Path


async def main():
    sys.path[0] = str(Path(__file__).parents[2])
    from cogs.client import UpcardBot
    from engine.fairness.shuffle import shuffle
    from referee.core.timings import Timings
    from referee.runtime.service import Referee

    def twos(*arguments):
        return tuple("2S" for _ in shuffle(*arguments))

    logging.basicConfig(format="%(levelname)s %(message)s")
    path, timings = Path(os.environ["UPCARD_DB"]), Timings(**json.loads(sys.argv[1]))
    async with Referee(path, shuffle=twos, timings=timings) as referee, UpcardBot(referee) as bot:
        await bot.login(os.environ["DISCORD_TOKEN"])
        bot.start_upkeep()
        await bot.connect()


if __name__ == "__main__":
    asyncio.run(main())
