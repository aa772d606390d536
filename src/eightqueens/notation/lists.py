"""Lists of columns, pairs or squares: how long a file's are, and where they count from."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from eightqueens.board import Board
from eightqueens.errors import QueensError, UnreadableError
from eightqueens.notation.shapes import UNFILLED, Numbers

_WHOLE, _AFTER_FIRST, _BEFORE_LAST = slice(None), slice(1, None), slice(-1)
_SAMPLE = 20_000  # numbers enough to settle a tie


class ListStyle(NamedTuple):
    size: int
    length: int  # of each list as printed
    part: slice  # of a list that holds the columns
    low: int  # the first column
    second_low: int
    is_swapped: bool  # whether a pair's row comes first
    unfilled: tuple[int, ...]

    def queens(self, numbers: Numbers) -> list[tuple[int, int]]:
        rows = numbers.seconds or range(self.second_low, self.second_low + self.size)
        pairs = [
            (x + 1 - self.low, y + 1 - self.second_low)
            for x, y in zip(numbers.values[self.part], rows, strict=False)
            if x not in self.unfilled and y != UNFILLED
        ]
        return [(y, x) for x, y in pairs] if self.is_swapped else pairs

    def fault(self, numbers: Numbers, line: int) -> UnreadableError | None:
        if (found := len(numbers.values)) != self.length:
            fields = {"found": found - self.length + self.size, "size": self.size}
            return UnreadableError("unreadable", "other_size", **fields, at_line=line)
        for values, low in (
            (numbers.values[self.part], self.low),
            (numbers.seconds, self.second_low),
        ):
            high = low + self.size - 1
            if not values or (low <= min(values) and max(values) <= high):
                continue
            if off := [x for x in values if not low <= x <= high and x not in self.unfilled]:
                fields = {"column": off[0], "low": low, "high": high}
                return UnreadableError("unreadable", "column_range", **fields, at_line=line)
        return None


def counts_up(values: tuple[int, ...]) -> bool:
    return values[0] in (0, 1) and values == tuple(range(values[0], values[0] + len(values)))


def list_style(found: list[Numbers], size: int | None) -> tuple[ListStyle, int, list[QueensError]]:
    """The style that fits most of the lists, how many it fits, and what it assumes."""
    lengths = Counter(len(numbers.values) for numbers in found)
    length = max(lengths, key=lambda n: (lengths[n] * (n > 3), n == size, n))
    found = [numbers for numbers in found if len(numbers.values) == length]
    styles = list(_styles(found, length, size))
    fits = [sum(not style.fault(numbers, 0) for numbers in found) for style in styles]
    best = [style for style, count in zip(styles, fits, strict=True) if count == max(fits)]
    notes: list[QueensError] = []
    # A list one short of the size asked for may be a whole board of the size below.
    if asked := [style for style in best if style.size == size and length >= style.size]:
        best = asked
    solved = [_solved(style, found) if len(best) > 1 else 0 for style in best]
    tied = [style for style, count in zip(best, solved, strict=True) if count == max(solved)]
    # Many wrong boards that all start with 0 owe it to the array, and not to the search.
    style = tied[-1 if tied[-1].part == _AFTER_FIRST and len(found) > 2 * max(solved) > 0 else 0]
    if style.size != length if len(tied) < len(best) else len(tied) > 1 < min(solved):
        notes.append(QueensError("note", "note_tie", size=style.size))
    if style.part == _AFTER_FIRST and len({numbers.values[0] for numbers in found}) == 1:
        notes.append(QueensError("note", "note_slot_zero", size=style.size))
    if found[0].form == "pairs":
        notes.append(QueensError("note", "note_row_first" if style.is_swapped else "note_row_last"))
    return style, max(fits), notes


def _styles(found: list[Numbers], length: int, size: int | None) -> Iterator[ListStyle]:
    """Each way to read lists of this length, the likeliest first."""
    firsts, lasts = ([numbers.values[i] for numbers in found] for i in (0, -1))
    can_cut = length > 4 and not found[0].seconds
    is_wider = (
        len(found) > 1 and length > 2 and 2 * sum(_spills(n, length) for n in found) > len(found)
    )
    if size == length + 1 or is_wider:  # the last queen is never printed
        if can_cut and set(lasts) == {0}:
            yield _style(found, length, _WHOLE)._replace(low=1, unfilled=(UNFILLED, 0))
        yield _style(found, length + 1, _WHOLE)
    style = _style(found, length, _WHOLE)
    is_blank = length > 1 and not any(any(numbers.values) for numbers in found)
    yield style._replace(unfilled=(0,)) if is_blank else style
    for part, ends in ((_AFTER_FIRST, firsts), (_BEFORE_LAST, lasts)):
        is_unused = part == _AFTER_FIRST and set(ends) in ({0}, {UNFILLED})  # in an array from 1
        steps = sum(b - a == 1 for a, b in pairwise(ends))  # as the boards' own numbers take
        is_counter = ends == [1] or (ends[0] <= 2 and 2 * steps >= max(len(ends) - 1, 1))
        if can_cut and (is_unused or is_counter):
            yield _style(found, length - 1, part)


def _spills(numbers: Numbers, length: int) -> bool:
    """Whether the list needs a board one wider than its length."""
    halves = (numbers.values, numbers.seconds or (1,))
    return any(max(half) == length + (0 not in half) for half in halves)


def _style(found: list[Numbers], size: int, part: slice) -> ListStyle:
    def low(lists: list[tuple[int, ...]]) -> int:
        votes = [int(0 not in values) for values in lists if (0 in values) != (size in values)]
        return Counter(votes).most_common(1)[0][0] if votes else 1 - any(0 in v for v in lists)

    values, seconds = [n.values[part] for n in found], [n.seconds for n in found]
    is_swapped = found[0].form == "pairs" and (
        sum(map(counts_up, values)) >= sum(map(counts_up, seconds))
    )
    length = len(found[0].values)
    return ListStyle(size, length, part, low(values), low(seconds), is_swapped, (UNFILLED,))


def _solved(style: ListStyle, found: list[Numbers]) -> int:
    sample = [n for n in found[: _SAMPLE // style.size + 1] if not style.fault(n, 0)]
    solved = sum(Board(style.size, set(style.queens(numbers))).is_solved for numbers in sample)
    # Among a few lists, one may be right by chance.
    return solved if 2 * solved >= len(found) or len(found) > style.length else 0
