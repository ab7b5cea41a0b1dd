"""The installed `upcard` command, and `python -m upcard`."""

import sys
from pathlib import Path


def main() -> int:
    # Only this process sees `cogs`, `data` and the rest as top-level names. They take the place of
    # the working folder, where someone's own `random.py` would hide Python's.
    here = str(Path(__file__).parent)
    sys.path[:] = [here, *(entry for entry in sys.path if entry != str(Path.cwd()))]
    import bot

    return bot.main()


if __name__ == "__main__":
    sys.exit(main())
