"""A trace kept in memory, so that any step of it is as near as any other."""

from bisect import bisect_right
from itertools import islice

from eightqueens.board import Board
from eightqueens.coach.trace import Kind, Step, Strategy, trace
from eightqueens.coach.tree import Tree
from eightqueens.limits import LESSON_STEPS


class Recording:
    def __init__(self, board: Board, strategy: Strategy) -> None:
        self.steps: list[Step] = []
        self.tree = Tree()
        self._landmarks: dict[Kind, list[int]] = {"backtrack": [], "solution": []}
        for index, step in enumerate(islice(trace(board, strategy, every=True), LESSON_STEPS)):
            # Most steps leave the stack as it is, so they can share it.
            if index and step.stack == self.steps[-1].stack:
                step = step._replace(stack=self.steps[-1].stack)
            self.steps.append(step)
            self.tree.grow(index, step)
            if step.kind in self._landmarks:
                self._landmarks[step.kind].append(index)

    @property
    def is_complete(self) -> bool:
        return self.steps[-1].kind == "end"

    def next(self, kind: Kind, after: int) -> int | None:
        """The index of the next backtrack or solution."""
        indices = self._landmarks[kind]
        at = bisect_right(indices, after)
        return indices[at] if at < len(indices) else None
