import random
from itertools import islice

import oracle
import pytest

from eightqueens import Board, LimitError, count, solutions, solve


def hard_board():
    """Twenty rows share nineteen columns, which no search sees in a hurry."""
    blocked = [(x, y) for y in range(1, 21) for x in range(20, 41)]
    return Board(40, blocked=blocked)


@pytest.mark.parametrize("size", range(1, 13))
def test_published_counts(size):
    assert count(size) == oracle.ALL[size - 1]
    assert count(size, distinct=True) == oracle.DISTINCT[size - 1]


@pytest.mark.parametrize("size", range(1, 10))
def test_solutions_come_in_lexicographic_order(size):
    assert [board.columns for board in solutions(size)] == oracle.solutions(size)
    assert len(list(solutions(size, distinct=True))) == oracle.DISTINCT[size - 1]


def test_naucks_puzzle_of_1850():
    board = Board(8, ["b4", "d5"])
    assert count(board) == 2
    assert [each.columns for each in solutions(board)] == oracle.solutions(8, [(2, 4), (4, 5)])


@pytest.mark.parametrize("seed", range(6))
def test_random_boards_against_brute_force(seed):
    chance = random.Random(seed)
    for _ in range(100):
        size = chance.randint(1, 9)
        queens = oracle.random_safe_queens(chance, size, chance.choice([0, 0, 1, 2, size]))
        density = chance.choice([0, 0.03, 0.15, 0.4])
        blocked = [s for s in oracle.squares(size) if s not in queens and chance.random() < density]
        board, expected = Board(size, queens, blocked), oracle.solutions(size, queens, blocked)
        families = len({oracle.family(columns) for columns in expected})
        assert [each.columns for each in solutions(board)] == expected
        assert (count(board), count(board, distinct=True)) == (len(expected), families)
        assert len(list(solutions(board, distinct=True))) == families
        found = solve(board)
        assert found.columns in expected if expected else found is None


@pytest.mark.parametrize("size", [*range(4, 60), 1000, 100_003])
def test_an_empty_board_of_any_size(size):
    assert oracle.is_solution(solve(size).columns)


@pytest.mark.parametrize("seed", range(4))
def test_large_boards_keep_their_queens_and_stream_new_solutions(seed):
    queens = oracle.random_safe_queens(random.Random(seed), 100, 10 * seed + 5)
    found = list(islice(solutions(Board(100, queens), timeout=120), 3))
    assert len(set(found)) == 3
    assert all(oracle.is_solution(b.columns) and set(queens) <= set(b.queens) for b in found)


def test_a_search_with_restarts_finds_each_solution_once():
    chance = random.Random(5)
    for _ in range(8):
        board = Board(22, blocked=[s for s in oracle.squares(22) if chance.random() < 0.65])
        found = [each.columns for each in solutions(board)]
        mirrored = Board(22, blocked=[(y, x) for x, y in board.blocked])
        assert len(found) == len(set(found)) == count(mirrored)
        assert all(map(oracle.is_solution, found))


def test_running_out_of_time_is_not_a_no():
    with pytest.raises(TimeoutError):
        solve(hard_board(), timeout=0.05)


def test_queens_that_attack_each_other_leave_no_solution():
    board = Board(8, ["a1", "c3"])
    assert (solve(board), list(solutions(board)), count(board)) == (None, [], 0)
    assert board.first_conflict() == ((3, 3), (1, 1), "diagonal")


@pytest.mark.parametrize(
    ("ask", "board"),
    [
        (solve, 1_000_001),
        (solve, Board(129, ["a1"])),
        (solutions, 129),
        (count, 28),
        (count, 10**30),
    ],
)
def test_limits(ask, board):
    with pytest.raises(LimitError):
        ask(board)
