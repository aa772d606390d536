"""`queens check`"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

from eightqueens.cli.boards import read_input
from eightqueens.cli.options import Exit, command, flag, timeout_option
from eightqueens.limits import MISSING_SIZE
from eightqueens.messages import Catalogue, Worded
from eightqueens.notation.reader import parse_boards
from eightqueens.solver.marking import Finding, Report, mark
from eightqueens.solver.solving import solve_columns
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
    report = mark(parse_boards(read_input(file)))
    verdict, completion = Exit.NO if report.findings else Exit.DONE, None
    if report.unfinished:
        verdict = Exit.UNKNOWN
        with suppress(TimeoutError):
            completion = solve_columns(report.unfinished, timeout=timeout)
            verdict = Exit.DONE if completion else Exit.NO
    if as_json:
        decided = report.unfinished and verdict != Exit.UNKNOWN
        completable = bool(completion) if decided else None
        print_json(_as_json(report) | {"completable": completable, "completion": completion})
    elif board := report.unfinished:
        print(text("solver.unfinished", count=len(board.queens), size=board.size))
        key = {Exit.DONE: "completable", Exit.NO: "not_completable"}.get(verdict, "unknown")
        print(text(f"solver.{key}", columns=_spaced(completion or ())))
    else:
        for line in _as_lines(text, report):
            print(line)
    if report.blocks_look_like_queens:
        warn(text("solver.stars_are_blocks"))
    return verdict


def _spaced(columns: Columns) -> str:
    return Worded(" ".join(map(str, columns)))


def _fields(finding: Finding) -> dict[str, Any]:
    fields = finding._asdict()
    if conflict := fields.pop("conflict"):
        fields |= conflict._asdict()
    return {name: value for name, value in fields.items() if value is not None}


def _as_json(report: Report) -> dict[str, Any]:
    return {
        "size": report.size,
        "boards": report.boards,
        "valid": report.valid,
        "duplicates": report.duplicates,
        "missing": None if report.missing is None else len(report.missing),
        "findings": [_fields(finding) for finding in report.findings],
        "missing_solutions": report.missing,
    }


def _as_lines(text: Catalogue, report: Report) -> Iterator[str]:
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
