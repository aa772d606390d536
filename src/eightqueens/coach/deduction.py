"""The three rules of deduction.

single    A line has one free square: the queen goes there.
wipe-out  A queen here would leave some line no free square: cross it out.
chain     A queen here, then at most three singles, would do so: cross it out.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eightqueens.board import Line, Square
from eightqueens.coach.position import Position

# A rule that crosses out is known by how many singles may follow its trial queen.
WIPE_OUT, CHAIN = 0, 3
# A queen attacks at most three squares of another line, so wider lines cannot start a deduction.
_WIDEST_USEFUL = 4


class Single(NamedTuple):
    line: Line
    square: Square


class CrossOut(NamedTuple):
    """A queen on `square` forces `singles`, if any, and leaves `line` no free square."""

    square: Square
    singles: tuple[Single, ...]
    line: Line


class Deduction(NamedTuple):
    cross_outs: list[CrossOut]
    single: Single


def deduce(position: Position, rules: Sequence[int]) -> Position:
    """Apply singles and `rules` until no line is open, a line is empty, or none applies."""
    while position.lines:
        width, line = position.tightest()
        if width == 1:
            position = position.with_queen(position.in_line(line)[0])
            continue
        before = position
        for singles in rules if width else ():
            for slot, _ in _refuted(before, singles):
                position = position.cross_out(slot)
            if position is not before:
                break
        else:
            break
    return position


def next_deduction(start: Position) -> Deduction | None:
    """The simplest way to force a queen in a solvable position, with no cross-out to spare."""
    position = start
    relies_on: dict[Square, set[Square]] = {}  # each crossed-out square, on which earlier ones
    while position.tightest()[0] > 1:
        before = position
        for singles in (WIPE_OUT, CHAIN):
            for slot, forced in _refuted(before, singles):
                cross_out, needs = _explain(start, before, slot, forced)
                relies_on[cross_out.square] = needs.union(*(relies_on[s] for s in needs))
                position = position.cross_out(slot)
            if position is not before:
                break
        else:
            return None
    found = []
    for line in (line for width, line in position.by_width() if width == 1):
        single = Single(start.line(line), _squares(position, line).pop())
        needs = _squares(start, line) - {single.square}
        needs = needs.union(*(relies_on[square] for square in needs))
        found.append(Deduction(list(_in_turn(start, [s for s in relies_on if s in needs])), single))
    return min(found, key=lambda each: sum(1 + len(c.singles) for c in each.cross_outs))


def _in_turn(position: Position, squares: list[Square]) -> Iterator[CrossOut]:
    """Give each cross-out its reason afresh, on the board as the reader has it by then."""
    for square in squares:
        slot = position.slot(square)
        forced = _shortest_chain(position, slot, CHAIN)
        yield _explain(position, position, slot, forced or [])[0]
        position = position.cross_out(slot)


def _squares(position: Position, line: int) -> set[Square]:
    return {position.square(slot) for slot in position.in_line(line)}


def _explain(
    start: Position, position: Position, slot: int, forced: list[int]
) -> tuple[CrossOut, set[Square]]:
    """A cross-out, and the squares that are free in `start` but that it takes to be crossed out."""
    singles, needs = [], set()
    start, position = start.with_queen(slot), position.with_queen(slot)
    for line in forced:
        (only,) = position.in_line(line)
        singles.append(Single(start.line(line), start.square(only)))
        needs |= _squares(start, line) - {start.square(only)}
        start, position = start.with_queen(only), position.with_queen(only)
    empty = (line for width, line in position.by_width() if not width)
    dry = min(empty, key=lambda line: len(start.in_line(line)))
    cross_out = CrossOut(start.square(slot), tuple(singles), start.line(dry))
    return cross_out, needs | _squares(start, dry)


def _refuted(position: Position, singles: int) -> Iterator[tuple[int, list[int]]]:
    """Each free square that empties a line within so many singles, with those singles' lines."""
    if position.tightest()[0] > _WIDEST_USEFUL:
        return
    for slot in position.all_free():
        if (forced := _shortest_chain(position, slot, singles)) is not None:
            yield slot, forced


def _shortest_chain(position: Position, slot: int, singles: int) -> list[int] | None:
    """The lines of the fewest singles, after a queen on `slot`, that leave some line empty."""
    # With no limit on singles their order does not matter, which makes this first test cheap.
    if singles and not position.singles_ever_fail(slot):
        return None
    for allowed in range(singles + 1):
        if (forced := position.way_to_fail(slot, allowed)) is not None:
            return forced
    return None
