"""`queens import`"""

import click

from eightqueens.app.records import describe
from eightqueens.cli.boards import read_input
from eightqueens.cli.options import command
from eightqueens.cli.storage import open_store
from eightqueens.limits import GAME_FILE_BYTES
from eightqueens.messages import Catalogue
from eightqueens.store.transfer import import_game, parse_game


def build(text: Catalogue) -> click.Command:
    return command(text, "import", run, click.Argument(["file"]))


def run(text: Catalogue, file: str) -> None:
    saved = parse_game(read_input(file, GAME_FILE_BYTES))
    with open_store(text) as store:
        added = import_game(store, saved)
        saved = store.load(saved.id) or saved
    key = "records.imported" if added else "records.already_there"
    print(text(key, id=saved.id, game=describe(text, saved)))
