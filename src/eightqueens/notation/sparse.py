"""Boards that show only their queens, one a line. They are redrawn as rows or as pairs."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from math import gcd, inf

from eightqueens.limits import SEARCH_SIZE
from eightqueens.notation.shapes import Line, shape_of

_WORD = re.compile(r"[^\W\d]{2}|[^\W\d]\s*+[0-9]")


def placed_by_spaces(lines: list[Line]) -> list[Line] | None:
    """Rows whose empty squares are blank or chequered, so that a position gives the column."""
    rows = {n: s for n, s in lines if s.cells and len(s.text) < 1_000 and not _WORD.search(s.text)}
    texts = Counter(shape.text for shape in rows.values())
    spots = {(c, t.index(c)) for t in texts for c in t if t.count(c) == 1 and not c.isspace()}
    moving = Counter(symbol for symbol, _ in spots if not symbol.isdigit() or symbol == "1")
    once = {c: sum(n for t, n in texts.items() if t.count(c) == 1) for c in moving if moving[c] > 3}
    if not once:
        return None
    queen = max(once, key=once.__getitem__)
    rows = {number: shape for number, shape in rows.items() if 0 < shape.text.count(queen) < 3}
    texts = Counter(shape.text for shape in rows.values())
    # A console may draw a symbol that is not ASCII one cell wide, or two.
    layouts = [{t: _positions(t, queen, wide) for t in texts} for wide in (1, 2)]
    places, layout = min(((_places(each), each) for each in layouts), key=lambda p: len(p[0]))
    is_sparse = all(
        len(s.cells) <= (len(places) + 3) // 2 or s.text.rstrip().endswith(queen)
        for s in rows.values()
    )
    if not is_sparse or len(places) > SEARCH_SIZE:
        return None
    drawn = {t: shape_of(" ".join(".Q"[x in layout[t]] for x in places)) for t in texts}
    return [(number, drawn.get(shape.text, shape)) for number, shape in lines]


def _places(layout: dict[str, set[int]]) -> range:
    used = sorted(set[int]().union(*layout.values()))
    return range(used[0], used[-1] + 1, gcd(*(b - a for a, b in pairwise(used))) or 1)


def _positions(text: str, queen: str, wide: int) -> set[int]:
    stretched = "".join(c if c.isascii() else c.ljust(wide) for c in text)
    return {x for x, symbol in enumerate(stretched) if symbol == queen}


def pair_a_line(lines: list[Line]) -> list[Line] | None:
    """Lines worded alike that end in two numbers, such as "Row 1, column 5"."""
    wordings: dict[str, dict[int, list[int]]] = defaultdict(dict)
    for index, (_, shape) in enumerate(lines):
        text = shape.text.replace(shape.heading, "")
        if len(found := re.findall(r"[0-9]{1,9}", text)) in (2, 3):
            wordings[re.sub(r"[0-9\s:]", "", text)][index] = list(map(int, found))
    pairs = max(wordings.values(), key=len, default={})
    if len(pairs) < 4:
        return None
    # A board ends where the number that counts its queens starts again.
    steps = list(pairwise(pairs.values()))
    counter = max((0, -2, -1), key=lambda i: sum(b[i] - a[i] == 1 for a, b in steps))
    boards: dict[int, list[str]] = {}
    last = inf
    for index, pair in pairs.items():
        if pair[counter] < last:
            board = boards[index] = []
        board.append(f"({pair[-2]},{pair[-1]})")
        last = pair[counter]
    kept = ((i, *line) for i, line in enumerate(lines) if i in boards or i not in pairs)
    return [(n, shape_of(" ".join(boards[i])) if i in boards else shape) for i, n, shape in kept]
