"""The search tree of a trace: one node for each queen placed."""

from dataclasses import dataclass, field

from eightqueens.board import Square
from eightqueens.lesson.trace import Step


@dataclass(slots=True)
class Node:
    square: Square | None  # None at the root
    pushed: int  # the index of its step
    popped: int | None = None
    below: int = 0  # nodes under it
    solutions: int = 0  # at it or under it
    children: list["Node"] = field(default_factory=list)


class Tree:
    """Grows as it is given the steps, in order."""

    def __init__(self) -> None:
        self.root = Node(None, 0)
        self._path = [self.root]

    def grow(self, index: int, step: Step) -> None:
        if step.kind == "place":
            for node in self._path:
                node.below += 1
            self._path[-1].children.append(child := Node(step.square, index))
            self._path.append(child)
        elif step.kind == "backtrack":
            self._path.pop().popped = index
        elif step.kind == "solution":
            for node in self._path:
                node.solutions += 1
