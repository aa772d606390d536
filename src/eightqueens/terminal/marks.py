"""What to draw on each square. Every mark has its own symbol, so none relies on colour."""

from collections import defaultdict
from typing import NamedTuple

from eightqueens.app import View
from eightqueens.board import COLUMN_LETTERS, Square


class Mark(NamedTuple):
    """`symbol` is three ASCII characters: Chinese consoles draw many others double width."""

    style: str
    symbol: str
    caption: str = ""


EMPTY = Mark("empty", " . ")
BLOCKED = Mark("blocked", " # ")
GIVEN = Mark("given", "<Q>")


def marks_of(view: View) -> defaultdict[Square, Mark]:
    marks = defaultdict[Square, Mark](lambda: EMPTY)
    marks.update(dict.fromkeys(view["blocked"], BLOCKED))
    for conflict in view["conflicts"]:
        for square in set(conflict["between"]) - set(view["blocked"]):
            marks[square] = Mark("beam", _beam(conflict["square"], conflict["attacker"]))
    for number, queen in enumerate(view["queens"], 1):
        style = "winner" if view["status"] == "won" else "queen"
        marks[queen] = GIVEN if number <= view["given"] else Mark(style, " Q ", str(number))
    for conflict in view["conflicts"]:
        attacker, victim = conflict["attacker"], conflict["square"]
        marks[attacker] = marks[attacker]._replace(style="attacker", symbol="(Q)")
        marks[victim] = marks[victim]._replace(style="victim", symbol="!Q!")
    return marks


def _beam(one: Square, other: Square) -> str:
    if one.y == other.y:
        return "---"
    if one.x == other.x:
        return " | "
    return " \\ " if (one.x < other.x) == (one.y < other.y) else " / "


def plain_board(size: int, marks: defaultdict[Square, Mark]) -> list[str]:
    """The board with its edges labelled. `parse_board` reads it back."""
    numbers = range(1, size + 1)
    lines = [
        "   " + "".join(f"{x:>2} " for x in numbers),
        "   " + "".join(f" {letter} " for letter in COLUMN_LETTERS[:size]),
        *(f"{y:>2} " + "".join(marks[Square(x, y)].symbol for x in numbers) for y in numbers),
    ]
    return [line.rstrip() for line in lines]
