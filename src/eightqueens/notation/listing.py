"""A program's whole output: its boards, the spoilt ones, and what was passed over or assumed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from eightqueens.board import Board, Square
from eightqueens.errors import LimitError, QueensError, UnreadableError
from eightqueens.limits import FILE_BYTES
from eightqueens.notation.grids import grid_style
from eightqueens.notation.reading import Draft, Reading
from eightqueens.notation.shapes import FIGURE, Line, shape_of
from eightqueens.notation.sparse import pair_a_line, placed_by_spaces
from eightqueens.notation.text import decode, lines_of, tidied

_MOST_LONE_CELLS = 10_000
_END_LINES = 5_000
_SIZE = re.compile(r"[0-9]+[ -]?(?:queens?|个?皇后)|\bn ?= ?[0-9]+|[0-9]+ ?[x*×] ?[0-9]+")
_TOTAL = re.compile(
    r"total|[0-9] (?:\w+ )?(?:solutions|ways)|(?:solutions|ways)\D*[0-9]|(?:count|sum) ?[:=]"
    r"|[共总合]|[0-9] ?[种个组]|[解案法]的?[个数]"
)
_NOT_THE_TOTAL = re.compile(r"unique|distinct|fundamental|first|so far|本质|独立|第|前|\bm?s\b")


class Entry(NamedTuple):
    line: int
    board: Board


@dataclass
class Listing:
    size: int
    spoilt: list[UnreadableError]  # one for each board that could not be read
    ignored: list[int]  # the lines that are neither board nor frame
    notes: list[QueensError]  # what was assumed
    total: tuple[int, int] | None  # the line of a printed total, and the number
    drafts: list[Draft] = field(repr=False)

    def entries(self) -> Iterator[Entry]:
        for line, queens, blocked in self.drafts:
            yield Entry(line, Board(self.size, queens, blocked))


def read_listing(text: str | bytes, size: int | None = None) -> Listing:
    """The boards in a program's output. `size` picks one size, if it has several."""
    return read(text, size, is_strict=False)


def require_within_limit(text: str | bytes) -> None:
    if len(text) > FILE_BYTES:
        raise LimitError("too_large", "file_size", limit=FILE_BYTES // 2**20)


def read(text: str | bytes, size: int | None, is_strict: bool) -> Listing:
    """A strict reading keeps * # x as blocked squares, and needs every row of every board."""
    require_within_limit(text)
    text = tidied(decode(text) if isinstance(text, bytes) else text)
    lines = _shaped(text)
    reading = _best(lines, None, is_strict)
    runs = _runs(reading, is_strict)
    sizes = sorted({run.size for run in runs})
    if len(sizes) > 1:
        if size not in sizes:
            raise UnreadableError(
                "unreadable", "several_sizes", sizes=sizes, at_line=runs[1].drafts[0].line
            )
        others = [(run.drafts[0].line, run.last) for run in runs if run.size != size]
        lines = [line for line in lines if not any(a <= line[0] <= b for a, b in others)]
    if size and (size != reading.size or len(sizes) > 1 or not reading.drafts):
        reading = _best(lines, size, is_strict)
    if reading.grid and not is_strict and size != reading.size:
        _drop_slot_zero(reading)
    total = None
    if len(sizes) > 1:
        passed = [other for other in sizes if other != size]
        reading.notes.append(QueensError("note", "note_other_sizes", sizes=passed))
        reading.spoilt = [error for error in reading.spoilt if error.detail != "bare_heading"]
    elif reading.drafts:
        total = _total(reading)
    _check_the_end(reading, text, len(runs) > 1)
    spoilt = sorted(reading.spoilt, key=lambda error: int(str(error.fields["at_line"])))
    if not reading.drafts:
        raise spoilt[0] if spoilt else UnreadableError("unreadable", "no_board", at_line=1)
    ignored = sorted(set(reading.ignored) - {draft.line for draft in reading.drafts})
    return Listing(reading.size, spoilt, ignored, reading.notes, total, reading.drafts)


def _shaped(text: str) -> list[Line]:
    shaped = cache(shape_of)  # a listing of grids repeats the same few rows
    lines: list[Line] = []
    repeats = 0
    for number, part in lines_of(text):
        shape = shaped(part)
        repeats = repeats + 1 if len(shape.cells) < 2 and lines and lines[-1][1] is shape else 0
        if repeats > _MOST_LONE_CELLS:
            raise UnreadableError("unreadable", "lone_cells", at_line=lines[-repeats][0])
        lines.append((number, shape))
    return lines


def _best(lines: list[Line], size: int | None, is_strict: bool) -> Reading:
    """The usual reading, unless it fails on most of the file and another does not."""
    # The ends of a long listing of grids show its style, for a fraction of the work.
    ends = lines[:_END_LINES] + lines[-_END_LINES:] if len(lines) > 4 * _END_LINES else []
    grid = grid_style(ends, is_strict) or grid_style(lines, is_strict)
    best = Reading(lines, grid, size)
    if not is_strict:
        best.accept_short_grids(at_least=1 if size == best.size else 2)
    if (
        grid
        and best.spoilt
        and grid.usual == {"0"}
        and len({s.cells for _, s in lines if grid.cells_of(s)}) == 1
    ):
        best = Reading(lines, None, size)  # nothing but zeros, and not in squares
    for redraw in (placed_by_spaces, pair_a_line):
        if (best.size < 4 or len(best.drafts) <= len(best.spoilt)) and (drawn := redraw(lines)):
            other = Reading(drawn, grid_style(drawn, is_strict), size)
            if other.size > 3 and len(other.drafts) >= max(len(other.spoilt), 1):
                best = other
    return best


def _runs(reading: Reading, is_strict: bool, depth: int = 0) -> list[Reading]:
    """This reading, and those of other sizes that stand before and after its boards."""
    if not (reading.drafts and reading.spoilt) or depth > 20:
        return [reading]
    before = [line for line in reading.lines if line[0] < reading.drafts[0].line]
    after = [line for line in reading.lines if line[0] > reading.last]
    sides = []
    for lines in (before, after):
        other = _best(lines, None, is_strict)
        is_real = 3 < other.size != reading.size and len(other.drafts) > (not other.grid)
        sides.append(_runs(other, is_strict, depth + 1) if is_real else [])
    return [*sides[0], reading, *sides[1]]


def _drop_slot_zero(reading: Reading) -> None:
    """Grids from an array that is used from 1 have an empty row and column in front."""
    drafts, size = reading.drafts, reading.size - 1
    if (
        size > 3
        and drafts
        and all(
            len(d.queens) == size and not d.blocked and min(map(min, d.queens)) > 1 for d in drafts
        )
    ):
        reading.size = size
        reading.drafts = [
            d._replace(queens=tuple(Square(x - 1, y - 1) for x, y in d.queens)) for d in drafts
        ]
        reading.notes.append(QueensError("note", "note_slot_zero", size=size))


def _check_the_end(reading: Reading, text: str, has_other_sizes: bool) -> None:
    """Report what shows only once all is read: output cut short, or no real board at all."""
    if reading.size == 1 and len(reading.drafts) > 1:
        # A spreadsheet's ",,Q," would otherwise pass as many boards of one square.
        raise UnreadableError("unreadable", "lone_cells", at_line=reading.drafts[1].line)
    if reading.size < 4 and len(reading.ignored) > 5:
        reading.drafts = []  # such as the "1" over a board in a form that is not read
    if re.match(r"\s*+(\[\s*+\[|\{)", text) and text.count("[") > text.count("]"):
        end = text.rstrip().count("\n") + 1
        reading.spoilt = [e for e in reading.spoilt if e.fields["at_line"] != end]
        reading.spoilt.append(UnreadableError("unreadable", "unbalanced", at_line=end))
    headings = [(n, re.sub(r"[0-9\s]", "", s.text)) for n, s in reading.lines if s.heading]
    if headings and headings[-1][0] > reading.last and not has_other_sizes:
        line, wording = headings[-1]
        # Headings may follow their boards, so only one too many is sure to have none.
        if Counter(w for _, w in headings)[wording] > len(reading.drafts + reading.spoilt) > 0:
            reading.spoilt.append(UnreadableError("unreadable", "bare_heading", at_line=line))


def _total(reading: Reading) -> tuple[int, int] | None:
    ignored = set(reading.ignored)
    totals = [
        (line, int(numbers[0]))
        for line, shape in reading.lines
        if line in ignored and len(shape.text) < 200 and not shape.heading
        for clause in re.split(r"[,;]|\. ", _SIZE.sub("", shape.text.lower()))
        if _TOTAL.search(clause) and not (FIGURE.search(clause) or _NOT_THE_TOTAL.search(clause))
        if len(numbers := re.findall(r"[0-9]+", clause)) == 1
    ]
    # A count that changes, or stands among the boards, is a running one.
    is_sure = len({number for _, number in totals}) == 1 and not any(
        reading.drafts[0].line < line < reading.last for line, _ in totals
    )
    return totals[-1] if is_sure else None
