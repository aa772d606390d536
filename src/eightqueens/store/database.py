"""The SQLite file: opening it, its schema, and what to do when it cannot be used."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from eightqueens.errors import QueensError

T = TypeVar("T")

FILE_NAME = "games.sqlite3"
VERSION = 1

# docs/formats.md describes each column.
_SCHEMA = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, size INTEGER NOT NULL, practice INTEGER NOT NULL,
        puzzle TEXT, level TEXT, daily TEXT, log TEXT NOT NULL, seconds REAL, played REAL NOT NULL,
        status TEXT NOT NULL, score INTEGER, assisted INTEGER NOT NULL, solution TEXT
    )""",
    "CREATE INDEX by_time ON games (played)",
    "CREATE INDEX unfinished ON games (played) WHERE status IN ('playing', 'conflict')",
    "CREATE INDEX by_solution ON games (solution) WHERE solution IS NOT NULL",
    f"PRAGMA user_version = {VERSION}",
)
_SECONDS_FOR_LOCK = 20
_SECONDS_FOR_LOCK_AFTER_FAILURE = 0.2


def data_folder() -> Path:
    if home := os.environ.get("QUEENS_HOME"):
        return Path(os.path.expanduser(home))  # noqa: PTH111 (Path's raises on an unknown user)
    import platformdirs

    return platformdirs.user_data_path("eight-queens", appauthor=False)


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    """Whether the fault is in the file, rather than in its surroundings."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_other_schema = str(error).startswith(("no such table", "no such column", "table games "))
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or is_other_schema


class Database:
    """Never raises for a bad file or folder: it leaves a note in `notices`, once, and goes on.

    The file is opened for each piece of work, so that another window may replace it meanwhile.
    It keeps SQLite's default journal, which unlike WAL works on a school's network drive.
    """

    def __init__(self, folder: Path, *, writable: bool = True) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.writable = writable
        self.notices: list[QueensError] = []
        self._has_failed = False
        self._turn = threading.Lock()  # SQLite's own waiting is unfair to a crowd of threads

    def read(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        return self._run(work, writes=False)

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """Run `work` in one transaction. None if that could not be done."""
        with self._turn:
            return self._run(work, writes=True) if self.writable else None

    def take_notices(self) -> list[QueensError]:
        notices, self.notices = self.notices, []
        return notices

    def _run(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T | None:
        try:
            identity = self._identity()
            if identity is None and not writes:
                return None
            try:
                return self._attempt(work, writes)
            except sqlite3.DatabaseError as error:
                if self.writable and _is_damage(error):
                    self._set_aside(identity)
                elif self._identity() == identity:
                    raise
                return self._attempt(work, writes) if writes else None
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            self._fail(QueensError("store_failed", folder=self.path.parent, cause=cause))
            return None

    def _attempt(self, work: Callable[[sqlite3.Connection], T], writes: bool) -> T | None:
        if writes:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        patience = _SECONDS_FOR_LOCK_AFTER_FAILURE if self._has_failed else _SECONDS_FOR_LOCK
        with closing(sqlite3.connect(self.path, patience, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            connection.text_factory = lambda data: data.decode("utf-8", "replace")
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                self._fail(QueensError("store_newer", path=self.path))
                return None
            if not version:
                if not writes:
                    return None
                for statement in _SCHEMA:
                    connection.execute(statement)
            result = work(connection)
            connection.execute("COMMIT")
            if writes:
                self._has_failed = False  # so that a new fault gets its own warning
            return result

    def _identity(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _set_aside(self, identity: int | None) -> None:
        # Several windows may find the damage at once, and only one may move the file.
        with closing(sqlite3.connect(self.path.with_suffix(".lock"), _SECONDS_FOR_LOCK)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            if identity is None or self._identity() != identity:
                return
            stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
            aside = self.path.with_name(f"damaged-{stamp}.sqlite3")
            if (journal := Path(f"{self.path}-journal")).exists():
                journal.rename(f"{aside}-journal")
            self.path.rename(aside)
            self.notices.append(QueensError("store_damaged", path=aside))

    def _fail(self, notice: QueensError) -> None:
        if not self._has_failed:
            self.notices.append(notice)
        self._has_failed = True
