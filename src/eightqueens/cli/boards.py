"""Where commands get their boards: a size, a puzzle ID, a file or standard input."""

import errno
import sys
from collections.abc import Callable
from pathlib import Path

import click

from eightqueens.board import Board
from eightqueens.errors import LimitError, UnreadableError
from eightqueens.limits import FILE_BYTES
from eightqueens.messages import Catalogue
from eightqueens.notation.ids import looks_like_id, parse_id
from eightqueens.notation.typed import parse_number, parse_squares
from eightqueens.terminal.console import warn


def board_parameters(text: Catalogue) -> list[click.Parameter]:
    return [
        click.Argument(["source"], metavar="[BOARD]", default="8"),
        click.Option(["--place"], metavar='"b4 d5"', multiple=True, help=text("cli.place")),
    ]


def load_board(source: str, place: tuple[str, ...], limit: Callable[[Board], None]) -> Board:
    """`limit` refuses a board too large for the command, before any work is done on it."""
    if (size := parse_number(source)) is not None:
        board = Board(size)
    elif looks_like_id(source) and not Path(source).exists():
        board = parse_id(source)
    else:
        from eightqueens.notation.reader import parse_board

        board = parse_board(read_file(source))
    board = board.place(*parse_squares(" ".join(place))) if place else board
    limit(board)
    return board


def name_attack(text: Catalogue, board: Board) -> None:
    """Say why there is no solution, if the given queens themselves are the reason."""
    if conflict := board.first_conflict():
        warn(text("errors.queens_attack", **conflict._asdict()))


def read_file(name: str, limit: int = FILE_BYTES) -> bytes:
    try:
        if name == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise file_error(name, error) from None
    if len(data) > limit:
        raise LimitError("too_large", "file_size", limit=limit // 2**20)
    return data


def file_error(name: str, error: OSError) -> UnreadableError:
    causes = {
        errno.ENOENT: "file_missing",
        errno.EISDIR: "file_is_folder",
        errno.EACCES: "file_denied",
        errno.EEXIST: "file_exists",
    }
    detail = causes.get(error.errno or 0, "file_failed")
    return UnreadableError("file", detail, name=name, cause=error.strerror)
