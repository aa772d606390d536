"""How soon the game is ready, against a Python that does nothing."""

import os
import time

import pexpect
from harness import (
    PYTHON_PASS,
    QUEENS,
    SCRATCH,
    medians,
    peak_megabytes,
    peak_megabytes_so_far,
    process_seconds,
    report,
)


def full_screen(**variables: str) -> tuple[float, float]:
    """Seconds to the first frame, and the peak megabytes by then (0 where /proc is missing)."""
    env = os.environ | {"TERM": "xterm-256color"} | variables
    started = time.perf_counter()
    with pexpect.spawn(QUEENS[0], env=env, dimensions=(24, 80)) as game:
        game.expect_exact("Queen 1")
        taken = time.perf_counter() - started
        return taken, peak_megabytes_so_far(game.pid) or 0


def measure(**variables: str) -> None:
    times = medians(
        {
            "python": lambda: process_seconds(PYTHON_PASS),
            "plain": lambda: process_seconds([*QUEENS, "--plain"], **variables),
            "first frame": lambda: full_screen(**variables)[0],
        },
        rounds=31,
    )
    report("python -c pass", times["python"] * 1000, "ms")
    for name, most in (("plain", 8), ("first frame", 16)):
        note = f"{times[name] * 1000:.0f} ms"
        report(name, times[name] / times["python"], "x", at_most=most, note=note)
    report("plain, memory", peak_megabytes([*QUEENS, "--plain"], **variables), "MB", at_most=50)
    report("full screen, memory", full_screen(**variables)[1], "MB", at_most=50)


if __name__ == "__main__":
    # Without QUEENS_HOME, as for most players, finding the data folder is part of the start.
    measure(QUEENS_HOME="", HOME=SCRATCH.name, XDG_DATA_HOME=SCRATCH.name)
