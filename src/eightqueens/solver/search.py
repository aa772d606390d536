"""Depth-first search that always fills the line with the fewest free squares."""

import random
from collections.abc import Iterator
from itertools import count, islice

from eightqueens.board import Board, Square
from eightqueens.limits import PLAY_SIZES
from eightqueens.solver.bits import Layout, free_squares, places_in, tailored_layout, whole_layout

# A search yields the queens that complete the board, and None now and then while it works,
# so that its caller can watch the clock or give another search a turn.
Search = Iterator[list[Square] | None]

_DEAD_ENDS_PER_PAUSE = 128
_PAUSES_PER_RESTART = 2
_FREE_PER_ROW_WHEN_OPEN = 16
_FIRST_TURN_WHEN_TIGHT = 30


def walk(layout: Layout, free: int, queens: int, *, in_order: bool = False) -> Search:
    """Every way to place `queens` more. `in_order` fills the layout's first open line instead."""
    fill, guards, field_at, spared = layout.fill, layout.guards, layout.field_at, layout.spared
    lines = 2 * queens  # still open: each queen closes a row and a column
    chosen = [0] * (lines + 1)  # chosen[k]: the place taken when k lines were open
    untried: list[tuple[int, int, int]] = []  # free, lines, and the squares left to try there
    patience = _DEAD_ENDS_PER_PAUSE
    while True:
        carried = free + fill
        alive = carried & guards
        if alive.bit_count() == lines and lines:
            # `rest & (rest + fill)` drops one square from every line. The first lines to run
            # out are the tightest.
            rest = free & carried
            carried = rest + fill
            wider = carried & guards
            if wider != alive:
                chosen[lines] = place = (free & field_at[(alive ^ wider).bit_length()]).bit_length()
                free &= spared[place]
                lines -= 2
                continue
            if in_order:
                wider = 0
            while wider == alive:
                rest &= carried
                carried = rest + fill
                wider = carried & guards
            options = free & field_at[(alive ^ wider).bit_length()]
        else:
            if not lines:
                yield [layout.square_at[place] for place in chosen[2::2]]
            if not untried:
                return
            patience -= 1
            if not patience:
                patience = _DEAD_ENDS_PER_PAUSE
                yield None
            free, lines, options = untried.pop()
        chosen[lines] = place = options.bit_length()
        options ^= 1 << (place - 1)
        if options:
            untried.append((free, lines, options))
        free &= spared[place]
        lines -= 2


def search(board: Board, *, in_order: bool = False) -> Search:
    """Every completion of a board whose queens are safe, each once, in a fixed order."""
    queens = board.size - len(board.queens)
    # Tailoring a layout costs more than it saves on a small board with few blocks.
    if in_order or (board.size <= PLAY_SIZES[-1] and len(board.blocked) <= 2 * board.size):
        return walk(whole_layout(board.size), free_squares(board), queens, in_order=in_order)
    return _with_restarts(tailored_layout(board), queens)


def _with_restarts(layout: Layout, queens: int) -> Search:
    """One complete search, which takes ever longer turns with short ones from random starts.

    On a large open board one unlucky early choice can hold a search for hours, while most
    other starts succeed at once. On a tight board only the complete search can say no.
    """
    complete = walk(layout, layout.fill, queens)
    chance = random.Random(0)
    places = list(places_in(layout.fill))
    is_open = len(layout.places) >= _FREE_PER_ROW_WHEN_OPEN * queens
    for turn in count(1 if is_open else _FIRST_TURN_WHEN_TIGHT):
        for _ in range(turn * _PAUSES_PER_RESTART):
            found = next(complete, False)
            if found is False:
                return
            if isinstance(found, list):
                yield found
                yield from complete
                return
            yield None
        place = places[int(chance.random() * len(places))]
        start = layout.square_at[place]
        restart = walk(layout, layout.spared[place], queens - 1)
        if found := next(filter(None, islice(restart, _PAUSES_PER_RESTART)), None):
            yield [start, *found]
            yield from (rest and [start, *rest] for rest in restart)
            yield from (None if other and start in other else other for other in complete)
            return
