"""`queens replay`"""

import sys
from dataclasses import replace

import click

from eightqueens.app import App
from eightqueens.app.records import describe
from eightqueens.cli.boards import read_file
from eightqueens.cli.options import command, flag
from eightqueens.game import Game
from eightqueens.limits import GAME_FILE_BYTES
from eightqueens.messages import Catalogue
from eightqueens.store.transfer import parse_game
from eightqueens.terminal.console import print_json, typed_lines
from eightqueens.terminal.plain import position_lines, reply_lines


def build(text: Catalogue) -> click.Command:
    return command(
        text, "replay", run, click.Argument(["file"]), flag("--json", text("cli.json"), "as_json")
    )


def run(text: Catalogue, file: str, as_json: bool) -> None:
    saved = parse_game(read_file(file, GAME_FILE_BYTES))
    app = App(text, replace(saved, game=Game(saved.game.start, practice=saved.game.practice)))
    if as_json:
        print_json(app.view)
        for event in saved.game.log:
            print_json(app.watch(event))
        return
    print(*position_lines(text, app.view), sep="\n")
    for event in saved.game.log:
        if not app.watch(event)["redraw"]:
            continue
        if sys.stdin.isatty() and sys.stdout.isatty():
            print(text("records.next_move"), end=" ", flush=True)
            next(typed_lines(), None)
        print(*reply_lines(text, app.view), sep="\n")
    print(f"\n{describe(text, saved)}")
