"""Counts units of work with the compiled kernel."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core.codegen import get_host_cpu_features

from eightqueens.board import Board
from eightqueens.solver.counting.fast import kernel
from eightqueens.solver.counting.units import Unit, row_masks

LANES = {"avx512": 16, "avx2": 8, "scalar": 1}

_one_compiler = threading.Lock()


def supported_paths() -> list[str]:
    """Those that Numba's target processor can run, the fastest first."""
    chosen = numba.config.CPU_FEATURES
    features = (get_host_cpu_features() if chosen is None else chosen).split(",")
    needs = {"avx512": "+avx512f", "avx2": "+avx2"}
    return [*(path for path, feature in needs.items() if feature in features), "scalar"]


class FastEngine(NamedTuple):
    path: str | None = None  # by default the best on whichever machine does the work
    open_rows: int = 15

    def completions(self, board: Board, units: Sequence[Unit]) -> Iterator[int]:
        with _one_compiler:
            count_completions, path = _compiled(self.path)
        shelves = kernel.workspace(board.size)
        allowed = np.array(list(row_masks(board, ()).values()), np.uint32)
        for unit in units:
            yield count_completions(path, shelves, allowed, bytes(chain.from_iterable(unit.queens)))


@cache
def _compiled(name: str | None) -> tuple[Callable[..., int], tuple[int, ...]]:
    """The kernel, and the argument whose type makes it take this path."""
    path = (0,) * LANES[name or supported_paths()[0]]

    def ready(function: Any) -> tuple[Callable[..., int], tuple[int, ...]]:
        function(path, kernel.workspace(1), np.ones(1, np.uint32), b"")
        return function, path

    # A cache that is unwritable or damaged fails in many ways, none of which may stop a count.
    with suppress(Exception):
        cached = numba.njit(nogil=True, cache=True)(kernel.count_completions)
        with suppress(Exception):
            return ready(cached)
        cached.recompile()  # discards the cache
        return ready(cached)
    return ready(numba.njit(nogil=True)(kernel.count_completions))
