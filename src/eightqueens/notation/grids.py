"""Grids: the width and symbols that a file's rows share, and the boards that they make."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from eightqueens.board import Square
from eightqueens.errors import UnreadableError
from eightqueens.notation.shapes import BLOCKED, EMPTY, QUEEN, STANDARD, Line, Shape

Cells = tuple[str, ...]
Row = tuple[int, Cells]
Squares = tuple[Square, ...]

_DECORATED = re.compile(r"\s*+([^\w\s])\1++ ?[0-9]++ ?\1++\s*+")  # a board's number: "--- 3 ---"


@dataclass
class GridStyle:
    size: int
    is_labelled: bool
    is_spaced: bool
    gap: int  # from one row to the next, in lines
    usual: frozenset[str] = frozenset()  # the symbols that most rows have
    queen: frozenset[str] = QUEEN
    blocked: frozenset[str] = BLOCKED
    known: frozenset[str] = STANDARD

    def cells_of(self, shape: Shape) -> Cells:
        """The line's cells, or none if it is not a row, sound or spoilt, of such a grid."""
        cells = self._cells_by_shape(shape)
        is_sound = len(cells) == self.size and self.known.issuperset(cells)
        if is_sound or not (self.is_spaced or self.usual - {"0", "1"}):
            return cells
        # Now that the symbols are known, a row can be picked out from among other things.
        cell = "|".join(map(re.escape, sorted(self.usual, key=len, reverse=True)))
        gap = r"[\s,|]++" if self.is_spaced else " ?"
        for run in re.findall(f"(?:{cell})(?:{gap}(?:{cell}))*+", shape.text):
            found = tuple(re.findall(cell, run))
            if len(found) == self.size and len(set(found)) > 1:
                return found
        return cells

    def _cells_by_shape(self, shape: Shape) -> Cells:
        cells, size = shape.cells, self.size
        has_label = shape.is_spaced and cells[0].isdigit() and len(cells) > size
        if has_label and (self.is_labelled or shape.label or cells[0] not in self.usual):
            cells = cells[1:]
        if len(set(cells)) == 1:
            is_drawn = cells[0] in self.usual | STANDARD and shape.is_spaced == self.is_spaced
            slack = cells[0] in self.usual and (self.is_spaced or cells[0].isalnum()) and size > 3
            return cells if is_drawn and abs(len(cells) - size) <= slack else ()
        if _DECORATED.fullmatch(shape.text) and not self.usual.issuperset(cells):
            return ()
        if len(cells) == size and self.known.issuperset(cells) and shape.is_row:
            return cells
        strangers = [cell for cell in cells if cell not in self.usual | self.queen]
        is_near = abs(len(cells) - size) <= max(size // 4, 1) and len(strangers) < 2 + size // 8
        is_number = len(cells) < 4 and "".join(cells).strip("#.-").isdigit()
        is_like = shape.is_spaced == self.is_spaced and not is_number
        return cells if is_near and is_like else ()

    def grids(self, rows: list[Row]) -> Iterator[list[Row]]:
        """Split rows that no heading parts. A gap may lie inside a grid, but hide no short one."""
        grid: list[Row] = []
        cuts = [i for i in range(1, len(rows)) if rows[i][0] - rows[i - 1][0] > self.gap]
        for start, end in pairwise([0, *cuts, len(rows)]):
            run = self._without_rules(rows[start:end])
            if grid and run and len(grid) + len(run) > self.size:
                yield grid
                grid = []
            grid += run
            if len(grid) >= 2 * self.size - 1 and len(grid) > 1:
                yield from (grid[i : i + self.size] for i in range(0, len(grid), self.size))
                grid = []
        if grid:
            yield grid

    def _without_rules(self, run: list[Row]) -> list[Row]:
        """A line of one symbol is a row without a queen, or else a rule between boards."""
        rules = {
            cells
            for _, cells in run
            if len(set(cells)) == 1 and len(cells) == self.size and cells[0] not in "0Q1"
        }
        rows = [row for row in run if row[1] not in rules]
        if not rules or (rows and len(rows) % self.size == 0):
            return rows
        is_whole = len(run) % self.size == 0
        drawn = self.usual | (BLOCKED if is_whole else set()) | {"."}
        kept: list[Row] = []
        for row in run:
            is_inside = is_whole or len(kept) % self.size or (row[1][0] == "." and not rows)
            if row[1] not in rules or (row[1][0] in drawn and is_inside):
                kept.append(row)
        return kept

    def squares_in(self, cells: Cells, y: int) -> tuple[Squares, Squares]:
        """The row's queens, and its blocked squares."""
        row = [(cell, Square(x, y)) for x, cell in enumerate(cells, 1)]
        queens = tuple(square for cell, square in row if cell in self.queen)
        return queens, tuple(square for cell, square in row if cell in self.blocked)

    def fault(self, grid: list[Row], height: int) -> UnreadableError | None:
        for line, cells in grid:
            if not self.known.issuperset(cells):
                symbol = next(cell for cell in cells if cell not in self.known)
                return UnreadableError("unreadable", "unknown_symbol", symbol=symbol, at_line=line)
            if len(cells) != self.size:
                fields = {"found": len(cells), "size": self.size, "at_line": line}
                return UnreadableError("unreadable", "ragged", **fields)
        fields = {"count": len(grid), "size": self.size, "at_line": grid[0][0]}
        return (
            None if len(grid) == height else UnreadableError("unreadable", "short_grid", **fields)
        )


def grid_style(lines: list[Line], is_strict: bool) -> GridStyle | None:
    """The style of most rows that follow a row, unless the file is better read as lists."""
    drawn = [line for line in lines if line[1].is_row]
    # Rules between the rows part nothing, and are rows only if nothing else is.
    rules = {
        s.text
        for s in {s.text: s for _, s in drawn}.values()
        if len(set(s.cells)) == 1 and s.cells[0] not in ".0"
    }
    filled = [line for line in lines if line[1].cells and line[1].text not in rules]
    steps = [(a, n - m) for (m, a), (n, b) in pairwise(filled) if a.is_row and b.is_row]
    steps = [step for step in steps if len(step[0].cells) > 3]
    lists = sum(len(s.lists[0].values) > 3 for _, s in lines if s.lists and s.text in rules)
    lists += sum(any(len(n.values) > 3 for n in s.lists) for _, s in lines if not s.is_row)
    if not steps and not lists:
        bare = (s for _, s in drawn if not s.label)
        steps = [
            (s, 1)
            for s in bare
            if STANDARD.issuperset(s.cells)
            or (s.text in rules and (s.is_spaced or not s.text.isascii()))
        ]
    if not steps:
        return None
    firsts = Counter(shape.cells[0] for shape, _ in steps)
    labels = [count for cell, count in firsts.items() if cell.isdigit()]
    is_labelled = len(labels) > 2 and 2 * max(labels) <= sum(labels) > len(steps) / 2
    widths = Counter(len(s.cells) - (is_labelled and s.cells[0].isdigit()) for s, _ in steps)
    size = widths.most_common(1)[0][0]
    steps = [step for step in steps if len(step[0].cells) in (size, size + is_labelled)]
    if len(steps) <= lists and not _holds_a_grid(filled, size):
        return None
    is_spaced = 2 * sum(shape.is_spaced for shape, _ in steps) > len(steps)
    gap = Counter(gap for _, gap in steps).most_common(1)[0][0]
    style = GridStyle(size, is_labelled, is_spaced, gap)
    alike = (s.cells for _, s in drawn if s.is_spaced == is_spaced)
    rows = Counter(cells[-size:] for cells in alike if len(cells) in (size, size + is_labelled))
    _choose_symbols(
        style, Counter({r: n for r, n in rows.items() if len(set(r)) > 1}) or rows, is_strict
    )
    return style


def _holds_a_grid(lines: list[Line], size: int) -> bool:
    """Among many lists, a few such as "0 0 1 0" look like rows, but never a whole grid's worth."""
    run = 0
    for (_, above), (_, shape) in pairwise(lines):
        is_alike = not shape.lists or sorted(above.cells) == sorted(shape.cells)
        run = run + 1 if above.is_row and shape.is_row and is_alike else 0
        if run >= size - 2:
            return True
    return False


def _choose_symbols(style: GridStyle, rows: Counter[Cells], is_strict: bool) -> None:
    """The queen is the symbol that appears about once a row."""
    present, once, cells = Counter[str](), Counter[str](), Counter[str]()
    for row, times in rows.items():
        for symbol, count in Counter(row).items():
            present[symbol] += times
            once[symbol] += times * (count == 1)
            cells[symbol] += times * count
    half = rows.total() / 2
    ground = cells.most_common(1)[0][0]
    style.usual = frozenset(s for s in present if present[s] > half) | {ground}
    lettered = sum(present[symbol] for symbol in QUEEN - {"1"})
    queen = max(once, key=lambda symbol: (once[symbol], symbol in QUEEN, -cells[symbol]))
    if queen in BLOCKED and (is_strict or lettered * style.size >= half):
        queen = "Q"
    elif once[queen] <= half or lettered >= once[queen] or style.size < 4:
        strange = [s for s, _ in cells.most_common(2) if s not in STANDARD and s != ground]
        queen = strange[0] if strange and not lettered and style.size > 3 else "Q"
    if len(cells) > 3 and all(map(str.isdigit, cells)) and once[queen] <= half:
        style.queen = frozenset(cells) - {ground}  # each queen is drawn as its own number
    elif queen not in QUEEN:
        style.queen = frozenset({queen})
    elif ground == "1" and queen != "1" and lettered:
        style.queen = QUEEN - {"1"}
    style.known = style.usual | style.queen
    if style.queen == QUEEN and (style.usual <= STANDARD or is_strict):
        style.known |= STANDARD
    is_ground = not is_strict and ground in BLOCKED and not style.usual & EMPTY
    style.blocked = BLOCKED - style.queen - (style.usual if is_ground else set())
