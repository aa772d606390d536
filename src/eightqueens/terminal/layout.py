"""Lays a view out on a screen of a given size. It only computes: nothing here does I/O."""

from dataclasses import dataclass
from itertools import zip_longest

from eightqueens.app import View
from eightqueens.board import Square
from eightqueens.messages import Catalogue
from eightqueens.terminal.chequer import CELLS, EDGE_WIDTH, Cell, Chequer
from eightqueens.terminal.marks import marks_of
from eightqueens.terminal.spans import Row, Span, padded, spread, width, wrapped

FOOT_ROWS = 2  # the prompt and the keys
_MESSAGE_ROWS = 3
_GAP = 2
_PANEL_WIDTHS = range(25, 45)
_SCORE_WIDTH = 28


@dataclass
class Layout:
    text: Catalogue
    view: View
    queen_symbol: str
    coloured: bool
    cursor: Square | None = None
    scroll: int = 0
    busy: bool = False

    def body(self, columns: int, rows: int) -> list[Row]:
        """Everything above the prompt."""
        title = self._title(columns)
        height = rows - FOOT_ROWS - 1
        if page := self.view["page"]:
            lines = [
                row
                for line in (*self.view["warnings"], *page["lines"])
                for row in wrapped(line, columns - 2)
            ]
            return [title, *([Span(" "), *row] for row in self._scrolled(lines, height))]
        for cell in CELLS:
            needed_columns, needed_rows = self._needs(cell)
            if needed_columns <= columns and needed_rows <= rows:
                return [title, *self._game(cell, columns, height)]
        small = self.text("screen.too_small", columns=needed_columns, rows=needed_rows)
        return wrapped(small, columns, "warning")

    def keys(self, columns: int) -> Row:
        """The line of keys, cut to those that fit. Each can be clicked."""
        row: Row = []
        for key, label, click in self._keys():
            item = [Span(" "), Span(key, "key", click), Span(f" {label} " * bool(label), "", click)]
            if width(row + item) <= columns:
                row += item
        return row

    def _keys(self) -> list[tuple[str, str, str]]:
        text, view = self.text, self.view
        moves = len(view["queens"]) - view["given"]
        if view["page"]:
            return [(" Enter ", text("screen.close"), " ")]
        if view["question"] == "steps":
            return [(f" {steps} ", "", str(steps)) for steps in range(1, moves + 1)]
        if question := view["question"]:
            keys = [
                (f" {key} ", text(f"screen.{question}_{key.lower()}"), key) for key in ("Y", "N")
            ]
            commands = (
                ["why", "help", "quit"] if view["status"] != "won" else ["records", "help", "quit"]
            )
        else:
            keys = [(text("screen.arrows"), text("screen.place"), "")]
            commands = ["undo", *["redo"] * view["can_redo"], "hint", "new", "help", "quit"]
        if view["why"] and view["why"]["steps"]:
            keys = keys if question else []
            commands = ["why back", "why next", "rewind", "help", "quit"]
        return keys + [(f" {text(f'screen.{line.split()[-1]}')} ", "", line) for line in commands]

    def verbs(self) -> dict[Square, str]:
        """The squares on which a click or Enter does not place a queen, and what it does."""
        view = self.view
        own = view["queens"][view["given"] :] if view["practice"] else []
        tries = view["why"]["tries"] if view["why"] else []
        return dict.fromkeys(own, "lift") | dict.fromkeys(tries, "why")

    def _needs(self, cell: Cell) -> tuple[int, int]:
        size = self.view["size"]
        return (
            EDGE_WIDTH + size * cell.width + _GAP + _PANEL_WIDTHS[0],
            1 + cell.label_rows + max(size * cell.height, 6) + _MESSAGE_ROWS + FOOT_ROWS,
        )

    def _title(self, columns: int) -> Row:
        left = Span(f" {self.text('game.board')}", "bar heading")
        right = self.text("screen.thinking") if self.busy else self.view["title"]
        return spread(left, Span(f"{right} ", "bar"), columns, "bar")

    def _game(self, cell: Cell, columns: int, height: int) -> list[Row]:
        view = self.view
        board = Chequer(
            view["size"],
            cell,
            marks_of(view),
            self.verbs(),
            self.cursor,
            self.queen_symbol,
            self.coloured,
        ).rows()
        board_width = width(board[0]) + _GAP
        panel_width = min(columns - board_width, _PANEL_WIDTHS[-1]) - 1
        margin = [Span(" " * ((columns - board_width - panel_width) // 2))]
        below = self._messages(columns - width(margin) - 2)
        if len(below) <= height - len(board):
            name = wrapped(view["puzzle"] or "", panel_width, "edge")
            panel = [*name, *self._score(panel_width), []]
            panel += self._stack(panel_width, max(len(board), height - len(below)) - len(panel))
        else:
            # Too long to go under the board, so it takes the panel's place.
            headline = self._score(panel_width)[0]
            panel = [headline, *self._scrolled([[], *self._messages(panel_width)], height - 1)]
            below = []
        beside = [
            margin + padded(left or [], board_width) + (right or [])
            for left, right in zip_longest(board, panel)
        ]
        gap: list[Row] = [[]] if len(beside) + len(below) < height else []
        return [*beside, *gap, *([*margin, Span(" "), *row] for row in below)][:height]

    def _messages(self, columns: int) -> list[Row]:
        error = self.view["error"]
        rows = wrapped(error["message"], columns, "bad") if error else []
        for warning in self.view["warnings"]:
            rows += wrapped(warning, columns, "warning")
        for message in self.view["messages"]:
            rows += wrapped(message["text"], columns, message["tone"])
        return rows

    def _score(self, columns: int) -> list[Row]:
        columns = min(columns, _SCORE_WIDTH)
        if self.view["practice"]:
            return [[Span(self.text("game.no_score"), "heading")]]
        heading = self.text("screen.score_assisted" if self.view["assisted"] else "screen.score")
        score = str(self.view["score"])
        return [
            spread(Span(heading, "heading"), Span(score, "heading"), columns),
            *(
                spread(Span(f"  {label}"), Span(points), columns)
                for label, points in self.view["score_terms"]
            ),
        ]

    def _stack(self, columns: int, height: int) -> list[Row]:
        """The moves with the top one first, in as many columns as the height calls for."""
        view = self.view
        moves = list(enumerate(view["queens"], 1))[view["given"] :][::-1]
        heading = [Span(self.text("screen.stack"), "heading")]
        if not moves:
            return [heading, [Span(f"  {self.text('game.stack_empty')}", "edge")]]
        height = max(height - 1, 1)
        if len(moves) <= height:
            rows = [[Span(f"  {n:>2}  {move!s:<4}({move.x} {move.y})")] for n, move in moves]
            rows[0].append(Span(f" < {self.text('screen.top')}", "heading"))
            return [heading, *rows]
        entries = [Span(f"  {number:>2} {move!s:<3}") for number, move in moves]
        return [heading, *(entries[row::height][: columns // 8] for row in range(height))]

    def _scrolled(self, rows: list[Row], height: int) -> list[Row]:
        if len(rows) <= height:
            return rows
        self.scroll = max(0, min(self.scroll, len(rows) - height + 1))
        shown = rows[self.scroll : self.scroll + height - 1]
        return [*shown, [Span(self.text("screen.more"), "key")]]
