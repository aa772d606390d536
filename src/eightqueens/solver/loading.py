"""Loads the extra `fast`, if it is there, in a way that Ctrl-C can interrupt."""

import sys
import threading
import time
from contextlib import suppress

from eightqueens.board import Board
from eightqueens.solver.engine import Engine, work_on

_THREAD_NAME = "eight-queens compiler"

was_missed = threading.Event()  # a count wanted the extra, and it is absent or broken


def is_loaded() -> bool:
    return "eightqueens.solver.fast.engine" in sys.modules


def is_loading() -> bool:
    return any(thread.name == _THREAD_NAME for thread in threading.enumerate())


def load_fast() -> Engine | None:
    """The compiled engine, or None if Numba is missing or cannot run here."""
    loaded: list[Engine] = []

    def load() -> None:
        with suppress(Exception):
            from eightqueens.solver.fast.engine import FastEngine

            work_on(FastEngine(), Board(1), False, [])
            loaded.append(FastEngine())

    # On the main thread, a KeyboardInterrupt inside one of LLVM's callbacks would be swallowed.
    thread = threading.Thread(target=load, name=_THREAD_NAME, daemon=True)
    thread.start()
    while thread.is_alive():
        time.sleep(0.005)
    if not loaded:
        was_missed.set()
    return loaded[0] if loaded else None
