"""Which game to start."""

from typing import NamedTuple

from eightqueens.errors import UnreadableError
from eightqueens.game import Game
from eightqueens.notation.typed import parse_number


class Setup(NamedTuple):
    size: int = 8

    def start(self) -> Game:
        return Game(self.size)

    def followed_by(self, words: tuple[str, ...]) -> "Setup":
        """The game that `new`, with these words after it, asks for."""
        setup = self
        for word in words:
            if (size := parse_number(word)) is None:
                raise UnreadableError("unreadable", "new_what", text=word)
            setup = Setup(size)
        return setup
