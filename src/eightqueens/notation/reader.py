"""The one reader of board text: grids, column lists, JSON, and listings of any of them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from eightqueens.board import Board, Square
from eightqueens.errors import LimitError, UnreadableError
from eightqueens.limits import CONSTRUCTION_SIZE, FILE_BYTES, SEARCH_SIZE
from eightqueens.notation.lines import content_lines, decode, tidied
from eightqueens.notation.pieces import (
    BLOCKED,
    EMPTY,
    NUMBERED_HEADING,
    QUEEN,
    Piece,
    is_damaged,
    is_permutation,
    pieces_of,
    unknown_symbol,
)


class Entry(NamedTuple):
    line: int
    board: Board


def parse_board(text: str | bytes) -> Board:
    """The one board in `text`. Raises `UnreadableError` with the line and the cause."""
    entries = parse_boards(text)
    first = next(entries)
    if second := next(entries, None):
        raise UnreadableError("unreadable", "several_boards", at_line=second.line)
    return first.board


def parse_boards(text: str | bytes) -> Iterator[Entry]:
    """Every board of a listing, with the line that it starts on. All have one size."""
    if len(text) > FILE_BYTES:
        raise LimitError("too_large", "file_size", limit=FILE_BYTES // 2**20)
    return _Listing(decode(text) if isinstance(text, bytes) else text).entries()


class _Listing:
    def __init__(self, text: str) -> None:
        self.text = tidied(text)
        self.is_indexed = False
        self.size = self._find_size()
        self.rows: list[Piece] = []  # of the grid being read
        self.last: tuple[bool, Board] | None = None  # is it a grid, and what; since a heading
        self.forms: set[str] = set()
        self.bare_heading: Piece | None = None  # a numbered one that has had no board yet

    def entries(self) -> Iterator[Entry]:
        run: list[Piece] = []  # grid lines with no gap between them
        for piece in self._pieces(self.size):
            is_grid_line = piece.kind in ("row", "rule")
            if is_grid_line and len(piece.text) != self.size and self._is_aside(piece):
                yield from self._take_run(run)
                continue
            if run and (not is_grid_line or piece.line > run[-1].line + 1):
                yield from self._take_run(run)
            if is_grid_line:
                run.append(piece)
                continue
            if piece.kind == "words":
                self._require_undamaged(piece)
            yield from self._end_grid()
            if piece.kind == "columns" or (piece.kind == "digits" and not self._is_aside(piece)):
                yield from self._accept(piece.line, self._from_columns(piece), is_grid=False)
            elif piece.text:
                self._note_heading(piece)
        yield from self._take_run(run)
        yield from self._end_grid()
        if not self.forms:
            raise UnreadableError("unreadable", "no_board", at_line=1)

    def _pieces(self, size: int) -> Iterator[Piece]:
        return (piece for line in content_lines(self.text) for piece in pieces_of(line, size))

    def _find_size(self) -> int:
        """The size of the first line that can only be part of a board."""
        guess = 0
        for piece in self._pieces(0):
            if piece.kind in ("words", "end") or re.fullmatch(r"#[0-9]+|[0-9]+\.", piece.text):
                continue
            size = len(piece.text) or len(piece.numbers)
            is_number = piece.text.isdigit() and (size < 4 or max(piece.numbers, default=0) > size)
            if piece.kind == "rule" or is_number:
                guess = guess if guess >= 4 else max(guess, size)
                continue
            if piece.kind == "row" and size > SEARCH_SIZE:
                raise LimitError("too_large", "grid_size", limit=SEARCH_SIZE, at_line=piece.line)
            if size > CONSTRUCTION_SIZE:
                raise LimitError("too_large", "construction_size", limit=CONSTRUCTION_SIZE)
            self.is_indexed = piece.kind == "columns" and self._lists_start_with_an_index()
            return size - self.is_indexed
        return min(guess, SEARCH_SIZE)

    def _lists_start_with_an_index(self) -> bool:
        """As in "1 2 4 1 3", then "2 3 1 4 2", which `print(number, *columns)` gives."""
        lists = list(
            islice((piece.numbers for piece in self._pieces(0) if piece.kind == "columns"), 2)
        )
        return (
            [each[0] for each in lists] in ([0, 1], [1, 2])
            and all(len(each) > 4 and is_permutation(each[1:]) for each in lists)
            and not all(map(is_permutation, lists))
        )

    def _is_aside(self, piece: Piece) -> bool:
        """A separator, or a number too short to be a board: a board's number, or a total."""
        most_digits = max(self.size - 7, 3) if self.size > 6 else 2  # of the number of solutions
        short = len(piece.text.strip("#.")) <= most_digits and len(piece.text) != self.size
        return piece.kind == "rule" or (short and bool(re.fullmatch(r"#?[0-9]+\.?", piece.text)))

    def _require_undamaged(self, piece: Piece) -> None:
        if is_damaged(piece.text, self.size or len(piece.text.replace(" ", ""))):
            symbol = unknown_symbol(piece.text)
            raise UnreadableError("unreadable", "unknown_symbol", symbol=symbol, at_line=piece.line)

    def _note_heading(self, piece: Piece) -> None:
        self.last = None
        if heading := NUMBERED_HEADING.match(piece.text):
            shape = piece._replace(text=re.sub(r"[0-9]", "", heading[0]))
            if self.bare_heading and self.bare_heading.text == shape.text:
                raise UnreadableError("unreadable", "bare_heading", at_line=self.bare_heading.line)
            self.bare_heading = shape

    def _take_run(self, run: list[Piece]) -> Iterator[Entry]:
        """Add grid lines to the grid. A gap may lie inside a grid, but not hide a short one."""
        lines = self._without_separators(run)
        run.clear()
        if self.rows and len(self.rows) + len(lines) > self.size:
            yield from self._end_grid()
        for piece in lines:
            if len(piece.text) != self.size:
                raise UnreadableError(
                    "unreadable",
                    "ragged",
                    found=len(piece.text),
                    size=self.size,
                    at_line=piece.line,
                )
            self.rows.append(piece)
            if len(self.rows) == self.size:
                yield from self._accept(self.rows[0].line, self._from_rows(), is_grid=True)
                self.rows = []

    def _without_separators(self, run: list[Piece]) -> list[Piece]:
        """A rule as wide as the board is a row only where the grid needs it and draws so."""
        rows = [piece for piece in run if piece.kind == "row"]
        if len(rows) == len(run):
            return rows
        if not rows:
            # Alone, dots are an empty row; other rules only if they make up a whole board.
            whole = len(run) % self.size == 0
            return [piece for piece in run if whole or piece.text[0] == "."]
        if (len(self.rows) + len(rows)) % self.size == 0 and len(run) != self.size:
            return rows
        drawn = set("".join(piece.text for piece in rows))
        fits = drawn if drawn & set(EMPTY) else set(EMPTY)
        if len(run) % self.size == 0:
            fits = fits | set(BLOCKED)
        return [
            piece
            for piece in run
            if piece.kind == "row" or (piece.text[0] in fits and piece.touching == rows[0].touching)
        ]

    def _end_grid(self) -> Iterator[Entry]:
        rows, self.rows = self.rows, []
        for row in rows:
            # Among column lists, "1 1 1 1" is a wrong list rather than a row of a grid.
            if self.forms != {"columns"} or not row.text.isdigit():
                raise UnreadableError(
                    "unreadable",
                    "short_grid",
                    count=len(rows),
                    size=self.size,
                    at_line=rows[0].line,
                )
            columns = row._replace(numbers=tuple(map(int, row.text)))
            yield from self._accept(row.line, self._from_columns(columns), is_grid=False)

    def _accept(self, line: int, board: Board, is_grid: bool) -> Iterator[Entry]:
        if self.size == 1 and self.forms:
            # A spreadsheet's ",,Q," would otherwise pass as many boards of one square.
            raise UnreadableError("unreadable", "lone_cells", at_line=line)
        self.forms.add("grid" if is_grid else "columns")
        self.bare_heading = None
        # Some programs print each solution twice under one heading: as a list and as a grid.
        is_echo = self.last == (not is_grid, board)
        self.last = None if is_echo else (is_grid, board)
        if not is_echo:
            yield Entry(line, board)

    def _from_rows(self) -> Board:
        cells = [
            (cell, Square(x, y))
            for y, row in enumerate(self.rows, 1)
            for x, cell in enumerate(row.text, 1)
            if cell not in EMPTY
        ]
        queens = [square for cell, square in cells if cell in QUEEN]
        return Board(self.size, queens, [square for cell, square in cells if cell in BLOCKED])

    def _from_columns(self, piece: Piece) -> Board:
        columns, size = self._columns_of(piece), self.size
        if len(columns) != size:
            raise UnreadableError(
                "unreadable", "other_size", found=len(columns), size=size, at_line=piece.line
            )
        from_zero = 0 in columns or (size not in columns and self._counts_from_zero)
        if max(columns) > size - from_zero:
            raise UnreadableError(
                "unreadable",
                "column_range",
                column=max(columns),
                low=1 - from_zero,
                high=size - from_zero,
                at_line=piece.line,
            )
        return Board.from_columns([x + 1 for x in columns] if from_zero else columns)

    def _columns_of(self, piece: Piece) -> tuple[int, ...]:
        return piece.numbers[1:] if self.is_indexed and piece.kind == "columns" else piece.numbers

    @cached_property
    def _counts_from_zero(self) -> bool:
        """A wrong list can lack both 0 and the last column. It then counts as the others do."""
        for piece in self._pieces(self.size):
            columns = self._columns_of(piece)
            if len(columns) == self.size and {0, self.size} & set(columns):
                return 0 in columns
        return False
