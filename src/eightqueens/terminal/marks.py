"""What to draw on each square. Every mark has its own symbol, so none relies on colour."""

from collections import defaultdict
from typing import NamedTuple

from eightqueens.app import View
from eightqueens.board import COLUMN_LETTERS, Board, Line, Square


class Mark(NamedTuple):
    """`symbol` is three ASCII characters: Chinese consoles draw many others double width."""

    style: str
    symbol: str
    caption: str = ""


EMPTY = Mark("empty", " . ")
BLOCKED = Mark("blocked", " # ")
CROSS = Mark("cross", " + ")  # not x, which board text uses for a blocked square
GIVEN = Mark("given", "<Q>")


def marks_of(view: View) -> defaultdict[Square, Mark]:
    marks = defaultdict[Square, Mark](lambda: EMPTY)
    if why := view["why"]:
        for line in why["emptied"]:
            marks.update(dict.fromkeys(_squares(view, line), Mark("emptied", " - ")))
        style = "line" if why["tries"] else "emptied"
        marks.update(dict.fromkeys(_squares(view, why["line"]), Mark(style, " : ")))
        marks.update(dict.fromkeys(why["tries"], Mark("option", " ? ")))
    else:
        marks.update(dict.fromkeys(view["attacked"], Mark("shaded", " : ")))
        marks.update(dict.fromkeys(view["crosses"], CROSS))
    if hint := view["hint"]:
        for square in _squares(view, hint["line"]):
            marks[square] = Mark("line", f"[{marks[square].symbol[1]}]")
        marks.update(dict.fromkeys(hint["cross_outs"], Mark("cross-out", " ~ ")))
        if hint["square"]:
            marks[hint["square"]] = Mark("option", "[?]")
    marks.update(dict.fromkeys(view["blocked"], BLOCKED))
    # A proof is about an earlier position, in which the latest conflict has no part.
    conflicts = [] if why and why["proof"] else view["conflicts"]
    for conflict in conflicts:
        for square in set(conflict["between"]) - set(view["blocked"]):
            marks[square] = Mark("beam", _beam(conflict["square"], conflict["attacker"]))
    marks.update(dict.fromkeys(view["queens"][: view["given"]], GIVEN))
    for number, queen in enumerate(view["queens"][view["given"] :], 1):
        marks[queen] = Mark("winner" if view["status"] == "won" else "queen", " Q ", str(number))
    for conflict in conflicts:
        attacker, victim = conflict["attacker"], conflict["square"]
        marks[attacker] = marks[attacker]._replace(style="attacker", symbol="(Q)")
        marks[victim] = marks[victim]._replace(style="victim", symbol="!Q!")
    if why:
        for number, queen in enumerate(view["queens"][view["given"] :], 1):
            if number == why["fatal_move"]:
                marks[queen] = marks[queen]._replace(style="victim", symbol="!Q!")
            elif number > why["fatal_move"]:
                marks[queen] = marks[queen]._replace(style="later", symbol=" q ")
        marks.update(dict.fromkeys(why["path"], Mark("trial", "[o]")))
    return marks


def _squares(view: View, line: Line | None) -> list[Square]:
    return list(filter(line.holds, Board(view["size"]).squares())) if line else []


def _beam(one: Square, other: Square) -> str:
    if one.y == other.y:
        return "---"
    if one.x == other.x:
        return " | "
    return " \\ " if (one.x < other.x) == (one.y < other.y) else " / "


def marks_on(board: Board) -> defaultdict[Square, Mark]:
    marks = dict.fromkeys(board.blocked, BLOCKED) | dict.fromkeys(
        board.queens, Mark("queen", " Q ")
    )
    return defaultdict(lambda: EMPTY, marks)


def plain_board(size: int, marks: defaultdict[Square, Mark]) -> list[str]:
    """The board with its edges labelled. `parse_board` reads it back."""
    numbers = range(1, size + 1)
    lines = [
        "   " + "".join(f"{x:>2} " for x in numbers),
        "   " + "".join(f" {letter} " for letter in COLUMN_LETTERS[:size]),
        *(f"{y:>2} " + "".join(marks[Square(x, y)].symbol for x in numbers) for y in numbers),
    ]
    return [line.rstrip() for line in lines]
