"""One game in progress: a command goes in, and a view comes out."""

from typing import Any, Literal, NamedTuple, TypedDict

from eightqueens.board import Square
from eightqueens.errors import IllegalError
from eightqueens.game import Game, Status

Question = Literal["undo", "steps", "again"]


class Command(NamedTuple):
    verb: str
    square: Square | None = None
    number: int | None = None
    words: tuple[str, ...] = ()


class Facts(TypedDict):
    """What there is to see, without prose. Squares become [x, y] in JSON."""

    size: int
    blocked: list[Square]
    crosses: list[Square]
    queens: list[Square]
    given: int
    status: Status
    question: Question | None
    score: int | None
    undone: int
    assisted: bool
    practice: bool
    conflicts: list[dict[str, Any]]
    stuck: bool
    shading: bool
    attacked: list[Square]
    can_redo: bool
    revision: int
    hint: dict[str, Any] | None
    why: dict[str, Any] | None


class Session:
    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def question(self) -> Question | None:
        """What the player is being asked, if not for a square."""
        if self.game.is_over:
            return "again"
        if self.game.status == "conflict":
            return "steps" if self.game.undo_agreed else "undo"
        return None

    def run(self, command: Command) -> None:
        """Carry out a command, or raise `IllegalError` having changed nothing."""
        game = self.game
        match command.verb, self.question:
            case "answer", None if command.square:
                game.place(command.square)
            case "undo", _:
                game.undo(1 if command.number is None else command.number)
            case "yes", "undo":
                game.agree()
            case "no", "undo":
                game.resign()
            case "answer", "steps" if command.number is not None:
                game.undo(command.number)
            case _:
                raise self._not_an_answer()

    def _not_an_answer(self) -> IllegalError:
        match self.question:
            case "steps":
                return IllegalError("bad_undo_count", most=len(self.game.stack))
            case "undo" | "again":
                return IllegalError("yes_or_no")
            case _:
                return IllegalError("unreadable")

    def view(self) -> Facts:
        game, board = self.game, self.game.board
        safe = set(board.safe_squares())
        taken = {*board.queens, *board.blocked}
        return Facts(
            size=game.size,
            blocked=sorted(board.blocked),
            crosses=sorted(game.crosses - taken),
            queens=game.queens,
            given=len(game.start.queens),
            status=game.status,
            question=self.question,
            score=game.score,
            undone=game.undone,
            assisted=game.assisted,
            practice=game.practice,
            conflicts=[{**each._asdict(), "between": each.between} for each in game.conflicts],
            stuck=game.status == "playing" and not safe,
            shading=game.shading,
            attacked=sorted(set(board.squares()) - safe - taken) if game.shading else [],
            can_redo=bool(game.redo_stack),
            revision=len(game.log),
            hint=None,
            why=None,
        )
