"""The routes of the backtracking lesson. They keep no state: each request names its board."""

from starlette.routing import Route

from eightqueens.app import lesson
from eightqueens.board import Board, Square
from eightqueens.coach.trace import STRATEGIES, Strategy
from eightqueens.game import Game
from eightqueens.notation.typed import parse_square, parse_squares
from eightqueens.web.protocol import Call, endpoint


def routes() -> list[Route]:
    return [
        Route("/api/lesson/steps", endpoint(_steps), methods=["POST"]),
        Route("/api/lesson/exercise", endpoint(_exercise), methods=["POST"]),
    ]


def _search(call: Call) -> tuple[Board, Strategy]:
    queens, blocked = (
        parse_squares(call.optional(name, str) or "") for name in ("queens", "blocked")
    )
    # The lesson is for any position that a game could start from.
    board = Game(Board(call.required("size", int), queens, blocked)).start
    return board, call.one_of("strategy", STRATEGIES) or "plain"


def _steps(call: Call) -> object:
    board, strategy = _search(call)
    return _given(board) | lesson.piece(
        call.text, board, strategy, call.optional("index", int) or 0
    )


def _exercise(call: Call) -> object:
    board, strategy = _search(call)
    answers: list[Square | None] = []
    for answer in call.required("answers", list):
        square = parse_square(answer, board.size) if isinstance(answer, str) else None
        if answer != "backtrack" and not (square and square in board):
            raise call.bad("answers")
        answers.append(square)
    return _given(board) | lesson.exercise_view(call.text, board, strategy, answers)


def _given(board: Board) -> dict[str, object]:
    return {"size": board.size, "given": board.queens, "blocked": sorted(board.blocked)}
