"""What the benchmarks share. They need a POSIX system."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

PYTHON_PASS = [sys.executable, "-c", "pass"]
QUEENS = [str(Path(sys.executable).with_name("queens"))]

# Kept for the whole run, so that no benchmark touches the real data folder.
SCRATCH = tempfile.TemporaryDirectory()
os.environ["QUEENS_HOME"] = SCRATCH.name
os.environ["QUEENS_LANG"] = "en"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A child's peak memory starts at its parent's, so a small parent has to start it.
_MEASURE_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    work()
    return clock() - started


def process_seconds(command: Sequence[str], **variables: str) -> float:
    quiet = subprocess.DEVNULL
    env = os.environ | variables
    return seconds(lambda: subprocess.run(command, stdin=quiet, stdout=quiet, env=env, check=True))


def megabytes(maxrss: int) -> float:
    return maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def peak_megabytes(command: Sequence[str], **variables: str) -> float:
    measure = [sys.executable, "-S", "-c", _MEASURE_CHILD, *command]
    return megabytes(int(subprocess.check_output(measure, env=os.environ | variables)))


def peak_megabytes_so_far(pid: int) -> float | None:
    """Of a running process; None where there is no /proc."""
    status = Path(f"/proc/{pid}/status")
    if not status.exists():
        return None
    return megabytes(int(status.read_text().split("VmHWM:")[1].split()[0]))


def medians(timers: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Take turns, so that a noisy machine slows all alike. One more round first warms up."""
    times = [{name: timer() for name, timer in timers.items()} for _ in range(rounds + 1)]
    return {name: statistics.median(each[name] for each in times[1:]) for name in timers}


def python_start_seconds() -> float:
    return medians({"": lambda: process_seconds(PYTHON_PASS)}, 31)[""]


def report(
    name: str,
    value: float,
    unit: str,
    *,
    at_most: float | None = None,
    at_least: float | None = None,
    note: str = "",
) -> None:
    target = ""
    if at_most is not None:
        target = f"{'ok' if value <= at_most else 'MISSED'} (at most {at_most:g})"
    if at_least is not None:
        target = f"{'ok' if value >= at_least else 'MISSED'} (at least {at_least:g})"
    print(f"{name:<46}{value:>9.2f} {unit:<3} {target:<24}{note}".rstrip(), flush=True)
