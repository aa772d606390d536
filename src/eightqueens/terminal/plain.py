"""The game as plain lines, for pipes and screen readers, and as JSON views, for programs."""

import sys
from collections.abc import Callable

from eightqueens.app import App, View
from eightqueens.messages import Catalogue
from eightqueens.terminal.console import print_json, typed_lines, warn
from eightqueens.terminal.marks import marks_of, plain_board


def position_lines(text: Catalogue, view: View) -> list[str]:
    """The board, the score and the move stack."""
    moves = view["queens"][view["given"] :]
    score = text("game.no_score")
    if view["score_terms"]:
        start, queens, steps = view["score_terms"]
        sums = {"start": start.points, "queens": queens.label, "steps": steps.label}
        score = text("game.score_line", score=view["score"], **sums)
    name = [text("game.named", title=view["title"], id=view["puzzle"])] if view["puzzle"] else []
    return [
        *name,
        text("game.board"),
        *plain_board(view["size"], marks_of(view)),
        text("game.assisted", line=score) if view["assisted"] else score,
        text("game.stack_line", moves=moves or text("game.stack_empty")),
    ]


def reply_lines(text: Catalogue, view: View) -> list[str]:
    return [
        *(["", *position_lines(text, view)] if view["redraw"] else []),
        *(view["page"]["lines"] if view["page"] else []),
        *([view["error"]["message"]] if view["error"] else []),
        *(message["text"] for message in view["messages"]),
    ]


def play_plain(app: App, bell: bool) -> None:
    # A terminal echoes the player's Enter; elsewhere the prompt has to end its own line.
    echoed = sys.stdin.isatty() and sys.stdout.isatty()

    def show(goes_on: bool) -> None:
        if bell and app.view["bell"]:
            print("\a", end="")
        for line in reply_lines(app.text, app.view):
            print(line)
        if goes_on:
            print(app.view["prompt"], end=" " if echoed else "\n", flush=True)

    if _converse(app, show) and echoed:
        print()


def play_json(app: App) -> None:
    _converse(app, lambda _: print_json(app.view))


def _converse(app: App, show: Callable[[bool], None]) -> bool:
    """Answer each line until the player leaves. True if it was the input that ran out."""

    def answer(goes_on: bool) -> None:
        for warning in app.view["warnings"]:
            warn(warning)
        show(goes_on)

    answer(True)
    for line in typed_lines():
        over = app.send(line)["question"] == "again"
        goes_on = not app.has_quit and (sys.stdin.isatty() or not over)
        answer(goes_on)
        if not goes_on:
            return False
    return True
