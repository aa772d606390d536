"""Boards, IDs and files that several test modules use."""

from pathlib import Path

from eightqueens import Board

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"

# Released IDs must open for ever.
KNOWN_ID = "q8-5dcymwmycvvvm"


def hard_board():
    """Twenty rows share nineteen columns, which no search sees in a hurry."""
    blocked = [(x, y) for y in range(1, 21) for x in range(20, 41)]
    return Board(40, blocked=blocked)
