"""`queens count`"""

from contextlib import closing

import click

from eightqueens.cli.boards import board_parameters, load_board
from eightqueens.cli.options import Whole, command, flag
from eightqueens.cli.progress import Progress
from eightqueens.messages import Catalogue
from eightqueens.solver.counting import all_cores, count_in_units


def build(text: Catalogue) -> click.Command:
    return command(
        text,
        "count",
        run,
        *board_parameters(text),
        flag("--distinct", text("cli.count_distinct")),
        click.Option(["--jobs"], type=Whole(1, 1024), metavar="J", help=text("cli.count_jobs")),
    )


def run(
    text: Catalogue, source: str, place: tuple[str, ...], distinct: bool, jobs: int | None
) -> None:
    board = load_board(source, place)
    work = count_in_units(board, distinct=distinct, jobs=jobs or all_cores())
    eighths = 0
    with closing(work), closing(Progress(text)) as progress:
        for unit in work:
            eighths += unit.eighths
            progress.advance(unit.share)
    print(eighths // 8)
