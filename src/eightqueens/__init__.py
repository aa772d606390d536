"""The Eight Queens game, and the solver behind it."""

from eightqueens.board import Board, Conflict, Square
from eightqueens.errors import IllegalError, LimitError, QueensError, UnreadableError
from eightqueens.game import Game

__version__ = "1.0.0"
__all__ = [
    "Board",
    "Conflict",
    "Game",
    "IllegalError",
    "LimitError",
    "QueensError",
    "Square",
    "UnreadableError",
]
