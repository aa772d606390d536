"""A board as the coach reasons about it.

A *line* is a row or column without a queen. A square is *free* if it is not attacked, blocked or
crossed out by deduction. Lines and squares go by their places in a `Layout`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from eightqueens.board import Board
from eightqueens.limits import PLAY_SIZES
from eightqueens.solver.bits import Layout, free_squares, open_lines, places_in, whole_layout


class Position(NamedTuple):
    layout: Layout
    free: int
    lines: int  # the guard bits of the open lines

    @classmethod
    def of(cls, board: Board) -> "Position":
        if board.size > PLAY_SIZES[-1]:
            layout = Layout(open_lines(board), board.safe_squares())
            return cls(layout, layout.fill, layout.guards)
        layout = whole_layout(board.size)
        queens = sum(map(layout.bits_of, board.queens))
        return cls(layout, free_squares(board), layout.guards & ~(queens + layout.fill))

    def place(self, place: int) -> "Position":
        layout = self.layout
        closed = layout.bits_of(layout.square_at[place]) + layout.fill
        return Position(layout, self.free & layout.spared[place], self.lines & ~closed)

    def cross_out(self, place: int) -> "Position":
        bits = self.layout.bits_of(self.layout.square_at[place])
        return Position(self.layout, self.free & ~bits, self.lines)

    def in_line(self, line: int) -> list[int]:
        return list(places_in(self.free & self.layout.field_at[line]))

    def all_free(self) -> list[int]:
        """Each free square once, in reading order: the rows are the upper half of the bits."""
        half = self.layout.guards.bit_length() // 2
        return list(places_in(self.free >> half << half))

    def by_width(self) -> Iterator[tuple[int, int]]:
        """(free squares, line) for every open line, the tightest first."""
        rest, lines, width = self.free, self.lines, 0
        while lines:
            carried = rest + self.layout.fill
            for line in places_in(lines & ~carried):
                yield width, line
            rest, lines, width = rest & carried, lines & carried, width + 1

    def tightest(self) -> tuple[int, int]:
        return next(self.by_width())
