"""A game as a small JSON file. docs/formats.md gives the format."""

import json
import re
from contextlib import suppress
from datetime import date
from hashlib import sha256
from typing import Any

from eightqueens.errors import IllegalError, LimitError, UnreadableError
from eightqueens.game import Game
from eightqueens.limits import GAME_FILE_BYTES
from eightqueens.notation.lines import decode
from eightqueens.puzzles.daily import daily_puzzle
from eightqueens.puzzles.generator import open_puzzle
from eightqueens.store.games import Store
from eightqueens.store.saved import SavedGame, log_entries, replay_entries

FORMAT = "eight-queens-game"
VERSION = 1

_FIELDS: dict[str, tuple[type, ...]] = {
    "version": (int,),
    "id": (str,),
    "size": (int,),
    "practice": (bool,),
    "puzzle": (str, type(None)),
    "daily": (str, type(None)),
    "log": (list,),
}


def export_game(saved: SavedGame) -> str:
    """The game as a file. One that `parse_game` would refuse is refused here instead."""
    if not saved.has_moves:
        raise IllegalError("no_moves")
    document = {
        "format": FORMAT,
        "version": VERSION,
        "id": saved.id,
        "size": saved.game.size,
        "practice": saved.game.practice,
        "puzzle": saved.puzzle,
        "daily": saved.daily,
        "log": log_entries(saved.game.log),
    }
    text = json.dumps(document, indent=1) + "\n"
    if len(text) + text.count("\n") > GAME_FILE_BYTES:  # Windows ends a line with two bytes
        raise LimitError("too_large", "game_too_long", limit=GAME_FILE_BYTES // 2**20)
    return text


def parse_game(data: bytes) -> SavedGame:
    """The game in an exported file, replayed through the rules."""
    document = _document(data)
    puzzle = open_puzzle(document["puzzle"]) if document.get("puzzle") is not None else None
    game = Game(puzzle.board if puzzle else document["size"], practice=document["practice"])
    if game.size != document["size"]:
        raise UnreadableError("bad_game", "bad_field", name="size")
    saved = SavedGame(replay_entries(game, document["log"]), seconds=None, id=document["id"])
    if not saved.has_moves:
        raise UnreadableError("bad_game", "bad_field", name="log")
    if puzzle:
        saved.puzzle, saved.level = puzzle.id, puzzle.level
        # A file's word is not enough to make a puzzle the daily one.
        with suppress(ValueError):
            day = date.fromisoformat(document.get("daily") or "")
            saved.daily = str(day) if daily_puzzle(day).id == puzzle.id else None
    return saved


def import_game(store: Store, saved: SavedGame) -> bool:
    """True if it was added, and False if it was there already. Raises `StoreError`."""
    while (stored_log := store.stored_log(saved.id)) is not None:
        known, theirs = store.load(saved.id), saved.game
        if known and (known.game.start, known.game.practice) == (theirs.start, theirs.practice):
            ours = known.game.log
            if ours[: len(theirs.log)] == theirs.log:
                return False
            if theirs.log[: len(ours)] == ours:
                break  # the same game, played further
        elif not known and stored_log == saved.log:
            break  # the same game, in a damaged row that this mends
        # Another row has this ID. The next one is derived, so that a second import finds it.
        saved.id = sha256(f"{saved.id} {saved.log}".encode()).hexdigest()[: len(saved.id)]
    saved.stored_log = stored_log
    store.save(saved)
    return True


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > GAME_FILE_BYTES:
        raise LimitError("too_large", "file_size", limit=GAME_FILE_BYTES // 2**20)
    try:
        document = json.loads(decode(data))
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise UnreadableError("bad_game", "not_a_game") from None
        raise UnreadableError("bad_game", "bad_json", at_line=error.lineno) from None
    except RecursionError:
        raise UnreadableError("bad_game", "too_deep") from None
    except ValueError:  # a number with thousands of digits
        raise UnreadableError("bad_game", "not_a_game") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise UnreadableError("bad_game", "not_a_game")
    if type(document.get("version")) is int and document["version"] > VERSION:
        raise UnreadableError("bad_game", "game_newer")
    for name, types in _FIELDS.items():
        if type(document.get(name)) not in types:
            raise UnreadableError("bad_game", "bad_field", name=name)
    valid = {
        "version": document["version"] >= 1,
        "id": re.fullmatch(r"[0-9a-f]{12}", document["id"]),
        "log": all(isinstance(entry, str) for entry in document["log"]),
    }
    for name, is_valid in valid.items():
        if not is_valid:
            raise UnreadableError("bad_game", "bad_field", name=name)
    return document
