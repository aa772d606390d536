"""The three rules of deduction.

single    A line has one free square: the queen goes there.
wipe-out  A queen here would leave some line no free square: cross it out.
chain     A queen here, then at most three singles, would do so: cross it out.
"""

from collections.abc import Iterator
from typing import NamedTuple

from eightqueens.board import Line, Square
from eightqueens.coach.position import Position
from eightqueens.levels import Level
from eightqueens.solver.bits import Layout, places_in

# How many singles may follow the trial queen, for each rule that a level may cross out with.
_SINGLES_ALLOWED = {"easy": (), "medium": (0,), "hard": (0, 3)}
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


def deduce(position: Position, level: Level) -> Position:
    """Apply the level's rules until no line is open, a line is empty, or none of them applies."""
    while position.lines:
        width, line = position.tightest()
        if width == 1:
            position = position.place(position.in_line(line)[0])
            continue
        before = position
        for singles in _SINGLES_ALLOWED[level] if width else ():
            for place, _ in _refuted(before, singles):
                position = position.cross_out(place)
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
        for singles in _SINGLES_ALLOWED["hard"]:
            for place, forced in _refuted(before, singles):
                cross_out, needs = _explain(start, before, place, forced)
                relies_on[cross_out.square] = needs.union(*(relies_on[s] for s in needs))
                position = position.cross_out(place)
            if position is not before:
                break
        else:
            return None
    found = []
    for line in (line for width, line in position.by_width() if width == 1):
        single = Single(start.layout.line_at[line], _squares(position, line).pop())
        needs = _squares(start, line) - {single.square}
        needs = needs.union(*(relies_on[square] for square in needs))
        found.append(Deduction(list(_in_turn(start, [s for s in relies_on if s in needs])), single))
    return min(found, key=lambda each: sum(1 + len(c.singles) for c in each.cross_outs))


def _in_turn(position: Position, squares: list[Square]) -> Iterator[CrossOut]:
    """Give each cross-out its reason afresh, on the board as the reader has it by then."""
    for square in squares:
        place = position.layout.places[square][0]
        forced = _shortest_chain(position, place, _SINGLES_ALLOWED["hard"][-1])
        yield _explain(position, position, place, forced or [])[0]
        position = position.cross_out(place)


def _squares(position: Position, line: int) -> set[Square]:
    return {position.layout.square_at[place] for place in position.in_line(line)}


def _explain(
    start: Position, position: Position, place: int, forced: list[int]
) -> tuple[CrossOut, set[Square]]:
    """A cross-out, and the squares that are free in `start` but that it takes to be crossed out."""
    layout, singles, needs = start.layout, [], set()
    start, position = start.place(place), position.place(place)
    for line in forced:
        (only,) = position.in_line(line)
        singles.append(Single(layout.line_at[line], layout.square_at[only]))
        needs |= _squares(start, line) - {layout.square_at[only]}
        start, position = start.place(only), position.place(only)
    empty = (line for width, line in position.by_width() if not width)
    dry = min(empty, key=lambda line: len(start.in_line(line)))
    cross_out = CrossOut(layout.square_at[place], tuple(singles), layout.line_at[dry])
    return cross_out, needs | _squares(start, dry)


def _refuted(position: Position, singles: int) -> Iterator[tuple[int, list[int]]]:
    """Each free square that empties a line within so many singles, with those singles' lines."""
    if position.tightest()[0] > _WIDEST_USEFUL:
        return
    for place in position.all_free():
        if (forced := _shortest_chain(position, place, singles)) is not None:
            yield place, forced


def _shortest_chain(position: Position, place: int, singles: int) -> list[int] | None:
    layout, lines = position.layout, position.lines.bit_count() - 2
    free = position.free & layout.spared[place]
    if singles and not _singles_ever_fail(layout, free, lines):
        return None
    for allowed in range(singles + 1):
        if (forced := _way_to_fail(layout, free, lines, allowed)) is not None:
            return forced
    return None


def _singles_ever_fail(layout: Layout, free: int, lines: int) -> bool:
    """With no limit on singles their order does not matter, so this is a cheap first test."""
    while True:
        carried = free + layout.fill
        alive = carried & layout.guards
        if alive.bit_count() < lines:
            return True
        if not (single := alive & ~((free & carried) + layout.fill)):
            return False
        free &= layout.spared[(free & layout.field_at[single.bit_length()]).bit_length()]
        lines -= 2


def _way_to_fail(layout: Layout, free: int, lines: int, singles: int) -> list[int] | None:
    carried = free + layout.fill
    alive = carried & layout.guards
    if alive.bit_count() < lines:
        return []
    if singles:
        for line in places_in(alive & ~((free & carried) + layout.fill)):
            after = free & layout.spared[(free & layout.field_at[line]).bit_length()]
            if (rest := _way_to_fail(layout, after, lines - 2, singles - 1)) is not None:
                return [line, *rest]
    return None
