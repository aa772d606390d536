"""The solutions of the 8x8 board and their families, numbered in lexicographic order."""

from functools import cache

from eightqueens.board import Board
from eightqueens.solver.solving import all_columns
from eightqueens.solver.symmetry import Columns, family_of

COLLECTED_SIZE = 8


@cache
def solution_numbers() -> dict[Columns, int]:
    return {columns: number for number, columns in enumerate(all_columns(Board(COLLECTED_SIZE)), 1)}


@cache
def families() -> list[list[Columns]]:
    members: dict[Columns, list[Columns]] = {}
    for columns in solution_numbers():
        members.setdefault(family_of(columns), []).append(columns)
    return list(members.values())


def family_number(columns: Columns) -> int:
    return next(number for number, family in enumerate(families(), 1) if columns in family)
