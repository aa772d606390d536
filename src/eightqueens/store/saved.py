"""A game as it is kept: where it started, and its log. Everything else is replayed from those."""

import os
from dataclasses import dataclass, field

from eightqueens.errors import QueensError, UnreadableError
from eightqueens.game import Event, Game
from eightqueens.levels import Level
from eightqueens.notation.typed import parse_number, parse_square


def new_id() -> str:
    return os.urandom(6).hex()


@dataclass
class SavedGame:
    game: Game
    puzzle: str | None = None
    level: Level | None = None
    daily: str | None = None
    seconds: float | None = 0  # None if it was played elsewhere, where we cannot vouch for the time
    id: str = field(default_factory=new_id)
    played: float = 0  # when it was last stored, in Unix time
    stored_log: str | None = None  # the log as we last saw it in the store

    @property
    def log(self) -> str:
        return ",".join(log_entries(self.game))

    @property
    def has_moves(self) -> bool:
        return any(event.action in ("place", "cross") for event in self.game.log)


def log_entries(game: Game) -> list[str]:
    return [action if argument is None else f"{action} {argument}" for action, argument in game.log]


def replay_entries(game: Game, entries: list[str]) -> Game:
    for number, entry in enumerate(entries, 1):
        action, _, rest = entry.partition(" ")
        argument = parse_number(rest) if action == "undo" else parse_square(rest, size=10)
        try:
            game.replay([Event(action if argument is not None or not rest else "", argument)])
        except QueensError as error:
            raise UnreadableError(
                "bad_game", "bad_log", number=number, entry=entry, cause=error
            ) from None
    return game
