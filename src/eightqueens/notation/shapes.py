"""What one line could be, by its shape alone. Only the whole file can say what it is."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from eightqueens.board import COLUMN_LETTERS
from eightqueens.notation.text import HEADING

EMPTY, QUEEN, BLOCKED = frozenset(".0-_"), frozenset("Qq1♛♕"), frozenset("*#xX")
STANDARD = EMPTY | QUEEN | BLOCKED
UNFILLED = -1  # the column of a row that has no queen

Form = Literal["columns", "digits", "pairs", "squares"]


class Numbers(NamedTuple):
    form: Form
    values: tuple[int, ...]
    seconds: tuple[int, ...] = ()  # the other half of each pair or square


class Shape(NamedTuple):
    text: str
    cells: tuple[str, ...]  # if it is a row of a grid; none for a frame
    is_spaced: bool
    is_row: bool  # whether the cells are as few in kind as a row's are
    lists: tuple[Numbers, ...]
    label: str  # the letters that stand before the numbers or cells
    heading: str  # such as "Solution 3"
    numbers: int  # how many it has that are short enough to be columns
    digits: int  # how many digits it has, unless they are a time or the like


Line = tuple[int, Shape]

FIGURE = re.compile(
    r"time|step|node|tries|call|elapsed|second|student|\bid\b|exit|return|学号|[时秒次步]", re.I
)
# Dates, times, "8x8", numbers with a unit, the choices in a prompt, and the 1 of "Q1(1,5)".
_NO_COLUMNS = re.compile(
    r"(?<![0-9:/.-])(?:[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}:[0-9]{2}:[0-9]{2}"
    r"|0\.[0-9]{3,}+|([0-9]{1,3})[x*×]\2\b|[0-9.]++ ?(?:m?s\b|[年级班种个组]))"
    r"|\([^()]*+\) ?[?:]|Q(?:ueen)? ?[0-9]++(?=[:= ]{0,3}\()"
)
_NUMBER = re.compile(r"((?<![0-9-])-1\b|\b(?:None|null|nil)\b|[0-9]++)")
_FLOATS = re.compile(r"(?<![0-9])(?:[0-9]++\.0*+(?![0-9])[\s,\]]*+){4}")
_EXPONENT = re.compile(r"\b[0-9](?:\.[0-9]++)?[eE]\+?0?[0-5]\b")
_SQUARES = re.compile(r"(?<![a-z0-9])[a-z][0-9]{1,2}(?:[\s,;>-]++[a-z][0-9]{1,2}\b)++")
_LIST_START = re.compile(rf"[0-9][\s,]++-?[0-9]|[0-9]{{4}}|{_SQUARES.pattern}", re.IGNORECASE)
_BORDER = r"""\s,;|\[\](){}<>"'\u2500-\u257f▏▕"""
_BEFORE_CELLS = re.compile(
    r"^((?:.*[^=][:=](?!=)|.*[0-9][种个组][一-龥]*+| *+[(\[]?[0-9]++[.)\]] )(?=.{4})|)"
)
_NO_ROW = ["words"]
_TOKEN = re.compile(f"[^{_BORDER}]+")
_FRAME = re.compile(f"[{_BORDER}=~+\u2014-]*+")
_BOX = re.compile(r"""(?<=[|│┃║])([^|│┃║]*+)[|│┃║]|\[([^\[\]]{0,3})\]|["']([^,"']{1,2})["']""")
# The game's own board: three characters a square, with the coach's marks on the empty ones.
_OWN_ROW = re.compile(r" *+[0-9]++ ((?: [-.:+~?Qq#|/\\] |---|[(!<\[][-.:+~?oQq#][)!>\]]){4,}+) *+")


def shape_of(text: str) -> Shape:
    heading = found[0] if (found := HEADING.search(text)) else ""
    text = _EXPONENT.sub(lambda number: f"{float(number[0]):g}", text)
    if _FLOATS.search(text):  # as NumPy prints them
        text = re.sub(r"\.0*", "", text)
    parts = _NUMBER.split(_NO_COLUMNS.sub(":", text))
    lists = (*_squares(text), *_lists(parts))
    sizes = [len(token) for token in parts[1::2] if token.isdigit()]
    counts = sum(n < 3 for n in sizes), 0 if FIGURE.search(text) else sum(sizes)
    is_list = any(len(set(numbers.values)) > 4 for numbers in lists)
    before, cells, is_spaced = ("", _NO_ROW, False) if is_list else _cells(text)
    is_row = _is_row(cells)
    if lists and not is_row:
        before = _LIST_START.split(text, maxsplit=1)[0]
    label = "".join(filter(str.isalpha, before)).lower()
    return Shape(text, tuple(cells), is_spaced, is_row, lists, label, heading, *counts)


def _cells(text: str) -> tuple[str, list[str], bool]:
    """What stands before the cells, the cells, and whether they stand apart."""
    if own := _OWN_ROW.fullmatch(text + " "):
        return "", [symbol if symbol in "Qq#" else "." for symbol in own[1][1::3]], True
    boxes = ["".join(box).strip() or "." for box in _BOX.findall(text)]
    if len(boxes) > 3 and max(map(len, boxes)) < 3:
        return _BOX.split(text, maxsplit=1)[0], boxes, True
    text = re.sub(r"\b[Ff]alse\b", "0", re.sub(r"\b[Tt]rue\b", "1", text))
    before, body = _BEFORE_CELLS.split(text, maxsplit=1)[1:]
    tokens = _TOKEN.findall(body)
    if (
        len(tokens) > 5
        and tokens[0] == tokens[-1]
        and not re.search("[0-9]", "".join(tokens[1:-1]))
    ):
        del tokens[len(tokens) - tokens[0].isdigit() :]  # a label on both sides
    symbols = list("".join(tokens))
    if not tokens or (_FRAME.fullmatch(text) and len(set(symbols)) > 1):
        return "", [], False
    if len(tokens) > 3 and COLUMN_LETTERS.startswith("".join(tokens).lower()):
        return "", [], False
    if len(tokens) > 3 and len(set(tokens[1:])) < 3 and sum(len(t) > 1 for t in tokens) > 2:
        return before, tokens, True  # cells such as "--"
    is_numbered = len(tokens) > 1 and len(tokens[0]) < 4 and tokens[0].isdigit()
    if len(tokens) > 1 and all(len(token) == 1 for token in tokens[is_numbered:]):
        return before, tokens, True
    if _is_row(symbols) and not is_numbered:
        return before, symbols, False
    # Words stand beside the row, if there is one.
    spaced = max(
        (list(run) for one, run in groupby(tokens, lambda t: len(t) == 1) if one),
        key=len,
        default=[],
    )
    touching = max(tokens, key=lambda token: (_is_row(list(token)), len(token)))
    cells = spaced if len(spaced) > 3 else list(touching)
    if len(cells) < 4:
        return text, _NO_ROW, False
    return (
        before + body.partition(cells[0] if cells is spaced else touching)[0],
        cells,
        cells is spaced,
    )


def _is_row(cells: list[str]) -> bool:
    kinds = set(cells[1:] if cells and cells[0].isdigit() else cells)
    if all(map(str.isdigit, cells)) and not kinds <= {"0", "1"}:
        return len(cells) > 3 and len(cells) - 1 in (cells.count("0"), cells.count("1"))
    is_chequered = len(kinds) == 3 and sum(kind.isalnum() for kind in kinds) < 2
    return bool(cells) and (
        kinds <= STANDARD or (len(cells) > 3 and (len(kinds) < 3 or is_chequered))
    )


def _squares(text: str) -> Iterator[Numbers]:
    for run in _SQUARES.findall(text.lower()):
        names = re.findall(r"([a-z])([0-9]+)", run)
        columns = tuple(COLUMN_LETTERS.index(letter) + 1 for letter, _ in names)
        if set(columns) != {COLUMN_LETTERS.index("q") + 1}:
            yield Numbers("squares", columns, tuple(int(row) for _, row in names))


def _lists(parts: list[str]) -> Iterator[Numbers]:
    """`parts` are the line's numbers, with the text before, between and after them."""
    tokens, gaps = parts[1::2], list(map(_without_spaces, parts[2:-1:2]))
    kinds = ["" if gap in (",", ";", "|", "│", "','", '","') else gap for gap in gaps]
    values = [int(token[:9]) if token.isdigit() else UNFILLED for token in tokens]
    start = 0
    while start < len(tokens):
        # Pairs have two kinds of gap by turns, whatever they are. A list has one kind.
        end = start + 2
        while end < len(gaps) and gaps[end] == gaps[end - 2] != gaps[end - 1]:
            end += 1
        if end - start >= 5 and max(values[start : end + 1]) <= 100 + end - start:
            # One number too many is the board's own, and stands before or after the pairs.
            start += (end - start) % 2 == 0 and bool(re.search(r"^$|[(\[<{第]", gaps[start]))
            end += (end - start) % 2
            yield Numbers("pairs", tuple(values[start:end:2]), tuple(values[start + 1 : end : 2]))
            start = end
            continue
        end, kind = start + 1, "".join(kinds[start : start + 1])
        while end < len(tokens) and kinds[end - 1] == kind:
            end += 1
        if end - start < 4 and (kind or (end < len(gaps) and gaps[end - 1] == gaps[end] != "")):
            end = start + 1
        long = [t for t in tokens[start:end] if len(t) > 2 and t.isdigit()]
        if 2 * len(long) < end - start or 100 < end - start >= max(values[start:end]) - 1:
            yield from _columns(tuple(values[start:end]))
        elif not FIGURE.search(parts[2 * start][-40:]):
            yield from (Numbers("digits", tuple(map(int, t))) for t in long if len(t) <= 10)
        start = end


@lru_cache(maxsize=256)
def _without_spaces(gap: str) -> str:
    """Between brackets a space counts: it is all that parts the pairs of "[0][4] [1][7]"."""
    return "".join(re.sub(r"\]\s+\[", "];[", gap).split())


def _columns(values: tuple[int, ...]) -> Iterator[Numbers]:
    """One list; or many, if a long run of small numbers shows that the line ends were left out."""
    span = max(values) - min(values) + 1
    length = span if span > 3 and len(values) > 16 and len(values) % span == 0 else len(values)
    if length > 1:
        yield from (
            Numbers("columns", values[i : i + length]) for i in range(0, len(values), length)
        )
