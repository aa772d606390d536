"""`queens check`"""

from collections.abc import Iterator

import click

from eightqueens.cli.boards import read_input
from eightqueens.cli.options import Exit, command, flag, timeout_option
from eightqueens.limits import MISSING_SIZE
from eightqueens.marking.report import Finding, Report, mark
from eightqueens.messages import Catalogue, Worded
from eightqueens.notation.reader import parse_boards
from eightqueens.solver.symmetry import Columns
from eightqueens.terminal.console import print_json, warn

_MOST_MISSING_SHOWN = 100


def build(text: Catalogue) -> click.Command:
    return command(
        text,
        "check",
        run,
        click.Argument(["file"]),
        flag("--json", text("cli.json"), "as_json"),
        timeout_option(text("cli.check_timeout"), default=30),
    )


def run(text: Catalogue, file: str, as_json: bool, timeout: float) -> Exit:
    report = mark(parse_boards(read_input(file)), timeout)
    if as_json:
        print_json(_as_json(report))
    else:
        for line in _as_lines(text, report):
            print(line)
    if report.blocks_look_like_queens:
        warn(text("solver.stars_are_blocks"))
    return {True: Exit.DONE, False: Exit.NO, None: Exit.UNKNOWN}[report.is_right]


def _spaced(columns: Columns) -> str:
    return Worded(" ".join(map(str, columns)))


def _fields(finding: Finding) -> dict[str, object]:
    fields = finding._asdict()
    if conflict := fields.pop("conflict"):
        fields |= conflict._asdict()
    return {name: value for name, value in fields.items() if value is not None}


def _as_json(report: Report) -> dict[str, object]:
    return {
        "size": report.size,
        "boards": report.boards,
        "valid": report.valid,
        "duplicates": report.duplicates,
        "missing": None if report.missing is None else len(report.missing),
        "findings": [_fields(finding) for finding in report.findings],
        "missing_solutions": report.missing,
        "completable": report.completable,
        "completion": report.completion,
    }


def _as_lines(text: Catalogue, report: Report) -> Iterator[str]:
    if board := report.unfinished:
        yield text("solver.unfinished", count=len(board.queens), size=board.size)
        key = {True: "completable", False: "not_completable", None: "unknown"}[report.completable]
        yield text(f"solver.{key}", columns=_spaced(report.completion or ()))
    for finding in report.findings:
        yield text(f"solver.found_{finding.kind}", size=report.size, **_fields(finding))
    if report.boards == 1:
        if report.valid:
            yield text("solver.correct", size=report.size)
        return
    yield text(
        "solver.summary",
        boards=report.boards,
        size=report.size,
        right=report.valid - report.duplicates,
        repeats=report.duplicates,
        wrong=report.boards - report.valid,
    )
    if report.missing is None:
        yield text("solver.missing_not_sought", limit=MISSING_SIZE)
    elif not report.missing:
        yield text("solver.none_missing")
    else:
        yield text("solver.missing", count=len(report.missing))
        yield from (f"  {_spaced(columns)}" for columns in report.missing[:_MOST_MISSING_SHOWN])
        if len(report.missing) > _MOST_MISSING_SHOWN:
            yield text("solver.more_missing", count=len(report.missing) - _MOST_MISSING_SHOWN)
