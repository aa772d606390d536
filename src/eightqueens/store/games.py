"""Saving and loading games."""

from collections.abc import Iterable, Iterator
from itertools import islice
from sqlite3 import Connection, Row
from time import time

from eightqueens.errors import QueensError
from eightqueens.game import Game
from eightqueens.levels import LEVELS
from eightqueens.notation.ids import parse_id
from eightqueens.store.database import Database
from eightqueens.store.saved import SavedGame, new_id, replay_entries

_SAVE = """
    INSERT OR REPLACE INTO games VALUES (
        :id, :size, :practice, :puzzle, :level, :daily, :log, :seconds,
        -- The latest game stays the latest even if the clock is set back.
        max(:now, ifnull((SELECT max(played) FROM games WHERE played < 1e11) + 0.001, 0)),
        :status, :score, :assisted, :solution
    )
"""


class Store(Database):
    def save(self, saved: SavedGame) -> bool:
        """Store the game. If another window has moved on in it, ours continues under a new ID."""
        log = saved.log

        def write(connection: Connection) -> str:
            theirs = _log_of(connection, saved.id)
            game_id = saved.id if theirs in (None, saved.stored_log, log) else new_id()
            connection.execute(_SAVE, row_of(saved) | {"id": game_id, "log": log, "now": time()})
            return game_id

        if game_id := self.write(write):
            saved.id, saved.stored_log = game_id, log
        return game_id is not None

    def is_stale(self, saved: SavedGame) -> bool:
        """Whether another window has stored a move in this game."""
        return self.read(lambda db: _log_of(db, saved.id)) not in (None, saved.stored_log)

    def load(self, game_id: str) -> SavedGame | None:
        return self._first("WHERE id = ?", game_id)

    def latest(self) -> SavedGame | None:
        return self._first("ORDER BY played DESC")

    def latest_unfinished(self, other_than: str = "") -> SavedGame | None:
        unfinished = "WHERE status IN ('playing', 'conflict') AND id != ? ORDER BY played DESC"
        return self._first(unfinished, other_than)

    def have_won(
        self, solutions: Iterable[tuple[int, ...]], other_than: str
    ) -> set[tuple[int, ...]]:
        """Those of the solutions that some other game has reached."""

        def find(connection: Connection) -> set[tuple[int, ...]]:
            query = "SELECT * FROM games WHERE solution = ? AND id != ?"
            return {
                columns
                for columns in solutions
                if any(intact(connection.execute(query, (_spelt(columns), other_than))))
            }

        return self.read(find) or set()

    def _first(self, clause: str, *values: str) -> SavedGame | None:
        query = f"SELECT * FROM games {clause}"
        found = self.read(lambda db: list(islice(intact(db.execute(query, values)), 1)))
        return found[0] if found else None


def row_of(saved: SavedGame) -> dict[str, object]:
    """The status, score and solution are stored only so that games can be looked up by them."""
    game = saved.game
    return {
        "id": saved.id,
        "size": game.size,
        "practice": game.practice,
        "puzzle": saved.puzzle,
        "level": saved.level,
        "daily": saved.daily,
        "seconds": saved.seconds,
        "status": game.status,
        "score": game.score,
        "assisted": game.assisted,
        "solution": _spelt(game.board.columns) if game.status == "won" else None,
    }


def intact(rows: Iterable[Row]) -> Iterator[SavedGame]:
    return filter(None, map(replayed, rows))


def replayed(row: Row) -> SavedGame | None:
    """The game in a row, or None if the row is damaged: it must replay to what it claims."""
    try:
        start = parse_id(row["puzzle"]) if row["puzzle"] else row["size"]
        game = replay_entries(Game(start, practice=bool(row["practice"])), row["log"].split(","))
        seconds = None if row["seconds"] is None else float(row["seconds"])
        saved = SavedGame(
            game,
            row["puzzle"],
            row["level"],
            row["daily"],
            seconds,
            row["id"],
            row["played"],
            row["log"],
        )
        is_sound = (
            all(row[column] == value for column, value in row_of(saved).items())
            and saved.level in ((None,) if saved.puzzle is None else LEVELS)
            and isinstance(saved.id, str)
            and isinstance(saved.daily, str | None)
            and 0 <= (seconds or 0) < 1e10
            and 0 <= saved.played < 1e11
        )
    except (QueensError, ValueError, TypeError, AttributeError):
        return None
    return saved if is_sound else None


def _log_of(connection: Connection, game_id: str) -> object:
    row = connection.execute("SELECT log FROM games WHERE id = ?", (game_id,)).fetchone()
    return row and row["log"]


def _spelt(columns: tuple[int, ...]) -> str:
    return " ".join(map(str, columns))
