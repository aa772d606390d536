"""A slow, plain checker. It imports nothing from the product."""

from functools import cache


def attack(a, b):
    (ax, ay), (bx, by) = a, b
    return ax == bx or ay == by or ax + ay == bx + by or ax - ay == bx - by


def squares(size):
    return [(x, y) for y in range(1, size + 1) for x in range(1, size + 1)]


def pairs(items):
    return [tuple(item) for item in items]


def free_squares(size, queens, blocked=()):
    blocked = set(pairs(blocked))
    return {s for s in squares(size) if s not in blocked and not any(attack(s, q) for q in queens)}


# OEIS A000170 and A002562, for sizes 1, 2, 3, ...
ALL = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512]
DISTINCT = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955]


def is_solution(columns):
    size = len(columns)
    return (
        sorted(columns) == list(range(1, size + 1))
        and len({x + y for y, x in enumerate(columns)}) == size
        and len({x - y for y, x in enumerate(columns)}) == size
    )


@cache
def _all_solutions(size):
    partial = [()]
    for y in range(1, size + 1):
        partial = [
            (*columns, x)
            for columns in partial
            for x in range(1, size + 1)
            if not any(attack((x, y), (c, r)) for r, c in enumerate(columns, 1))
        ]
    return partial


def solutions(size, queens=(), blocked=()):
    """In lexicographic order."""
    return [
        columns
        for columns in _all_solutions(size)
        if all(columns[y - 1] == x for x, y in queens)
        and all(columns[y - 1] != x for x, y in blocked)
    ]


def family(columns):
    size, found = len(columns), set()
    queens = [(x, y) for y, x in enumerate(columns, 1)]
    for _ in range(4):
        queens = [(size + 1 - y, x) for x, y in queens]
        found |= {frozenset(queens), frozenset((y, x) for x, y in queens)}
    return frozenset(found)


def random_safe_queens(chance, size, most):
    queens, free = [], squares(size)
    while free and len(queens) < most:
        queens.append(chance.choice(free))
        free = [square for square in free if not attack(square, queens[-1])]
    return queens
