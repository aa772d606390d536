"""Marks the boards that a student's program printed."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from eightqueens.board import Board, Conflict, Square
from eightqueens.limits import MISSING_SIZE
from eightqueens.solver.solving import all_columns, solve_columns
from eightqueens.solver.symmetry import Columns


class Finding(NamedTuple):
    kind: Literal["attack", "unfinished", "repeat"]
    board: int  # counted from 1
    line: int
    queens: int
    conflict: Conflict | None = None
    first_line: int | None = None


@dataclass
class Report:
    size: int = 0
    boards: int = 0
    valid: int = 0
    duplicates: int = 0
    findings: list[Finding] = field(default_factory=list)
    blocks_look_like_queens: bool = False  # as when a program draws its queens with *
    missing: list[Columns] | None = None
    unfinished: Board | None = None  # set when the file is one unfinished, safe board
    completable: bool | None = None  # for that board; None if time ran out
    completion: Columns | None = None

    @property
    def is_right(self) -> bool | None:
        """None if that is unknown. Missing solutions alone do not make a listing wrong."""
        return self.completable if self.unfinished else not self.findings


def mark(listing: Iterable[tuple[int, Board]], timeout: float) -> Report:
    """Mark boards of one size, each given with its line in the file."""
    report = Report()
    first_lines: dict[Columns, int] = {}
    always_blocked: frozenset[Square] = frozenset()
    for number, (line, board) in enumerate(listing, 1):
        report.boards, report.size = number, board.size
        queens = len(board.queens)
        # Where every square without a queen is `*`, the program just draws empty squares so.
        blocked = board.blocked if len(board.blocked) + queens < board.size**2 else frozenset()
        always_blocked = blocked if number == 1 else always_blocked & blocked
        report.blocks_look_like_queens |= not queens and len(board.blocked) == board.size
        if conflict := board.first_conflict():
            report.findings.append(Finding("attack", number, line, queens, conflict))
        elif queens < board.size:
            report.findings.append(Finding("unfinished", number, line, queens))
        elif (columns := board.columns) in first_lines:
            report.valid += 1
            report.duplicates += 1
            report.findings.append(
                Finding("repeat", number, line, queens, None, first_lines[columns])
            )
        else:
            report.valid += 1
            first_lines[columns] = line
    if report.boards == 1 and [finding.kind for finding in report.findings] == ["unfinished"]:
        report.unfinished, report.findings = board, []
        with suppress(TimeoutError):
            report.completion = solve_columns(board, timeout=timeout)
            report.completable = report.completion is not None
    if 0 < report.size <= MISSING_SIZE:
        every = all_columns(Board(report.size, blocked=always_blocked))
        report.missing = [columns for columns in every if columns not in first_lines]
    return report
