"""Which game to start."""

import os
import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple, cast

from eightqueens.errors import UnreadableError
from eightqueens.game import Game
from eightqueens.levels import LEVELS, Level
from eightqueens.limits import PUZZLE_SIZES
from eightqueens.notation.ids import looks_like_id
from eightqueens.notation.typed import fold, parse_number
from eightqueens.store.saved import SavedGame


class Setup(NamedTuple):
    size: int = 8
    practice: bool = False
    level: Level | None = None
    puzzle: str | None = None  # an ID
    daily: str | None = None  # a date, or "today"

    @classmethod
    def of(cls, saved: SavedGame) -> "Setup":
        return cls(saved.game.size, saved.game.practice, saved.level, saved.puzzle, saved.daily)

    def start(self) -> SavedGame:
        if (self.level, self.puzzle, self.daily) == (None, None, None):
            return SavedGame(Game(self.size, practice=self.practice))
        from eightqueens.coach import puzzles

        day = parse_date(self.daily) if self.daily is not None else None
        if self.puzzle is not None:
            puzzle = puzzles.open_puzzle(self.puzzle)
        elif day:
            puzzle = puzzles.daily_puzzle(day)
        else:
            puzzle = next(puzzles.puzzles(self.size, cast(Level, self.level), os.urandom(8).hex()))
        game = Game(puzzle.board, practice=self.practice)
        return SavedGame(game, puzzle.id, puzzle.level, str(day) if day else None)

    def followed_by(self, words: tuple[str, ...]) -> "Setup":
        """The game that `new` asks for: another like this one, unless the words name a kind."""
        setup = Setup(self.size, self.practice, self.level)
        if any(parse_number(word) is None for word in words):
            setup = Setup(self.size)
        size = None
        for word in words:
            if size is None and (number := parse_number(word)) is not None:
                size = number
            elif word == "practice":
                setup = setup._replace(practice=True)
            elif word == "puzzle":
                setup = setup._replace(level=setup.level or "medium")
            elif word in LEVELS:
                setup = setup._replace(level=word)
            elif word == "daily":
                setup = setup._replace(daily=setup.daily or "today")
            elif word[0].isdigit() and "daily" in words:
                setup = setup._replace(daily=word)
            elif looks_like_id(word):
                setup = setup._replace(puzzle=word)
            elif word != "classic":
                raise UnreadableError("unreadable", "new_what", text=word)
        # A date or an ID settles the puzzle, and leaves no level or size to choose.
        choices = [setup.daily, setup.puzzle, size is not None or set(words) & set(LEVELS)]
        if sum(map(bool, choices)) > 1:
            raise UnreadableError("unreadable", "new_what", text=" ".join(words))
        if size is None:
            size = setup.size if setup.size in PUZZLE_SIZES or not setup.level else 8
        return setup._replace(size=size)


def parse_date(text: str) -> date:
    if text == "today":
        return date.today()
    if match := re.fullmatch(r"([0-9]{4})[-/.年]([0-9]{1,2})[-/.月]([0-9]{1,2})日?", fold(text)):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise UnreadableError("bad_date", text=text)
