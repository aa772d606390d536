"""The daily puzzle, which is the same for everyone and grows harder through the week."""

from datetime import date

from eightqueens.puzzles.generator import Puzzle, puzzles
from eightqueens.puzzles.levels import Level

_SIZE = 8
_LEVELS: tuple[Level, ...] = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


def daily_puzzle(day: date) -> Puzzle:
    return next(puzzles(_SIZE, _LEVELS[day.weekday()], f"daily {day.isoformat()}"))
