"""How many solutions a board has."""

import os
import time
from collections.abc import Generator, Iterable
from functools import partial

from eightqueens.board import Board
from eightqueens.errors import IllegalError, LimitError
from eightqueens.limits import COUNT_SIZE
from eightqueens.solver.engine import PythonEngine, work_on
from eightqueens.solver.units import Address, Finished, units
from eightqueens.solver.workers import Backlog, process_pool, run_here, run_on

_SECONDS_ALONE = 0.3  # a count that ends sooner would gain nothing by starting workers


def count(board: Board | int = 8, *, distinct: bool = False, jobs: int | None = None) -> int:
    """The number of solutions, or with `distinct` of families under rotation and reflection."""
    board = Board(board) if isinstance(board, int) else board
    return total(count_in_units(board, distinct=distinct, jobs=jobs))


def total(finished: Iterable[Finished]) -> int:
    return sum(unit.eighths for unit in finished) // 8


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def count_in_units(
    board: Board, *, distinct: bool = False, jobs: int | None = None
) -> Generator[Finished, None, None]:
    """Yield each unit of a count as it is finished."""
    if board.size > COUNT_SIZE:
        raise LimitError("too_large", "count_size", limit=COUNT_SIZE)
    if jobs is not None and jobs < 1:
        raise IllegalError("usage", "number_too_low", option="jobs", low=1)
    board.require_safe()
    engine = PythonEngine()
    work = partial(work_on, engine, board, distinct)
    done: set[Address] = set()
    started = time.monotonic()
    for finished in run_here(work, Backlog(units(board, engine.open_rows))):
        yield finished
        if jobs and jobs > 1:
            done.add(finished.address)
            if time.monotonic() > started + _SECONDS_ALONE:
                with process_pool(jobs) as pool:
                    yield from run_on(
                        pool, work, Backlog(units(board, engine.open_rows, done)), 2 * jobs
                    )
                return
