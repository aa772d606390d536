"""A slow, plain checker. It imports nothing from the product."""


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
