"""`queens play`"""

import gc

import click

from eightqueens.app import App, Setup
from eightqueens.cli.options import Whole, command, flag
from eightqueens.messages import Catalogue
from eightqueens.terminal import console, plain


def build(text: Catalogue) -> click.Command:
    return command(
        text,
        "play",
        run,
        click.Option(["--size"], type=Whole(), metavar="N", default=8, help=text("cli.play_size")),
        flag("--plain", text("cli.play_plain"), "as_lines"),
        flag("--json", text("cli.play_json"), "as_json"),
        flag("--ascii", text("cli.play_ascii"), "ascii_only"),
        flag("--no-bell", text("cli.play_no_bell")),
    )


def run(
    text: Catalogue, size: int, as_lines: bool, as_json: bool, ascii_only: bool, no_bell: bool
) -> None:
    languages = ("en", "zh") if console.can_show_chinese() else ("en",)
    app = App(text, Setup(size), languages=languages)
    if as_json:
        plain.play_json(app)
    elif as_lines or not console.can_fill_screen():
        plain.play_plain(app, bell=not no_bell)
    else:
        _play_full_screen(app, ascii_only, bell=not no_bell)


def _play_full_screen(app: App, ascii_only: bool, bell: bool) -> None:
    # Collecting garbage while prompt_toolkit loads finds none, and delays the first frame.
    gc.disable()
    from eightqueens.terminal.screen import FullScreen

    gc.freeze()
    gc.enable()
    try:
        FullScreen(app, console.queen_symbol(ascii_only), bell).run()
    except EOFError:
        return
    # The full screen vanishes on exit; this leaves the last position in the scrollback.
    print(*plain.position_lines(app.text, app.view), sep="\n")
    print(*(message["text"] for message in app.view["messages"]), sep="\n")
