"""Boards that show only their queens, one a line. They are redrawn as rows or as pairs."""

import re
from collections import Counter
from itertools import groupby, pairwise
from math import gcd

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
    rows = {number: shape for number, shape in rows.items() if queen in shape.text}
    # A console may draw a symbol that is not ASCII one cell wide, or two.
    layouts = [{t: _positions(t, queen, wide) for t in texts} for wide in (1, 2)]
    layout = min(layouts, key=lambda each: len(set().union(*each.values())))
    used = sorted(set().union(*layout.values()))
    places = range(used[0], used[-1] + 1, gcd(*(b - a for a, b in pairwise(used))))
    is_sparse = all(
        len(s.cells) <= len(places) // 2 + 1 or s.text.rstrip().endswith(queen)
        for s in rows.values()
    )
    if not is_sparse or len(places) > SEARCH_SIZE:
        return None
    drawn = {t: shape_of(" ".join(".Q"[x in layout[t]] for x in places)) for t in texts}
    return [(number, drawn[shape.text] if number in rows else shape) for number, shape in lines]


def _positions(text: str, queen: str, wide: int) -> set[int]:
    stretched = "".join(c if c.isascii() else c.ljust(wide) for c in text)
    return {x for x, symbol in enumerate(stretched) if symbol == queen}


def pair_a_line(lines: list[Line]) -> list[Line] | None:
    """Lines worded alike that end in two numbers, such as "Row 1, column 5"."""
    joined: list[Line] = []
    for _, alike in groupby(lines, lambda line: re.sub(r"[0-9\s]", "", line[1].text)):
        pairs: list[list[str]] = []
        group = list(alike)
        for _, shape in group:
            pairs.append(re.findall(r"[0-9]+", shape.text))
        if sum(len(pair) in (2, 3) for pair in pairs) < 3:
            joined += group
            continue
        # A board ends where the number that counts its queens starts again.
        order = [[int(n[:9]) for n in pair] for pair in pairs if len(pair) > 1]
        steps = list(pairwise(order))
        counter = max((0, -2, -1), key=lambda i: sum(b[i] - a[i] == 1 for a, b in steps))
        boards: list[tuple[int, list[str]]] = []
        last = None
        for (number, _), pair in zip(group, pairs, strict=True):
            if len(pair) > 1:
                if last is None or int(pair[counter][:9]) < last:
                    boards.append((number, []))
                boards[-1][1].append(f"({pair[-2]},{pair[-1]})")
                last = int(pair[counter][:9])
        joined += [(number, shape_of(" ".join(board))) for number, board in boards]
    return joined if len(joined) < len(lines) else None
