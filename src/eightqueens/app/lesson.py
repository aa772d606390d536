"""The backtracking lesson in words, and as data for the browser."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from eightqueens.board import Board, Square
from eightqueens.coach.exercise import Exercise
from eightqueens.coach.listing import LISTINGS, line_number
from eightqueens.coach.recording import Recording, Totals, kept_steps, totals_of
from eightqueens.coach.trace import STRATEGIES, Step, Strategy
from eightqueens.coach.tree import Node
from eightqueens.messages import Catalogue

STEPS_PER_PIECE = 100
_MOST_UNFOLDED = 20  # nodes; a larger tree is shown with its finished branches folded

_recording = lru_cache(maxsize=2)(Recording)


@lru_cache(maxsize=64)
def _totals(board: Board, strategy: Strategy) -> Totals:
    """The strategy that is only compared is run through, and none of its steps is kept."""
    return totals_of(kept_steps(board, strategy))


def sentence(text: Catalogue, step: Step) -> str:
    if step.conflict:
        return text("game.attack", **step.conflict._asdict())
    return text(
        f"lesson.{step.kind}",
        square=step.square,
        row=step.square and step.square.y,
        line=step.line,
        count=step.counters.solutions,
    )


def step_fields(step: Step) -> dict[str, Any]:
    return {
        "event": step.kind,
        "square": step.square,
        "attacker": step.conflict and step.conflict.attacker,
        "line": step.line,
        "stack": step.stack,
    }


def piece(text: Catalogue, board: Board, strategy: Strategy, index: int) -> dict[str, Any]:
    """The piece of the whole search that holds step `index`, or the last piece."""
    recording = _recording(board, strategy)
    totals = {
        name: recording.totals if name == strategy else _totals(board, name) for name in STRATEGIES
    }
    first = min(max(index, 0), len(recording.steps) - 1) // STEPS_PER_PIECE * STEPS_PER_PIECE
    steps = recording.steps[first : first + STEPS_PER_PIECE]
    folds = recording.tree.root.below > _MOST_UNFOLDED
    return {
        "first": first,
        "total": len(recording.steps),
        "complete": recording.is_complete,
        "code": LISTINGS[strategy].splitlines(),
        "steps": [
            step_fields(step)
            | {
                "text": sentence(text, step),
                "code_line": line_number(strategy, step.kind),
                "counters": step.counters._asdict(),
                "next_backtrack": recording.next("backtrack", at),
                "next_solution": recording.next("solution", at),
            }
            for at, step in enumerate(steps, first)
        ],
        "folds": folds,
        "tree": _branch(recording.tree.root, first if folds else 0, first + len(steps)),
        "comparison": {
            name: {"first": first and first._asdict(), "all": whole and whole._asdict()}
            for name, (first, whole) in totals.items()
        },
    }


def _branch(node: Node, start: int, stop: int) -> dict[str, Any]:
    """What these steps need of the tree: nothing under a node popped before them."""
    is_folded = node.popped is not None and node.popped < start
    return {
        "square": node.square,
        "pushed": node.pushed,
        "popped": node.popped,
        "below": node.below,
        "solutions": node.solutions,
        "children": [
            _branch(child, start, stop)
            for child in node.children
            if child.pushed < stop and not is_folded
        ],
    }


def exercise_view(
    text: Catalogue, board: Board, strategy: Strategy, answers: Iterable[Square | None]
) -> dict[str, Any]:
    """Where the exercise stands after all of the student's answers, wrong ones included."""
    exercise, answer, objection = Exercise(board, strategy), None, None
    for answer in answers:
        objection = exercise.answer(answer)
    if objection:
        verdict = text(f"lesson.wrong_{objection.code}", **objection.fields)
    elif exercise.moves:
        verdict = text.sentences([text("lesson.right"), sentence(text, exercise.step)])
    else:
        verdict = text(f"lesson.task_{strategy}")
    tally = {name: getattr(exercise, name) for name in ("moves", "right_first_time", "mistakes")}
    closing = text.sentences([sentence(text, exercise.coming), text("lesson.tally", **tally)])
    return {
        **tally,
        "stack": exercise.step.stack,
        "solved": exercise.coming.kind == "solution",
        "wrong_square": answer if objection else None,
        "right": objection is None,
        "attacker": objection and objection.fields.get("attacker"),
        "text": verdict,
        "closing": closing if exercise.is_over else None,
        "code": LISTINGS[strategy].splitlines(),
        "code_line": line_number(strategy, exercise.step.kind),
    }
