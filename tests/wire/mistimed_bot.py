"""The hurried bot, on a host whose clock is out by the seconds in a file named `step`."""

import runpy
import time
from pathlib import Path

true_time, step = time.time, Path("step")


def host_time():
    return true_time() + float((step.exists() and step.read_text()) or 0)


if __name__ == "__main__":
    time.time = host_time
    runpy.run_path(str(Path(__file__).with_name("hurried_bot.py")), run_name="__main__")
