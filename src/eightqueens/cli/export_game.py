"""`queens export`"""

import click

from eightqueens.cli.boards import expanded
from eightqueens.cli.options import command
from eightqueens.cli.storage import open_store
from eightqueens.errors import UnreadableError
from eightqueens.messages import Catalogue, printable
from eightqueens.store.files import write_new_file
from eightqueens.store.transfer import export_game


def build(text: Catalogue) -> click.Command:
    return command(
        text,
        "export",
        run,
        click.Argument(["game"], required=False),
        click.Option(["-o", "--output"], metavar="FILE", help=text("cli.export_output")),
    )


def run(text: Catalogue, game: str | None, output: str | None) -> None:
    with open_store(text) as store:
        saved = store.load(printable(game).lower()) if game else store.latest()
    if not saved:
        raise UnreadableError("no_such_game", "no_such_game" if game else "no_games", text=game)
    if output is None:
        print(export_game(saved), end="")
    else:
        write_new_file(expanded(output), export_game(saved))
