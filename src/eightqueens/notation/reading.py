"""One pass over lines whose size, forms and symbols have been chosen for them all."""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import chain, takewhile
from typing import NamedTuple

from eightqueens.board import Square
from eightqueens.errors import LimitError, QueensError, UnreadableError
from eightqueens.limits import CONSTRUCTION_SIZE, SEARCH_SIZE
from eightqueens.notation.grids import GridStyle, Row
from eightqueens.notation.lists import ListStyle, counts_up, list_style
from eightqueens.notation.shapes import QUEEN, Form, Line, Numbers, Shape
from eightqueens.notation.text import END

_STUDENT_NUMBER = re.compile(r"(?<![0-9])20[12][0-9]{5,}")
_STRANGER = re.compile(r"[0-9][\s,]*+([^\s0-9,:.;()\[\]>-]{1,8}+)[\s,]*+[0-9]")


class Draft(NamedTuple):
    """A board as read. A `Board` takes several times the memory."""

    line: int
    queens: tuple[Square, ...]
    blocked: tuple[Square, ...]


class Reading:
    def __init__(self, lines: list[Line], grid: GridStyle | None, size: int | None) -> None:
        self.lines, self.grid = lines, grid
        self.size = grid.size if grid else 0
        self.drafts: list[Draft] = []
        self.spoilt: list[UnreadableError] = []
        self.ignored: list[int] = []
        self.notes: list[QueensError] = []
        self._short: list[list[Row]] = []  # grids that lack only their last row
        self.last = 0  # the line on which the last board ends
        self._square = cache(Square)
        self._cells_of = cache(grid.cells_of) if grid else lambda _: ()
        self._squares_in = cache(grid.squares_in) if grid else lambda *_: ((), ())
        self._styles: dict[Form, ListStyle] = {}
        self._labels: set[str] = set()  # that stand before the lists
        self._echoes: Counter[object] = Counter()
        self._heading = ""
        self._bare: dict[str, int] = {}  # the lines of headings that have had no board yet
        self._choose_lists(size)
        if grid and self.size > SEARCH_SIZE:
            raise LimitError("too_large", "grid_size", limit=SEARCH_SIZE, at_line=lines[0][0])
        if self.size > CONSTRUCTION_SIZE:
            raise LimitError("too_large", "construction_size", limit=CONSTRUCTION_SIZE)
        if grid and grid.queen != QUEEN and len(grid.queen) == 1:
            self.notes.append(QueensError("note", "note_queen", symbol=min(grid.queen)))
        self._letters = set("".join(self._labels))
        self._read()

    def _choose_lists(self, size: int | None) -> None:
        found: dict[Form, list[Numbers]] = defaultdict(list)
        lines = [line for line in self.lines if line[1].lists and not self._cells_of(line[1])]
        # Only above the first board can a student number be told from a wrong board.
        self.ignored += [n for n, _ in takewhile(lambda line: _is_student_number(line[1]), lines)]
        shapes = [shape for _, shape in lines[len(self.ignored) :]]
        for shape in shapes:
            for numbers in shape.lists:
                is_aside = self.grid and (numbers.form == "squares" or counts_up(numbers.values))
                if not is_aside and (len(numbers.values) > 3 or not shape.label):
                    found[numbers.form].append(numbers)
        chosen = {form: list_style(each, self.size or size) for form, each in found.items()}
        ranked = sorted(chosen.values(), key=lambda c: (c[0].size > 3, c[1] * c[0].size))
        self.size = self.size or (ranked[-1][0].size if ranked else 0)
        for form, (style, fitted, notes) in chosen.items():
            if style.size == self.size and (fitted or (not self.grid and style is ranked[-1][0])):
                self._styles[form] = style
                self.notes += notes
        boards = [
            s
            for s in shapes
            if any(self._fits(n) and (n.seconds or not counts_up(n.values)) for n in s.lists)
        ]
        self._labels = {shape.label for shape in boards}
        self._are_numbered = 2 * sum(s.numbers > self.size for s in boards) > len(boards)

    def _fits(self, numbers: Numbers) -> bool:
        style = self._styles.get(numbers.form)
        return style is not None and len(numbers.values) == style.length

    def _read(self) -> None:
        rows: list[Row] = []
        strange: list[Line] = []  # rows in a row that have another width or other symbols
        label, skipped = "", set(self.ignored)
        for index, (number, shape) in enumerate(self.lines):
            cells = self._cells_of(shape)
            if number in skipped or (not cells and _is_frame(shape)):
                continue
            if rows and (not cells or (shape.label and (shape.heading or not label))):
                self._take_grids(rows)
                rows = []
            if strange and (cells or not shape.is_row):
                self._take_strange(strange)
            if shape.heading and (shape.label or not cells):
                self._take_heading(number, shape.heading)
            is_list = not cells and (
                (bool(shape.lists) and self._is_header(index)) or self._take_lists(number, shape)
            )
            if self.grid and not cells and not is_list and shape.is_row and len(shape.cells) > 3:
                strange.append((number, shape))

            if cells:
                rows.append((number, cells))
                label = shape.label
            elif not is_list and shape.text != END:
                self.ignored.append(number)
        self._take_grids(rows)
        self._take_strange(strange)

    def _take_heading(self, line: int, heading: str) -> None:
        wording = re.sub(r"[0-9一二三四五六七八九十百\s]", "", heading)
        if wording in self._bare and heading != self._heading:
            self._spoil(UnreadableError("unreadable", "bare_heading", at_line=self._bare[wording]))
        self._bare[wording], self._heading = line, heading

    def _take_grids(self, rows: list[Row]) -> None:
        if not self.grid:
            return
        for grid in self.grid.grids(rows):
            if error := self.grid.fault(grid, self.size):
                if not self.grid.fault(grid, self.size - 1):
                    self._short.append(grid)
                self._spoil(error)
            else:
                self._add_grid(grid)

    def accept_short_grids(self, at_least: int) -> None:
        """Take the grids as unfinished if all lack their last row, and it is not merely unread."""
        if not self.grid or self.drafts or not at_least <= len(self._short) == len(self.spoilt):
            return
        gap = self.grid.gap
        beside = {n for grid in self._short for n in (grid[0][0] - gap, grid[-1][0] + gap)}
        beside.intersection_update(self.ignored)
        texts = (shape.text for number, shape in self.lines if number in beside)
        if all(sum(map(text.count, self.grid.usual)) < self.size for text in texts):
            self.spoilt.clear()
            for grid in self._short:
                self._add_grid(grid)

    def _add_grid(self, grid: list[Row]) -> None:
        rows = [self._squares_in(cells, y) for y, (_, cells) in enumerate(grid, 1)]
        queens, blocked = (tuple(chain(*squares)) for squares in zip(*rows, strict=True))
        self._add(Draft(grid[0][0], queens, blocked), "grid", grid[-1][0])

    def _take_strange(self, lines: list[Line]) -> None:
        if self.grid and len(lines) > 2:
            grid = [(number, shape.cells) for number, shape in lines]
            self._spoil(self.grid.fault(grid, 0))
            del self.ignored[-len(lines) :]  # they are the last that were put there
        lines.clear()

    def _is_header(self, index: int) -> bool:
        """Whether the line numbers the columns. "1 2 3 4" may as well be a wrong board."""
        shape = self.lines[index][1]
        last = shape.lists[-1]
        if last.seconds or len(last.values) < self.size or not counts_up(last.values):
            return False
        if any(self._cells_of(near) for _, near in self.lines[max(index - 2, 0) : index + 4]):
            return True
        is_named = not shape.label or bool(re.search("行|列|row|col", shape.label))
        lacks_number = self._are_numbered and shape.numbers == len(last.values)
        return lacks_number or (is_named and bool(self._labels) and shape.label not in self._labels)

    def _take_lists(self, line: int, shape: Shape) -> bool:
        """Whether the line's numbers are boards, sound or spoilt."""
        fitting = [numbers for numbers in shape.lists if self._fits(numbers)]
        hole = _hole(shape, line) if len(fitting) < 2 else None
        for numbers in fitting:
            style = self._styles[numbers.form]
            if error := hole or style.fault(numbers, line):
                self._spoil(error)
            else:
                queens = tuple(dict.fromkeys(self._square(x, y) for x, y in style.queens(numbers)))
                self._add(Draft(line, queens, ()), numbers.form, line)
        if not self._has_spoilt_list(shape, fitting):
            return bool(fitting)
        others = (numbers for numbers in shape.lists if not self._fits(numbers))
        longest = max(others, key=lambda n: len(n.values), default=Numbers("columns", ()))
        fields = {"found": len(longest.values), "size": self.size, "at_line": line}
        error = UnreadableError("unreadable", "other_size", **fields)
        if not longest.values:
            error = UnreadableError("unreadable", "broken_list", at_line=line)
        if not longest.seconds and (odd := _STRANGER.search(shape.text.replace(shape.heading, ""))):
            error = UnreadableError("unreadable", "unknown_symbol", symbol=odd[1], at_line=line)
        self._spoil(hole or error)
        return True

    def _has_spoilt_list(self, shape: Shape, fitting: list[Numbers]) -> bool:
        """Whether the line has most of a board's numbers, besides those of its whole boards."""
        size, most = self.size, max(3, self.size - 2)
        lengths = [len(n.values) for n in shape.lists if n.form in ("columns", "pairs")]
        if not self._styles:
            is_bare = not shape.label or bool(shape.heading)
            return is_bare and max(lengths, default=0) >= max(3, size - 1)
        own = "" if "第" in shape.heading else re.sub(r"[^0-9]", "", shape.heading)
        is_digits = "digits" in self._styles and not lengths
        counting = len(str(len(self.drafts) + 1))  # digits in a board's number
        if is_digits:
            spare = shape.digits - len(own) - len(fitting) * (size + counting * (not own))
        else:
            spare = shape.numbers - bool(own) - sum(len(n.values + n.seconds) + 1 for n in fitting)
        if fitting:
            return spare >= most
        # A prompt may stand before the first board, on its line.
        tail = shape.text.rpartition(":")[2].lower()
        words = (shape.label, *[filter(str.isalpha, tail)] * (sum(map(str.isdigit, tail)) >= most))
        is_like = any(len(set(letters) - self._letters) < 2 for letters in words)
        is_usual = shape.label in self._labels
        if is_digits:
            is_count = spare < min(size, max(3 + (size > 6), counting + 1))  # or a total
            is_near = (is_like or bool(shape.lists)) and abs(spare - size) < 2
            return not is_count and (is_usual or is_near)
        in_lists = sum(len(n.values + n.seconds) for n in shape.lists if n.form != "digits")
        is_near = spare >= most and (is_like or in_lists >= 3)
        return is_near or (bool(lengths) and (is_usual or bool(shape.heading)))

    def _spoil(self, error: UnreadableError | None) -> None:
        self._bare.clear()
        self.spoilt += [error] if error else []

    def _add(self, draft: Draft, form: str, end: int) -> None:
        self._bare.clear()
        self.last = end
        if len(self._styles) + bool(self.grid) > 1:
            # Some programs print each board in two forms, and may turn one of them over.
            turned = [Square(y, x) for x, y in draft.queens] if self._heading else draft.queens
            board = (self._heading, *min(sorted(draft.queens), sorted(turned)))
            self._echoes[form, board] += 1
            if self._echoes[form, board] <= self._echoes[board]:
                return
            self._echoes[board] += 1
        self.drafts.append(draft)


def _is_frame(shape: Shape) -> bool:
    is_rule = shape.is_row and len(set(shape.cells)) == 1 and not shape.cells[0].isalnum()
    return (is_rule and not shape.lists) or (not shape.cells and shape.text != END)


def _is_student_number(shape: Shape) -> bool:
    digits = shape.lists[0].values
    return bool(_STUDENT_NUMBER.search(shape.text)) and len(set(digits)) < len(digits)


def _hole(shape: Shape, line: int) -> UnreadableError | None:
    """A cell of a list that holds no number."""
    if "NaN" in shape.text:
        return UnreadableError("unreadable", "unknown_symbol", symbol="NaN", at_line=line)
    is_empty = re.search(r"(?:^|[,\[])\s*+,", shape.text)
    return UnreadableError("unreadable", "empty_cell", at_line=line) if is_empty else None
